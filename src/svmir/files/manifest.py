"""A CSV file that describes a folder of the user's own data sets."""

import re
from dataclasses import dataclass
from functools import partial
from os.path import realpath
from pathlib import Path

from svmir.files.dataset import Dataset, select
from svmir.files.header import matching
from svmir.files.options import ReadOptions
from svmir.files.table import Table, read_table
from svmir.wording import printable, quoted

_REQUIRED = ("name", "file", "response")


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path
    response: str  # this and the next are the manifest's cells as written
    predictors: str = ""

    def load(self, options: ReadOptions | None = None) -> list[Dataset]:
        """The data set for each response. Responses never predict each other, but under "any"."""
        table = read_table(self.path, options)
        predictors = _split_names(self.predictors, table)
        take = partial(select, table, numbers_only=True)
        if self.response.casefold() != "any" or matching(self.response, table.headings):
            responses = _split_names(self.response, table)
            return [take(y, predictors, exclude=responses) for y in responses]
        numeric = table.frame.select_dtypes(float).columns.difference(table.faults, sort=False)
        if len(responses := predictors or [*filter(table.headings.get, numeric)]) < 2:
            raise ValueError(f"{quoted(self.name)} has fewer than two numeric columns.")
        return [take(y, [x for x in predictors if x != y]) for y in responses]


def is_manifest(table: Table) -> bool:
    return all(matching(name, table.headings) for name in _REQUIRED)


def read_manifest(path: str | Path) -> list[Entry]:
    """Read a table with the columns name, file, response and, optionally, predictors."""
    table = read_table(path, labels=[*_REQUIRED, "predictors"])
    wanted = [*_REQUIRED, *(["predictors"] if matching("predictors", table.headings) else [])]
    rows = table.frame[[table.column(name) for name in wanted]].astype(object).fillna("")
    folder, entries = Path(path).absolute().parent.resolve(), dict[str, Entry]()
    for line, name, file, response, *predictors in rows.itertuples(name=None):
        where = f"{printable(Path(path).name)}, line {line}"
        if not (name and file and response):
            raise ValueError(f"{where}: name, file and response must all be given.")
        if name in entries:
            raise ValueError(f"{where}: the name {quoted(name)} is used twice.")
        entries[name] = Entry(name, _inside(folder, file, where), response, *predictors)
    return list(entries.values())


def _inside(folder: Path, file: str, where: str) -> Path:
    relative = Path(file.replace("\\", "/"))
    target = Path(realpath(folder / relative))  # unlike Path.resolve, it survives a loop of links
    if relative.is_absolute() or not target.is_relative_to(folder) or not target.is_file():
        raise ValueError(f"{where}: there is no file {quoted(file)} inside the manifest's folder.")
    return target


def _split_names(cell: str, table: Table) -> list[str]:
    if matching(cell, table.headings):
        return [table.column(cell)]
    parts = re.split("[;,|]", cell) if re.search("[;,|]", cell) else cell.split()
    return [table.column(part.strip()) for part in parts if part.strip()]
