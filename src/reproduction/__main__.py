"""Run the workflow in a folder of your choice, or check the results there."""

import argparse
import io
import json
import os
import signal
import sys
from contextlib import redirect_stderr
from importlib.util import find_spec
from pathlib import Path

lazy from snakemake.cli import args_to_api, parse_args
lazy from snakemake.exceptions import CliException
lazy from snakemake.logging import logger

from reproduction.paths import PROJECT, refuse_native_windows
lazy from reproduction.audit.reference import compare_with_reference, write_reference
lazy from reproduction.console import Calm, file_of, print_files_to_open
lazy from reproduction.engine.execute import INTERRUPTED
lazy from reproduction.engine.folder import COMMITTED_FIGURES
lazy from reproduction.engine.record import RUN, checksum
lazy from reproduction.engine.verify import verify

_INTERRUPTED = "\nInterrupted. Finished work is kept: run the same command to go on."
# With one of these options, Snakemake's own output is what the user is after.
_QUESTIONS = (
    *("dryrun", "verbose", "printshellcmds", "list_", "lint", "summary", "detailed_summary"),
    *("dag", "d3dag", "rulegraph", "filegraph", "delete_", "cleanup_metadata", "archive", "logger"),
)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="svmir reproduce",
        description=__doc__,
        epilog="Further arguments go to Snakemake.",
        allow_abbrev=False,
    )
    parser.add_argument("--out", type=Path, help="the folder for results/ and figures/")
    parser.add_argument("--quick", action="store_true", help="few replicates; by default in quick/")
    parser.add_argument("--item", help="build one table or figure, such as table_10_1")
    check = parser.add_mutually_exclusive_group()
    check.add_argument(
        "--verify", action="store_true", help="name what was edited, is missing or is out of date"
    )
    check.add_argument("--compare", action="store_true", help="compare the numbers with ours")
    check.add_argument("--record", action="store_true", help=argparse.SUPPRESS)
    arguments, further = parser.parse_known_args()
    refuse_native_windows()
    if find_spec("snakemake") is None:
        sys.exit(
            "The workflow's packages are not installed. Install svmir again with its `workflow` "
            "extra, as in: pip install '.[workflow]'"
        )
    folder = arguments.out or Path("quick" if arguments.quick else ".")
    try:
        if arguments.verify or arguments.compare or arguments.record:
            if further:
                parser.error(f"unrecognized arguments: {' '.join(further)}")
            sys.exit(0 if _check(folder, arguments) else 1)
        sys.exit(0 if _run(folder, arguments.quick, arguments.item, further) else 1)
    except KeyboardInterrupt:
        print(_INTERRUPTED, file=sys.stderr, flush=True)
        # What was cut short would complain again as Python shuts down.
        sys.unraisablehook = lambda _: None
        sys.exit(130)


def _run(folder: Path, quick: bool, item: str | None, further: list[str]) -> bool:
    def interrupt(*_: object) -> None:
        INTERRUPTED.set()
        raise KeyboardInterrupt

    # Snakemake announces its profile here. Only a complaint is worth showing.
    try:
        with redirect_stderr(io.StringIO()) as said:
            place = [f"--snakefile={PROJECT / 'Snakefile'}", f"--directory={folder}"]
            parser, options = parse_args([*place, *further])
    except (SystemExit, CliException) as error:
        sys.exit(said.getvalue().strip().rpartition("\n")[2] or getattr(error, "code", str(error)))
    if quick:
        options.configfile = [PROJECT / "workflow" / "quick.yaml", *(options.configfile or [])]
    if item:
        options.targets = [*options.targets, file_of(item)]
    if options.executor in (None, "local"):
        # Under this limit, which only a cluster needs, each finished job adds a poll every second.
        options.max_jobs_per_timespan = None
    asks = (value for key, value in vars(options).items() if key.startswith(_QUESTIONS))
    if any(asks) or options.executor == "dryrun":
        return args_to_api(options, parser)

    calm, home = Calm(), Path.cwd()
    # Its first use imports it, which must not be left to the signal's handler.
    INTERRUPTED.clear()
    logger.addFilter(lambda record: not INTERRUPTED.is_set() and calm.filter(record))
    signal.signal(signal.SIGINT, interrupt)
    try:
        succeeded = args_to_api(options, parser)
    except Exception:
        # Ctrl-C can leave Snakemake's event loop in a state that its own clean-up trips over.
        if not INTERRUPTED.is_set():
            raise
    finally:
        os.chdir(home)
        if calm.bar is not None:
            calm.bar.close()
    if INTERRUPTED.is_set():
        raise KeyboardInterrupt
    if succeeded:
        if item and (table := Path(options.directory, file_of(item))).match("tables/*.md"):
            print(table.read_text(encoding="utf-8"))
        print_files_to_open(Path(options.directory), [str(target) for target in options.targets])
    return succeeded


def _check(folder: Path, arguments: argparse.Namespace) -> bool:
    if not (folder / "results").is_dir():
        sys.exit(f"{folder.resolve()} has no results folder.")
    os.chdir(folder)
    if arguments.verify:
        if not RUN.is_file():
            sys.exit(f"No run has been made in {Path.cwd()}.")
        return verify(json.loads(RUN.read_bytes()))
    if not Path("results/audit.csv").is_file():
        sys.exit(f"The run in {Path.cwd()} is not finished: it has no results/audit.csv.")

    if arguments.record:
        write_reference()
        lines = [f"{checksum(path)}  {path}\n" for path in sorted(Path("figures").glob("*.png"))]
        COMMITTED_FIGURES.write_text("".join(lines), encoding="utf-8")
    return compare_with_reference()


if __name__ == "__main__":
    main()
