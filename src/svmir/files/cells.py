"""A text file or a workbook as a header and the cells under it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

import charset_normalizer
import clevercsv
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from svmir.files.header import Row, find_header
from svmir.files.numbers import MISSING, cell_text, decimal_mark
from svmir.files.options import ReadOptions
from svmir.numeric.errors import TooLargeError
from svmir.wording import lines, listed, quoted

MOST_BYTES = 1_000_000_000
_SAMPLE_ROWS, _SAMPLE_CELLS, _SNIFFED_CHARACTERS = 200, 4000, 20_000
# A table of numbers has too few letters to tell code pages apart, so only one is a candidate.
_UNICODE = ["ascii", "utf_8", "utf_16", "utf_32"]
_ENCODINGS = [*_UNICODE, "cp1252"]
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Cells:
    """`body` is indexed by line, from 1; `decimal` is the mark that the first rows point to."""

    header: Row
    body: pd.DataFrame
    decimal: str | None
    notices: list[str] = field(default_factory=list)


def read_cells(path: Path, options: ReadOptions, as_text: bool) -> Cells:
    """Read a workbook or a text file, whichever the content is."""
    _check_size(path.stat().st_size)
    with path.open("rb") as stream:
        content = stream.read(MOST_BYTES + 1)  # a pipe has no size to ask for
    _check_size(len(content))
    if not content:
        raise ValueError("it is empty.")
    if content.startswith((_ZIP, _OLD_EXCEL)):
        try:
            return _read_workbook(content, options)
        except (CalamineError, zipfile.BadZipFile) as error:
            raise ValueError(f"it is not a readable workbook ({error}).") from error
    try:
        return _read_text(content, options, as_text)
    except (csv.Error, clevercsv.Error, pd.errors.ParserError) as error:
        cause = str(error).split("C error: ")[-1].strip()
        raise ValueError(
            f"{cause}. Put quotes around a cell that holds the separator, and close every quote."
        ) from error


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLargeError(
            f"it holds more than {MOST_BYTES / 1e9:g} GB, the limit for a table. Keep fewer rows "
            "or columns, or load it in Python and call the estimator."
        )


def _read_text(content: bytes, options: ReadOptions, as_text: bool) -> Cells:
    encoding = options.encoding or _encoding(content)

    def text() -> io.TextIOWrapper:
        stream = io.TextIOWrapper(io.BytesIO(content), encoding)
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream

    separator = options.separator or _separator(text())
    spaced = separator != "\t"
    stream = text()
    records = csv.reader(iter(stream.readline, ""), delimiter=separator, skipinitialspace=spaced)
    rows = list(islice(records, max(_SAMPLE_ROWS, options.header_line or 0)))
    at = find_header(rows, options.header_line)
    header, sample = rows[at], rows[at + 1 :]
    if _has_row_names(header, sample):
        header = ["", *header]
    decimal = options.decimal or _sample_mark(sample)
    # Between commas 1.234 has a decimal point. Elsewhere, with no mark known, pandas is given one
    # that never occurs, so that it parses whole numbers and leaves the rest to `read_column`.
    point = decimal or ("." if separator == "," else "\x01")

    stream = text()
    above = csv.reader(iter(stream.readline, ""), delimiter=separator, skipinitialspace=spaced)
    list(islice(above, at + 1))
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        body = _parse(stream, separator, point, max(map(len, [header, *sample])), as_text, at + 1)
    body.index += at + 2
    notices = _title_notice(rows[:at])
    if options.encoding is None and encoding not in _UNICODE:
        notices.append(f"Read the text as {encoding}. If letters look wrong, give --encoding.")
    return Cells(header, body, decimal, notices)


def _parse(
    stream: io.TextIOWrapper, separator: str, point: str, width: int, as_text: bool, skipped: int
) -> pd.DataFrame:
    try:
        return pd.read_csv(
            stream,
            sep=separator,
            names=range(width),
            index_col=False,
            decimal=point,
            dtype=object if as_text else None,
            na_values=[""] if as_text else MISSING,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=separator != "\t",
        )
    except pd.errors.ParserError as error:
        # pandas counts lines from the first it was given, and rows from zero.
        def from_top(found: re.Match[str]) -> str:
            return f"line {int(found[2]) + skipped + (found[1] == 'row')}"

        raise pd.errors.ParserError(re.sub(r"(line|row) (\d+)", from_top, str(error))) from error


def _encoding(content: bytes) -> str:
    match = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise ValueError("it is no workbook, nor text in a usual encoding. Try --encoding.")
    return match.encoding


def _separator(stream: io.TextIOWrapper) -> str:
    sample = "".join(stream.readlines(_SNIFFED_CHARACTERS)[:_SAMPLE_ROWS])
    if "\0" in sample:
        line = sample.count("\n", 0, sample.index("\0")) + 1
        raise ValueError(f"line {line} holds a NUL character. Save the table again as CSV.")
    dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t", "|", " "])
    return dialect.delimiter if dialect and dialect.delimiter else ","


def _has_row_names(header: Row, sample: list[list[str]]) -> bool:
    """R's write.table gives the column of row names no heading at all."""
    rows = [row for row in sample if row]
    return any(row[-1] for row in rows) and all(len(row) == len(header) + 1 for row in rows)


def _sample_mark(sample: Sequence[Row]) -> str | None:
    return decimal_mark(islice(chain.from_iterable(sample), _SAMPLE_CELLS))


def _read_workbook(content: bytes, options: ReadOptions) -> Cells:
    if content.startswith(_ZIP):
        _check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if options.sheet is not None and options.sheet not in book.sheet_names:
        raise ValueError(f"it has no sheet {quoted(options.sheet)}, only {listed(names)}.")
    wanted = [options.sheet] if options.sheet else names
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
    sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    rows: list[list[object]] = sheet.to_python(skip_empty_area=False)  # type: ignore[assignment]
    at = find_header(rows[: max(_SAMPLE_ROWS, options.header_line or 0)], options.header_line)
    body = pd.DataFrame(rows[at + 1 :], range(at + 2, len(rows) + 1), range(len(rows[at])), object)
    notices = _title_notice(rows[:at])
    if options.sheet is None and len(names) > 1:
        notices.append(
            f"Read {quoted(sheet.name)}, the largest of the sheets {listed(names)}. "
            "Choose another with --sheet."
        )
    decimal = options.decimal or _sample_mark(rows[at + 1 : at + _SAMPLE_ROWS])
    return Cells(rows[at], body.mask(body == "").infer_objects(), decimal, notices)


def _title_notice(rows: Sequence[Row]) -> list[str]:
    titles = [at for at, row in enumerate(rows, start=1) if any(map(cell_text, row))]
    return [f"Left out {lines(titles)}: above the header."] if titles else []
