"""A CSV file that describes a folder of the user's own data sets."""

import re
from dataclasses import dataclass
from pathlib import Path

from svmir.files.dataset import Dataset, select
from svmir.files.options import ReadOptions
from svmir.files.table import Table, read_table
from svmir.wording import printable, quoted

ANY_RESPONSE = "any"
_REQUIRED = ("name", "file", "response")


@dataclass(frozen=True)
class Entry:
    """One line of a manifest. `response` and `predictors` are its cells as written."""

    name: str
    path: Path
    response: str
    predictors: str = ""

    def load(self, options: ReadOptions | None = None) -> list[Dataset]:
        """The data set once for each of its responses, with numeric predictors only.

        Each has `X` (a DataFrame of floats), `y` (a Series named after the response: floats, or
        text if the column is text) and `notices`. Several responses never predict each other,
        except under "any", where each numeric column in turn is the response of the rest.
        """
        table = read_table(self.path, options)
        predictors = _split_names(self.predictors, table)
        if self.response.casefold() == ANY_RESPONSE and not table.matches(self.response):
            numeric = [name for name, column in table.frame.items() if column.dtype.kind == "f"]
            responses = predictors or [name for name in numeric if name not in table.unnamed]
            if len(responses) < 2:
                raise ValueError(f"{quoted(self.name)} has fewer than two numeric columns.")
            return [
                select(table, y, [x for x in predictors if x != y], encode_text=False)
                for y in responses
            ]
        responses = _split_names(self.response, table)
        return [
            select(table, y, predictors, exclude=responses, encode_text=False) for y in responses
        ]


def is_manifest(table: Table) -> bool:
    return all(table.matches(name) for name in _REQUIRED)


def read_manifest(path: str | Path) -> list[Entry]:
    """Read a table with the columns name, file, response and, optionally, predictors.

    `file` is relative to the manifest's folder and cannot lead out of it, by "..", an absolute
    path or a link. `response` is a column, several, or "any". `predictors` is empty for every
    other numeric column. Lists are divided by spaces, or by ";" if names hold spaces.

    Raises
    ------
    ValueError
        Naming the line that is wrong. The data files are checked to exist, but not yet read.
    """
    table = read_table(path, as_text=True)
    wanted = [*_REQUIRED, *(["predictors"] if table.matches("predictors") else [])]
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
    try:
        target = (folder / relative).resolve()
    except RuntimeError as error:
        raise ValueError(f"{where}: {quoted(file)} is a loop of links.") from error
    if relative.is_absolute() or not target.is_relative_to(folder):
        raise ValueError(
            f"{where}: {quoted(file)} must be a relative path that stays in the manifest's "
            "folder. Copy the file there."
        )
    if not target.is_file():
        raise ValueError(f"{where}: there is no file {quoted(file)} in the manifest's folder.")
    return target


def _split_names(cell: str, table: Table) -> list[str]:
    if table.matches(cell):
        return [table.column(cell)]
    parts = re.split("[;,|]", cell) if re.search("[;,|]", cell) else cell.split()
    return [table.column(part.strip()) for part in parts if part.strip()]
