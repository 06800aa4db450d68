"""The same programs under the last release and under this checkout, each in a new process."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.peers import Peers
from benchmarks.timing import Comparison, Row, Skipped

_PROGRAM = """
import numpy as np, svmir
from benchmarks.timing import best_time
{setup}
print(best_time(lambda: {work}, 1.0))
"""
_GRID = """
from reproduction.chapter10.grid import distinct_cells
from reproduction.chapter10.simulate import simulate
cells = distinct_cells()
simulate(cells, range(1), 0)
"""
_DRAW = """
rng = np.random.default_rng(0)
X = rng.normal(size=({n}, {p}))
y = X[:, 0] / (0.5 + (X[:, 1] + 1) ** 2) + 0.5 * rng.normal(size={n})
"""
_SIMULATE, _FIT = "simulate(cells, range(5), 0)", "svmir.{}.fit(X, y)"
# The work's name, what is set up, what is timed, and the target.
PROGRAMS = (
    (
        "Chapter 10 with its variants, as `make` runs it, 5 replicates",
        _GRID,
        _SIMULATE,
        2,
    ),
    *(
        (f"`{model}`, {n:,} × {p}", _DRAW.format(n=n, p=p), _FIT.format(model), None)
        for model, n, p in (
            ("SVMIR(2)", 200, 10),
            ("SVMIR(2)", 100_000, 20),
            ("SVMIR('auto')", 1500, 220),
            ("RefinedSVMIR()", 200, 10),
        )
    ),
)


def without_this_checkout() -> dict[str, str]:
    """The environment for the release, which must not find our source."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def _seconds(python: str, program: str, environment: dict[str, str]) -> float:
    root = Path(__file__).parents[1]
    command = [python, "-c", program]
    return float(subprocess.check_output(command, cwd=root, env=environment, text=True))


def comparisons(peers: Peers) -> Iterator[Row]:
    for name, setup, work, target in PROGRAMS:
        if peers.released is None:
            yield Skipped(name, "--released")
            continue
        program = _PROGRAM.format(setup=setup, work=work)
        theirs = _seconds(str(Path(peers.released).absolute()), program, without_this_checkout())
        ours = _seconds(sys.executable, program, dict(os.environ))
        yield Comparison(name, "the last release", ours, theirs, target)
