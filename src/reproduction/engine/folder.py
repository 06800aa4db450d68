"""The working folder: one run at a time, and no harm to a file that the workflow did not write."""

import os
import shutil
import sys
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from reproduction.engine.record import Record, checksum, records_by_output
from reproduction.paths import PROJECT

STAGING = Path("results/.staging")
COMMITTED_FIGURES = PROJECT / "data" / "figures.sha256"


def take_folder(doubted: list[str]) -> BaseFileLock:
    """Refuse a second run, or a clash. The system frees the lock however its holder ends."""
    advice = "or give this run another folder with --directory."
    try:
        lock = FileLock("results/.lock").acquire(timeout=0).lock
    except Timeout:
        sys.exit(f"Another run is at work in {Path.cwd()}. Wait for it to end, {advice}")
    records = records_by_output()
    strange = [name for name in doubted if os.path.lexists(name) and not is_ours(name, records)]
    if clashes := [name for name in strange if name not in records or not Path(name).is_file()]:
        head = f"This run would replace files in {Path.cwd()} that the workflow did not write:"
        sys.exit("\n  ".join([head, *clashes]) + f"\nNothing was run. Move them, {advice}")
    for name in strange:
        copy = Path("results/edited", str(checksum(name))[:8], Path(name).name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(name, copy)
        print(f"{name} was changed or damaged, and is rebuilt. A copy is {copy}.", file=sys.stderr)
    shutil.rmtree(STAGING, ignore_errors=True)
    # Release 0.1 left this file, with a date that no ZIP archive can hold.
    Path("results/.anchor").unlink(missing_ok=True)
    return lock


def is_ours(name: str, records: dict[str, Record]) -> bool:
    """Whether the file holds bytes that a run wrote, or one of the repository's figures."""
    digest = checksum(name)
    return digest is not None and (
        Path(Path(name).parts[0], ".written", digest).exists()
        or (name in records and records[name].outputs[name] == digest)
        or digest in COMMITTED_FIGURES.read_text(encoding="utf-8")
    )


def put_in_place(staged: Path, name: str) -> None:
    """First leave a mark, which outlives a kill, a damaged record, and `rm -r results`."""
    mark = Path(Path(name).parts[0], ".written", str(checksum(staged)))
    mark.parent.mkdir(exist_ok=True)
    mark.touch()
    shutil.move(staged, name)
