"""What every benchmark module uses: a fair timer, and a row of the table."""

import time
from collections.abc import Callable
from dataclasses import dataclass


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


def best_time(work: Callable[[], object], budget: float = 1.0) -> float:
    """The quickest of as many runs as fit in `budget` seconds; one run if it alone takes longer."""
    times: list[float] = []
    while sum(times) < budget:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)
