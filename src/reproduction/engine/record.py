"""The record of a finished step: the code, settings and data that made its results."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from reproduction.paths import PROJECT

FORMAT = 1
RECORDS = Path("results/records")
RUN = Path("results/.run.json")


@dataclass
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
    unavailable: list[str] = field(default_factory=list)
    seconds: float = 0
    cpu_seconds: float | None = None
    not_run: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    format: int = FORMAT

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=1, ensure_ascii=False) + "\n"


def job_name(first_output: str) -> str:
    return first_output.removeprefix("results/").replace("/", "--")


def records_by_output() -> dict[str, Record]:
    """The records under the working folder. A damaged one is skipped, and so its step is rerun."""
    records: dict[str, Record] = {}
    for path in sorted(RECORDS.glob("*.json")):
        with suppress(ValueError, TypeError, KeyError):
            fields = json.loads(path.read_bytes())
            if fields["format"] > FORMAT:
                raise SystemExit(f"{path} was written by a later svmir. Upgrade to open it.")
            records |= dict.fromkeys(fields["outputs"], Record(**fields))
    return records


def checksum(name: str | Path) -> str | None:
    """SHA-256, or None if there is no such file."""
    path = Path(str(name).replace("<project>/", f"{PROJECT}/"))
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def checksums(names: list[str] | list[Path]) -> dict[str, str | None]:
    """By names that still hold after the checkout has moved."""
    return {str(name).replace(f"{PROJECT}/", "<project>/"): checksum(name) for name in names}
