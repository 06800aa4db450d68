"""Time each method beside its peer, on one thread each, and print the table as Markdown."""

import argparse
import importlib
import os
import sys

SUITES = (
    *("hyperplanes", "moments", "chapter10", "scaling", "kernel", "forward"),
    *("other_methods", "command_line", "hyperplanes_long"),
)


def seconds(value: float) -> str:
    return f"{value:.3g} s" if value >= 1 else f"{1000 * value:.3g} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; by default all")
    suites = parser.parse_args().suites or SUITES
    if unknown := set(suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

    print("| Work | Peer | Ours | Theirs | Ratio | Target | Accuracy |\n" + "|---" * 7 + "|")
    missed = 0
    for suite in suites:
        for row in importlib.import_module(f"benchmarks.{suite}").comparisons():
            short = row.target is not None and row.ratio < row.target
            missed += short
            target = "" if row.target is None else f"{row.target:.3g}×{', **missed**' * short}"
            times = f"{seconds(row.our_seconds)} | {seconds(row.peer_seconds)}"
            ratio = f"{row.ratio:.3g}×" if row.ratio < 1000 else f"{row.ratio:,.0f}×"
            print(
                f"| {row.work} | {row.peer} | {times} | {ratio} | {target} | {row.accuracy} |",
                flush=True,
            )
    sys.exit(f"{missed} target(s) missed." if missed else 0)


if __name__ == "__main__":
    main()
