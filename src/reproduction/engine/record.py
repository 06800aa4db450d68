"""The record of a finished step: the code, settings and data that made its results."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from reproduction.paths import PROJECT

FORMAT = 1
RECORDS = Path("results/records")
_IN_PROJECT = "<project>/"


@dataclass(frozen=True)
class Record:
    """`inputs` and `outputs` map a file's name to its SHA-256.

    When a source was `unavailable`, here or further up, the outputs in `not_run` say "not run",
    and those in `kept` are the good ones of an earlier run.
    """

    rule: str
    module: str
    wildcards: dict[str, str]
    settings: dict[str, Any]
    rule_text: str
    code: dict[str, str]
    inputs: dict[str, str | None]
    outputs: dict[str, str | None]
    unavailable: list[str]
    seconds: float
    cpu_seconds: float | None = None
    not_run: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    format: int = FORMAT

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=1, ensure_ascii=False) + "\n"


def job_name(first_output: str) -> str:
    """The stem of a job's record and recipe."""
    return first_output.removeprefix("results/").replace("/", "--")


def read_records() -> list[Record]:
    """The records under the working folder. A damaged one is skipped, and so its step is rerun."""
    records = []
    for path in sorted(RECORDS.glob("*.json")):
        try:
            fields = json.loads(path.read_bytes())
            if fields["format"] > FORMAT:
                raise SystemExit(f"{path} was written by a later svmir. Upgrade to open it.")
            records.append(Record(**fields))
        except (ValueError, TypeError, KeyError):
            continue
    return records


def records_by_output() -> dict[str, Record]:
    return {name: record for record in read_records() for name in record.outputs}


def checksum(path: Path) -> str | None:
    """SHA-256, or None if there is no such file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def portable_name(path: Path) -> str:
    """A name for `path` that still holds after the checkout or the results have moved."""
    if path.is_absolute() and path.is_relative_to(PROJECT):
        return _IN_PROJECT + path.relative_to(PROJECT).as_posix()
    return path.as_posix()


def located(name: str) -> Path:
    return PROJECT / name.removeprefix(_IN_PROJECT) if name.startswith(_IN_PROJECT) else Path(name)


def setting(config: dict[str, Any], key: str) -> Any:
    """The value at a dotted key, or None."""
    value: Any = config
    for part in key.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    return value
