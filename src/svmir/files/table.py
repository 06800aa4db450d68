"""A user's CSV, TSV or workbook as named columns of numbers or text."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from svmir.files.cells import Cells, read_cells
from svmir.files.header import column_names, name_key
from svmir.files.numbers import cell_text, read_column, readings
from svmir.files.options import ReadOptions
from svmir.numeric.errors import TooLargeError
from svmir.wording import lines, listed, printable, quoted

_SUMMARY_LABEL = re.compile(
    r"((grand|sub)[ -]?)?(totals?|sum|summe|gesamt|mean|average)( \(.*\))?:?", re.IGNORECASE
)
_MOST_FOOTER_LINES = 50


@dataclass(frozen=True)
class Table:
    """What a file holds.

    Attributes
    ----------
    frame : DataFrame
        Indexed by line of the file, from 1. A column is float64 or text; NaN is missing.
    notices : list of str
        Every line that was left out, and why.
    faults : dict
        By name, what is wrong with a column that looks numeric but cannot be read so. Such a
        column is in `frame` as text; it is an error only if it is used.
    unnamed : list of str
        The names made up for columns that have no heading.
    """

    path: Path
    frame: pd.DataFrame
    notices: list[str]
    faults: dict[str, str]
    unnamed: list[str]

    def matches(self, name: str) -> list[str]:
        """The column called exactly `name`, else all that differ only in case or spacing."""
        if name in self.frame.columns:
            return [name]
        pattern = re.compile(re.escape(name_key(name)) + r"( \(column \d+\))?")
        return [column for column in self.frame.columns if pattern.fullmatch(name_key(column))]

    def column(self, name: str) -> str:
        """The one column that `name` stands for; a ValueError if there is none or several."""
        found = self.matches(name)
        if len(found) == 1:
            return found[0]
        if found:
            cause = f"{quoted(name)} may be any of {listed(found)}. Give one of these in full."
        else:
            names = list(self.frame.columns)
            close = get_close_matches(name, names, n=1)
            hint = f"Did you mean {quoted(close[0])}?" if close else f"It has {listed(names, 20)}."
            cause = f"there is no column {quoted(name)}. {hint}"
        raise ValueError(f"{printable(self.path.name)}: {cause}")


def read_table(
    path: str | Path, options: ReadOptions | None = None, *, as_text: bool = False
) -> Table:
    """Read a table with a header line from delimited text or a workbook of up to 1 GB.

    The separator, encoding and decimal mark are worked out unless `options` gives them. Titles,
    empty lines, totals and footnotes are left out, each with a notice. Nothing in the file is
    ever run or unpickled. With `as_text`, no cell is read as a number.

    Raises
    ------
    ValueError
        Naming the file, the line and the fix. Past the size limit it is a TooLargeError.
    OSError
        If the file cannot be opened.
    """
    path, options = Path(path), options or ReadOptions()
    try:
        return _tidy(path, read_cells(path, options, as_text), options, as_text)
    except (ValueError, LookupError) as error:
        kind = TooLargeError if isinstance(error, TooLargeError) else ValueError
        raise kind(f"{printable(path.name)}: {error}") from error


def _tidy(path: Path, cells: Cells, options: ReadOptions, as_text: bool) -> Table:
    names, unnamed, repeated = column_names(cells.header, cells.body.shape[1])
    body, notices = cells.body.set_axis(names, axis=1), list(cells.notices)
    if repeated:
        notices.append(f"Added the column's number to repeated headings: {listed(repeated)}.")
    for reason, found in _lines_without_data(body, cells, as_text).items():
        if found:
            body = body.drop(index=found)
            notices.append(f"Left out {lines(found)}: {reason}.")
    if body.empty:
        raise ValueError("there are no rows under the header.")
    body = body.drop(columns=[name for name in unnamed if body[name].isna().all()])
    _check_overflow(body, unnamed)

    columns, faults = {}, {}
    numeric = [] if as_text else body.select_dtypes("number").columns
    for name, column in body.drop(columns=numeric).items():
        if as_text:
            columns[name] = column.map(cell_text, na_action="ignore")
            continue
        columns[name], fault = read_column(column, cells.decimal, options.decimal is not None)
        if fault:
            faults[name] = f"{printable(path.name)}: in column {quoted(name)}, {fault}."
    # One block for all the numbers keeps a table of thousands of columns quick.
    numbers = pd.DataFrame(body[numeric].to_numpy(float), body.index, numeric, copy=False)
    frame = pd.concat([numbers, *(c.rename(n) for n, c in columns.items())], axis=1)[
        body.columns
    ].rename_axis("line")
    return Table(path, frame, notices, faults, [name for name in unnamed if name in frame])


def _lines_without_data(body: pd.DataFrame, cells: Cells, as_text: bool) -> dict[str, list[int]]:
    """By reason, the lines under the header that are no observations."""
    words = body.select_dtypes(exclude=["number", "bool"])
    filled = body.notna().sum(axis=1)
    for line in filled.index[filled == 1][-_MOST_FOOTER_LINES:]:
        if not any(cell_text(cell).strip("\x1a") for cell in body.loc[line].dropna()):
            filled[line] = 0
    found = {"empty": filled.index[filled == 0].tolist()}
    if words.shape[1] == body.shape[1] or words.shape[1] >= len(cells.header):
        heading = [(at, cell) for at, cell in enumerate(cells.header) if cell_text(cell)]
        again = body
        for at, cell in heading:
            again = again[again.iloc[:, at] == cell]
        found["the header again"] = again.index.tolist()
    first = [body.loc[line].dropna() for line in filled.index[filled > 0][:3]]
    numbers = [sum(map(bool, map(readings, row))) for row in first]
    if not as_text and len(first) == 3 and numbers[0] == 0 and min(numbers[1:]) > 1:
        line = first[0].name
        if line not in found.get("the header again", []):
            found["no numbers, like a line of units"] = [line]
    taken = {line for some in found.values() for line in some}
    found["a total or a note under the table"] = footer = list[int]()
    for line in filled.index[filled > 0][::-1][:_MOST_FOOTER_LINES].tolist():
        row = body.loc[line].dropna()
        if as_text or line in taken or not _is_footer(row, body):
            break
        footer.insert(0, line)
    return found


def _is_footer(row: pd.Series, body: pd.DataFrame) -> bool:
    first = row.iloc[0]
    if not isinstance(first, str) or readings(first):
        return False
    if _SUMMARY_LABEL.fullmatch(first.strip()):
        # "average" may be a class like any other, and then it is not alone.
        return bool((body[row.index[0]] == first).sum() == 1)
    return len(row) == 1 or (len(row) < body.shape[1] and not any(map(readings, row)))


def _check_overflow(body: pd.DataFrame, unnamed: list[str]) -> None:
    """A few cells to the right of the last heading mean that their rows have slipped."""
    last = body.iloc[:, -1].dropna()
    if last.name in unnamed and len(last) < len(body) / 2 and readings(last.iloc[0]):
        raise ValueError(
            f"line {last.index[0]} has more cells than the header, ending in "
            f"{quoted(cell_text(last.iloc[0]))}. Put quotes around a cell that holds the "
            "separator, or give that column a heading."
        )
