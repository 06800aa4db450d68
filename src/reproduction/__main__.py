"""Run the workflow in a folder of your choice, or check the results there."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from reproduction.paths import PROJECT


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="svmir reproduce",
        description=__doc__,
        epilog="Further arguments go to Snakemake.",
        allow_abbrev=False,
    )
    parser.add_argument("--out", type=Path, help="the folder for results/ and figures/")
    parser.add_argument("--quick", action="store_true", help="few replicates; by default in quick/")
    check = parser.add_mutually_exclusive_group()
    check.add_argument(
        "--verify", action="store_true", help="name what was edited, is missing or is out of date"
    )
    check.add_argument("--compare", action="store_true", help="compare the numbers with ours")
    check.add_argument("--record", action="store_true", help=argparse.SUPPRESS)
    arguments, further = parser.parse_known_args()
    if find_spec("snakemake") is None:
        sys.exit(
            "The workflow's packages are not installed. Install svmir again with its `workflow` "
            "extra, as in: pip install '.[workflow]'"
        )
    folder = arguments.out or Path("quick" if arguments.quick else ".")
    if arguments.verify or arguments.compare or arguments.record:
        if further:
            parser.error(f"unrecognized arguments: {' '.join(further)}")
        sys.exit(0 if _check(folder, arguments) else 1)

    command = [sys.executable, "-m", "snakemake", *further, "--quiet", "host"]
    # A local step names its own failure. On a cluster only Snakemake's lines on each job do.
    if not any(word.startswith(("--profile", "--executor")) for word in further):
        command.append("rules")
    if arguments.quick:
        # Snakemake keeps only the last --configfile, so the user's files join the quick one.
        quick = str(PROJECT / "workflow" / "quick.yaml")
        flag = next((word for word in further if word.startswith("--configfile")), None)
        if flag in ("--configfile", "--configfiles"):
            command.insert(command.index(flag) + 1, quick)
        else:
            command += ["--configfile", quick, *(flag.split("=", 1)[1:] if flag else [])]
    command += ["--snakefile", str(PROJECT / "Snakefile"), "--directory", str(folder)]
    os.execv(sys.executable, command)


def _check(folder: Path, arguments: argparse.Namespace) -> bool:
    from reproduction.engine.run import load_run
    from reproduction.engine.verify import verify

    if not (folder / "results").is_dir():
        sys.exit(f"{folder.resolve()} has no results folder.")
    os.chdir(folder)
    if arguments.verify:
        return verify(*load_run())
    if not Path("results/audit.csv").is_file():
        sys.exit(f"The run in {Path.cwd()} is not finished: it has no results/audit.csv.")

    from reproduction.audit.reference import compare_with_reference, write_reference

    if arguments.record:
        write_reference()
    return compare_with_reference()


if __name__ == "__main__":
    main()
