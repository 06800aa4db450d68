"""Time each method beside its peer, and write the tables that docs/speed.md shows."""

import argparse
import importlib
import os
import platform
import shutil
import sys
from pathlib import Path

# The thread counts are read when NumPy is first imported, here and in every child process.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

from llvmlite.binding import get_host_cpu_name

from benchmarks.peers import Peers
from benchmarks.tables import markdown, write_table
from benchmarks.timing import Comparison, Skipped

PARTS = (
    *("hyperplanes", "losses", "forward", "moments", "kernel", "other_methods"),
    *("scaling", "command_line", "prediction", "released"),
)
BY_NAME_ONLY = ("threads", "workflow")


def seconds(value: float) -> str:
    return f"{value:.3g} s" if value >= 0.9995 else f"{1000 * value:.3g} ms"


def ratio(row: Comparison) -> str:
    # A near miss must not round up to its target.
    digits = 3 if row.missed else 2
    return f"{row.ratio:.{digits}g}×" if row.ratio < 9.95 else f"{row.ratio:,.0f}×"


def cells(row: Comparison) -> dict[str, str]:
    return {
        "Work": row.work,
        "Peer": row.peer,
        "Ours": seconds(row.our_seconds),
        "Theirs": seconds(row.peer_seconds),
        "Ratio": ratio(row),
        "Target": "" if row.target is None else f"{row.target:.3g}×{', **missed**' * row.missed}",
        "Answers": row.accuracy,
    }


def run(part: str, peers: Peers) -> int:
    """Measure one part, and return how many targets it missed."""
    rows = list(importlib.import_module(f"benchmarks.{part}").comparisons(peers))
    timed = [row for row in rows if isinstance(row, Comparison)]
    skipped = [row for row in rows if isinstance(row, Skipped)]
    print(f"\n## {part}\n")
    if timed:
        print(markdown([cells(row) for row in timed]), flush=True)
    for row in skipped:
        print(f"Skipped, as it needs {row.needs}: {row.work}")
    if skipped:
        print("The table in docs/measured is left as it was.")
    else:
        machine = f"a {get_host_cpu_name()} processor, with Python {platform.python_version()}"
        note = f"Measured by `python -m benchmarks {part}` on {machine}."
        write_table(f"speed-{part.replace('_', '-')}", [cells(row) for row in timed], note)
    return sum(row.missed for row in timed)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    usual, rare = ", ".join(PARTS), " and ".join(BY_NAME_ONLY)
    parser.add_argument("parts", nargs="*", help=f"by default {usual}; {rare} only by name")
    parser.add_argument("--rscript", default="Rscript", help="the R that has the peers' packages")
    parser.add_argument("--seas", type=Path, help="a folder that holds SEAS's seas.R and utility.R")
    parser.add_argument("--released", help="a Python in which the last release is installed")
    options = parser.parse_args()
    if unknown := set(options.parts) - {*PARTS, *BY_NAME_ONLY}:
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if options.released and not shutil.which(options.released):
        parser.error(f"--released: {options.released} is not a program")
    peers = Peers(shutil.which(options.rscript), options.seas, options.released)
    missed = sum(run(part, peers) for part in options.parts or PARTS)
    sys.exit(f"\n{missed} target(s) missed." if missed else 0)


if __name__ == "__main__":
    main()
