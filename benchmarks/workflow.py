"""The whole workflow from nothing, compiling included, beside the last release's, on two cores."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.peers import Peers
from benchmarks.released import without_this_checkout
from benchmarks.timing import Comparison, Row, Skipped
from reproduction.engine.record import records_by_output

# The steps that the last release lacks. Work that was added to one of its steps counts as its own.
ADDED = (
    *("calibration.", "chapter12.", "chapter10.witness", "chapter10.two_slices"),
    *("hilbert.curves", "report.agreement", "report.article"),
)


def _run(python: str, environment: dict[str, str]) -> tuple[float, float, float]:
    """The seconds on the clock, those of CPU time, and the part of those in the added steps."""
    with TemporaryDirectory() as folder, chdir(folder):
        command = [python, "-m", "reproduction", "--out", "run", "--cores", "2"]
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        cold = environment | {"NUMBA_CACHE_DIR": str(Path(folder, "compiled"))}
        subprocess.run(command, env=cold, check=True, capture_output=True)
        wall, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        os.chdir("run")
        records = {next(iter(each.outputs)): each for each in records_by_output().values()}
        added = sum(
            record.cpu_seconds or 0.0
            for record in records.values()
            if record.module.removeprefix("reproduction.").startswith(ADDED)
        )
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, added


def comparisons(peers: Peers) -> Iterator[Row]:
    if peers.released is None:
        yield Skipped("`make`", "--released")
        return
    their_wall, their_cpu, _ = _run(str(Path(peers.released).absolute()), without_this_checkout())
    wall, cpu, added = _run(sys.executable, dict(os.environ))
    peer = "the last release"
    yield Comparison(
        "`make`, CPU time of the steps that both have", peer, cpu - added, their_cpu, 2
    )
    yield Comparison("`make`, all CPU time", peer, cpu, their_cpu, None)
    yield Comparison("`make`, by the clock", peer, wall, their_wall, 1)
