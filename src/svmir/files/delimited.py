"""Delimited or aligned text, cut into cells in the way that makes its lines agree."""

import csv
import re
from collections import Counter
from io import BytesIO, StringIO
from itertools import chain, islice, pairwise

import numpy as np
import pandas as pd

from svmir.files.header import ROW_LABEL, Row, column_names, find_header, matching
from svmir.files.options import ReadOptions
from svmir.files.values import MISSING, cell_kind, cell_text, needed_marks, readings
from svmir.numeric.arrays import Indices

# Aligned text counts for less: with gaps of any width, or with labels that hold single spaces.
_SEPARATORS = {"\t": 1, ";": 1, ",": 1, "|": 1, " ": 0.9, "  ": 0.9}


class Delimited:
    def __init__(self, content: bytes, separator: str | None, options: ReadOptions) -> None:
        """`content` is UTF-8. A long table is copied only if its line ends need mending."""
        if b"\r" in content:
            content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if not re.fullmatch(rb"[^\x1a\n]\n", content[-2:]):
            content = content.rstrip(b"\x1a\n") + b"\n"
        if (place := content.find(b"\0")) >= 0:
            line = content.count(b"\n", 0, place) + 1
            raise ValueError(f"line {line} holds a NUL character. Save the table again as CSV.")
        # The first 30,000 characters, of up to four bytes each, and then whole lines.
        opening = re.findall(rb"\A(?s:.{0,120000})(?:.*\n?){3}", content)[0].decode()
        self.top = re.findall(r"\A(?s:.{0,30000})(?:.*\n?){3}", opening.removesuffix("\n"))[0]
        self.options = options
        self.quote = "'" if re.search(r"(?m)^'[^'\n]*'[\s,;|]", self.top) else '"'
        separator = separator or max(_SEPARATORS, key=self._agreement)
        self.rows = [[*map(cell_text, row)] for row in self._sample(separator)]
        self.content, self.separator = _regular(content, separator)
        # Between commas 1.234 has a decimal point, whatever the other columns have.
        cells = [*chain(*self.rows[len(self.rows) // 2 :])][:1000]
        marks = "".join(needed_marks(cells, map(readings, cells)))
        self.mark = options.decimal or (marks if len(marks) == 1 and marks != separator else None)

    def _sample(self, separator: str) -> list[Row]:
        content, cut = _regular(self.top.encode(), separator)
        lines = StringIO(content.decode())
        rows = csv.reader(lines, delimiter=cut, quotechar=self.quote, skipinitialspace=True)
        return [row or [""] for row in islice(rows, 200 + (self.options.header_line or 0))]

    def _agreement(self, separator: str) -> float:
        """How many lines have the commonest number of cells; fewer if numbers are left uncut."""
        rows = [
            row for row in self._sample(separator) if row[1:] and row[0][:2].strip() != "#"
        ] or [[]]
        ((width, count),) = Counter(map(len, rows)).most_common(1)
        if separator == "  " and any(re.search(r"\d \S|\S \d", "\t".join(row)) for row in rows):
            return 0  # a single space beside a digit may divide two cells
        cells = [row for row in rows if len(row) == width][count // 2][:50]
        uncut = any(re.search(r"\d[,;|\s]+-?\d", c) and cell_kind(c) == "label" for c in cells)
        return bool(width) * count * _SEPARATORS[separator] * (0.8 if uncut else 1)

    def _has_row_names(self, names: Row, body: list[Row]) -> bool:
        """R gives them no heading. They must be beyond doubt, or every name would shift."""
        rows = [row for row in body if any(row[len(names) :])]
        first = [row[0] for row in rows]
        if len(set(first)) < len(first) or len(rows) <= len(body) / 2:
            return False
        kinds = [*map(cell_kind, rows[0])]
        counts = first[:10] in ([str(at + k) for at in range(len(first[:10]))] for k in (0, 1))
        likely = counts or (kinds[0] == "label" and self.separator.isspace())
        cut_label = self.separator == " " and ("label", "label") in pairwise(kinds[1:])
        is_quoted = f"\n{self.quote}{first[0]}{self.quote}" in self.top
        return is_quoted or (likely and not cut_label and not ROW_LABEL.fullmatch(names[0]))

    def read(self, labels: list[str], notices: list[str]) -> tuple[pd.DataFrame, dict[str, str]]:
        """The cells by line, with those of `labels` as text, and the columns' headings."""
        groups, names, start = find_header(self.rows, self.options, notices)
        names = names[self.separator == " " and names[0] == "#" :]
        names = [""] * self._has_row_names(names, self.rows[start:]) + names
        self.counts = self._cells_by_line()
        self.width, widest = len(names), int(self.counts[start:].max(initial=1))
        # A few cells past the names are kept, to be refused. A note may have many more.
        headings = column_names(groups, names + [""] * min(5, widest - len(names)))
        labels = [full for name in labels for full in matching(name, headings)]
        gaps = dict.fromkeys(headings, MISSING) | dict.fromkeys(labels, ("",))
        body = pd.read_csv(
            BytesIO(self.content),
            sep=self.separator,
            quotechar=self.quote,
            skipinitialspace=True,
            skiprows=start,
            skip_blank_lines=False,
            names=list(headings),
            usecols=range(len(headings)) if widest > len(headings) else None,
            dtype=dict.fromkeys(labels, object) or None,
            # Under a mark that never occurs, pandas leaves fractions to `read_columns`.
            decimal=self.mark or ("." if self.separator == "," else "\x01"),
            na_values=gaps if labels else MISSING,
            keep_default_na=False,
            low_memory=False,
        )
        body.index += start + 1
        return body, headings

    def _cells_by_line(self) -> Indices:
        quote, separator = self.quote, self.separator
        others = bytes(set(range(256)) - {*f"\n{separator}".encode()})
        bare = self.content.translate(None, others.replace(quote.encode(), b""))
        # Quotes that pair up between two separators hide none, and need no slow search.
        if quote.encode() in (bare := bare.replace(2 * quote.encode(), b"")):
            opening, inside = f"{quote}(?<![^{re.escape(separator)}\n ].)", f"[^{quote}]*"
            cell = f"{opening}(?:{inside}{quote * 2})*{inside}{quote}"
            bare = re.sub(cell.encode(), b"", self.content).translate(None, others)
        return np.diff(np.flatnonzero(np.frombuffer(bare, np.uint8) == ord("\n")), prepend=-1)

    def check(self, frame: pd.DataFrame, headings: dict[str, str]) -> None:
        """Refuse a line with a value past the names, or that stops short of a column of numbers."""
        named = len(np.trim_zeros([*map(len, headings.values())], "b"))
        needed = len(np.trim_zeros([dtype.kind == "f" for dtype in frame.dtypes[:named]], "b"))
        counts = self.counts[frame.index - 1]
        long = (counts != self.width) & frame.iloc[:, named:].notna().any(axis=1)
        for at in np.flatnonzero(long | (counts < needed)):
            raise ValueError(
                f"line {frame.index[at]} has {'more' if counts[at] > named else 'fewer'} cells "
                f"({counts[at]}) than there are names ({named}). Name every column, put quotes "
                "around a cell that holds the separator, and write NA for a missing value."
            )


def _regular(content: bytes, separator: str) -> tuple[bytes, str]:
    """Aligned text with one character between its cells, and that character."""
    if separator[0] != " ":
        return content, separator
    text = "\n".join(map(str.strip, content.decode().split("\n")))
    mark = " " if separator == " " else "\t"
    return re.sub("\t[ \t]*| [ \t]+", mark, text).encode(), mark
