"""Take charge of the working folder before Snakemake plans a run.

Snakemake decides by dates, and dates lie: they change when nothing did, and an edited module
changes none. So the records decide, and the dates are set to say the same. Nothing is deleted,
which makes a dry run with other settings harmless.
"""

import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from reproduction.engine.record import ANCHOR, RECORDS, STAGING, located, read_records
from reproduction.engine.staleness import examine

LOGS = Path("results/logs")
_DAY = 86_400
_OUT_OF_DATE, _ANCHORED = _DAY, 2 * _DAY


def lock_folder() -> BaseFileLock:
    """Refuse a second run. The system frees the lock however its holder ends."""
    ANCHOR.parent.mkdir(exist_ok=True)
    lock = FileLock(ANCHOR.with_name(".lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        sys.exit(
            f"Another run is at work in {Path.cwd()}. Wait for it to end, or give this one a "
            "folder of its own with --directory."
        )
    return lock


def result_files() -> set[str]:
    """Every file in the output folders that a rule could have made."""
    paths = (path for folder in ("results", "figures") for path in Path(folder).rglob("*"))
    return {
        path.as_posix()
        for path in paths
        if path.is_file()
        and not path.is_symlink()
        and not path.parts[1].startswith(".")
        and not (path.is_relative_to(RECORDS) or path.is_relative_to(LOGS))
    }


def reconcile_dates(config: dict[str, Any]) -> None:
    """Date what is not current before all inputs, and what is current no earlier than its own."""
    shutil.rmtree(STAGING, ignore_errors=True)
    # Snakemake would see by checksum that an empty file is unchanged, and ignore its date.
    if not ANCHOR.exists() or not ANCHOR.stat().st_size:
        ANCHOR.write_text("The input of rules that have no other.\n")
    _set_date(ANCHOR, _ANCHORED)

    records = read_records()
    current = []
    for record, findings in zip(records, examine(records, config), strict=True):
        if not findings:
            current.append(record)
        for finding in findings:
            if finding.kind == "edited":
                print(f"{finding.file} was {finding.cause}, and will be rebuilt.", file=sys.stderr)

    vouched_for = {name for record in current for name in record.outputs}
    for name in result_files() - vouched_for:
        _set_date(Path(name), _OUT_OF_DATE)

    newest, misleading = time.time(), False
    for record in current:
        inputs = [ANCHOR, *(path for path in map(located, record.inputs) if path.exists())]
        latest = max(path.stat().st_mtime for path in inputs)
        misleading |= any(Path(name).stat().st_mtime < latest for name in record.outputs)
        newest = max(newest, latest)
    if misleading:
        for name in vouched_for:
            _set_date(Path(name), newest)


def _set_date(path: Path, seconds: float) -> None:
    os.utime(path, (seconds, seconds))
