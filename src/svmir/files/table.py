"""A user's file as named columns of numbers, labels, dates and durations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from svmir.files.delimited import Delimited
from svmir.files.header import column_names, matching
from svmir.files.options import ReadOptions
from svmir.files.rows import other_lines
from svmir.files.sources import load
from svmir.files.values import cell_text, read_columns
from svmir.numeric.errors import TooLargeError
from svmir.wording import listed, printable, quoted

_DAMAGED = "it is damaged or cannot be read ({})."
_CAUSES = {
    "ModuleNotFoundError": "its format needs a package: pip install {.name}",
    "UnicodeDecodeError": "it is no table in a usual format or encoding. Try --encoding.",
    "ParserError": "a quote is opened and never closed ({}).",
}


@dataclass(frozen=True)
class Table:
    path: Path
    frame: pd.DataFrame  # indexed by line
    notices: list[str]  # what was left out, and why
    faults: dict[str, str]  # why a column cannot be read, which is an error only if it is used
    headings: dict[str, str]  # each column's heading as written, without its group or number

    def column(self, name: str) -> str:
        """The one column that `name` stands for; a ValueError if there is none or several."""
        if len(found := matching(name, self.headings)) == 1:
            return found[0]
        close = get_close_matches(name, names := list(self.headings), n=1)
        hint = f"Did you mean {quoted(close[0])}?" if close else f"It has {listed(names, 20)}."
        cause = f"there is no column {quoted(name)}. {hint}"
        if found:
            cause = f"{quoted(name)} may be any of {listed(found)}. Give one of these in full."
        raise ValueError(f"{printable(self.path.name)}: {cause}")

    def checked(self, names: Sequence[str]) -> pd.DataFrame:
        for name in filter(self.faults.__contains__, names):
            raise ValueError(f"{printable(self.path.name)}: in {quoted(name)}, {self.faults[name]}")
        return self.frame[list(names)]


def read_table(
    path: str | Path, options: ReadOptions | None = None, *, labels: Sequence[str] = ()
) -> Table:
    """Read a file, or standard input for "-". Columns in `labels` are taken as they are spelt."""
    return _read(Path(path), options or ReadOptions(), dict.fromkeys(labels, "label"))


def read_like(path: str | Path, kinds: Mapping[str, str], options: ReadOptions) -> Table:
    """Read just the columns in `kinds`, each as "number", "label", "date" or "duration"."""
    table = _read(Path(path), options, kinds)
    frame = table.checked([table.column(name) for name in kinds])
    return replace(table, frame=frame.set_axis(list(kinds), axis=1))


def _read(path: Path, options: ReadOptions, kinds: Mapping[str, str]) -> Table:
    notices = list[str]()
    try:
        if isinstance(source := load(path, options, notices), Delimited):
            body, headings = source.read([n for n in kinds if kinds[n] != "number"], notices)
        else:
            body = source.reset_index(drop=not any(source.index.names))
            headings = column_names([], [*map(cell_text, body)])
            body.columns, body.index = list(headings), body.index + 1
        if body.empty:
            raise ValueError("there are no rows under the header.")
        kinds = {full: kinds[name] for name in kinds for full in matching(name, headings)}
        mark = source.mark if isinstance(source, Delimited) else "."
        frame, faults, odd = read_columns(body, kinds, mark, options)
        if left_out := other_lines(frame, odd, options.keep_summaries, notices):
            frame, faults, _ = read_columns(body.drop(index=left_out), kinds, mark, options)
        if isinstance(source, Delimited):
            source.check(frame, headings)
    except FileNotFoundError, IsADirectoryError, PermissionError, MemoryError:
        raise
    except Exception as error:  # each library has errors of its own
        kind = TooLargeError if isinstance(error, TooLargeError) else ValueError
        cause = _CAUSES.get(type(error).__name__, "{}" if type(error) is kind else _DAMAGED)
        raise kind(f"{printable(path.name)}: {cause.format(error)}") from error
    headings = {name: own for name, own in headings.items() if own or frame[name].count()}
    return Table(path, frame[list(headings)].rename_axis("line"), notices, faults, headings)
