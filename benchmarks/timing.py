"""What every part of the benchmark uses: a fair timer, and a row of the table."""

import resource
import time
from collections.abc import Callable
from dataclasses import dataclass

# R's clock ticks in milliseconds, so on both sides quick work is timed in batches this long.
BATCH_SECONDS = 0.05


@dataclass(frozen=True)
class Comparison:
    """`target` is the least ratio of the peer's time to ours; `accuracy` compares the answers."""

    work: str
    peer: str
    our_seconds: float
    peer_seconds: float
    target: float | None
    accuracy: str = ""

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.our_seconds

    @property
    def missed(self) -> bool:
        return self.target is not None and self.ratio < self.target


@dataclass(frozen=True)
class Skipped:
    """A row whose peer is not installed. Nothing is estimated in its place."""

    work: str
    needs: str


Row = Comparison | Skipped


def best_time(work: Callable[[], object], budget: float = 0.4, least: int = 2) -> float:
    """CPU seconds a run, children included, in the quickest of the batches that fill `budget`.

    With at least two batches, the time of compiling and of loading is left out.
    """
    means: list[float] = []
    opened = _cpu_seconds()
    while len(means) < least or _cpu_seconds() - opened < budget:
        started, runs = _cpu_seconds(), 0
        while not runs or _cpu_seconds() - started < BATCH_SECONDS:
            work()
            runs += 1
        means.append((_cpu_seconds() - started) / runs)
    return min(means)


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime
