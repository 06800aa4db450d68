"""The files in data/manifests: where each data set comes from, and how to read it."""

import csv
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    """A row of a manifest. docs/data.md describes the fields."""

    name: str
    rows: str
    response: str
    predictors: str
    format: str
    columns: str
    misprint: str
    correction: str
    repository: str
    commit: str
    path: str
    sha256: str
    credit: str
    licence: str
    reason: str = ""
    column_digests: str = ""
    origin: str = ""
    in_package: str = ""

    @property
    def address(self) -> str:
        """Where the file is, below the download host, a mirror or the downloads folder."""
        return f"{self.repository}/{self.commit}/{self.path}"


def read_sources(manifest: Path) -> list[Source]:
    with manifest.open(encoding="utf-8", newline="") as file:
        return [Source(**row) for row in csv.DictReader(file)]
