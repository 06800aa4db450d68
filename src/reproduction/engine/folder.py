"""The working folder: one run at a time, and no harm to a file that the workflow did not write."""

import os
import shutil
import sys
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from reproduction.engine.record import Record, checksum, records_by_output
from reproduction.paths import PROJECT

STAGING = Path("results/.staging")
EDITED = Path("results/edited")
COMMITTED_FIGURES = PROJECT / "data" / "figures.sha256"


def take_folder(doubted: list[str]) -> BaseFileLock:
    """Refuse a second run, or a clash. The system frees the lock however its holder ends."""
    lock = FileLock("results/.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        sys.exit(
            f"Another run is at work in {Path.cwd()}. Wait for it to end, or give this one a "
            "folder of its own with --directory."
        )
    records = records_by_output()
    strange = [name for name in doubted if os.path.lexists(name) and not is_ours(name, records)]
    if clashes := [name for name in strange if name not in records or not Path(name).is_file()]:
        sys.exit(
            f"This run would replace files in {Path.cwd()} that the workflow did not write:\n  "
            + "\n  ".join(clashes)
            + "\nNothing was run. Move them, or give the run another folder with --directory."
        )
    for name in strange:
        copy = EDITED / str(checksum(Path(name)))[:8] / Path(name).name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(name, copy)
        print(f"{name} was changed or damaged, and is rebuilt. A copy is {copy}.", file=sys.stderr)
    shutil.rmtree(STAGING, ignore_errors=True)
    # Release 0.1 left this file, with a date that no ZIP archive can hold.
    Path("results/.anchor").unlink(missing_ok=True)
    return lock


def is_ours(name: str, records: dict[str, Record]) -> bool:
    """Whether the file holds bytes that a run wrote, or one of the repository's figures."""
    digest = checksum(Path(name))
    return digest is not None and (
        _mark(name, digest).exists()
        or (name in records and records[name].outputs[name] == digest)
        or digest in COMMITTED_FIGURES.read_text(encoding="utf-8")
    )


def mark_as_ours(name: str, content: Path) -> None:
    """The mark outlives a kill before the record, a damaged record, and `rm -r results`."""
    mark = _mark(name, str(checksum(content)))
    mark.parent.mkdir(exist_ok=True)
    mark.touch()


def _mark(name: str, digest: str) -> Path:
    return Path(Path(name).parts[0], ".written", digest)


def record_committed_figures() -> None:
    lines = [f"{checksum(path)}  {path}\n" for path in sorted(Path("figures").glob("*.png"))]
    COMMITTED_FIGURES.write_text("".join(lines), encoding="utf-8")
