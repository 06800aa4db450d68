"""A file, known by its first bytes, as a data frame or as delimited text."""

import csv
import re
import sys
import warnings
from importlib import import_module as optional
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZipFile

import chardet
import pandas as pd
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from svmir.files.delimited import Delimited
from svmir.files.options import ReadOptions
from svmir.numeric.errors import TooLargeError
from svmir.wording import listed, quoted

MOST_BYTES = 1_000_000_000
# A table of numbers has too few letters to tell code pages apart, so only one is a candidate.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
_PACKED = {rb"\x1f\x8b": "gzip", rb"BZh\d1AY": "bz2", rb"\xfd7zXZ": "lzma"}
_FRAMES = {
    rb"PAR1\x15": lambda file: _read_parquet(file),
    rb"<stata_dta>|[h-s][\x01\x02]\x01": pd.read_stata,
    rb"\$FL[23]": lambda file: optional("pyreadstat").read_sav(file, apply_value_formats=True)[0],
    rb"\0{12}\xc2\xea": lambda file: pd.read_sas(file, format="sas7bdat", encoding="infer"),
    rb"HEADER RECORD\*{7}": lambda file: optional("pyreadstat").read_xport(file)[0],
    rb"X\n\0\0\0|B\n.\0\0\0|A\n[23]\n\d{6}\n": lambda file: optional("rdata").read_rds(file),
}


def load(path: Path, options: ReadOptions, notices: list[str]) -> pd.DataFrame | Delimited:
    _check_size(0 if str(path) == "-" else path.stat().st_size)
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as stream:
        content = _unpacked(stream.read(MOST_BYTES + 1))
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        return Delimited(_sheet_as_text(content, options, notices).encode(), ",", options)
    for read in (read for start, read in _FRAMES.items() if re.match(start, content)):
        with warnings.catch_warnings(action="ignore"):
            return pd.DataFrame(read(BytesIO(content)))
    return Delimited(_as_utf8(content, options.encoding, notices), options.separator, options)


def _as_utf8(content: bytes, encoding: str | None, notices: list[str]) -> bytes:
    if not encoding and content.isascii() and b"\0" not in content:
        return content  # three passes over a long table would leave it just as it is
    guess = chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)
    if (encoding := encoding or guess["encoding"] or "utf-8") == "Windows-1252":
        notices.append(f"Read the text as {encoding}. If letters look wrong, give --encoding.")
    return content.decode(encoding).lstrip("\ufeff").encode()


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLargeError("unpacked, it is over the limit of 1 GB. Keep fewer rows or columns.")


def _unpacked(content: bytes) -> bytes:
    for library in (name for start, name in _PACKED.items() if re.match(start, content)):
        content = optional(library).open(BytesIO(content)).read(MOST_BYTES + 1)
    _check_size(len(content))
    if not content.startswith(b"PK\3\4"):
        return content
    archive = ZipFile(BytesIO(content))
    _check_size(sum(part.file_size for part in archive.filelist))
    names = [name for name in archive.namelist() if not re.search(r"/$|(^|/)\.", name)]
    if len(names) != 1 and not {"[Content_Types].xml", "mimetype"} & set(names):
        raise ValueError(f"it holds several files ({listed(names)}). Unpack the one to read.")
    return archive.read(names[0]) if len(names) == 1 else content


def _read_parquet(file: BytesIO) -> pd.DataFrame:
    about = optional("pyarrow.parquet").read_metadata(file)
    stored = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
    _check_size(max(stored, 8 * about.num_rows * about.num_columns))
    return pd.read_parquet(file)


def _sheet_as_text(content: bytes, options: ReadOptions, notices: list[str]) -> str:
    book, text = CalamineWorkbook.from_filelike(BytesIO(content)), StringIO()
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if options.sheet and options.sheet not in book.sheet_names:
        raise ValueError(f"it has no sheet {quoted(options.sheet)}, only {listed(names)}.")
    names = [options.sheet] if options.sheet else names
    merges = b"opendocument" not in content[:100]  # calamine does not know those of .ods
    sheets = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in names)
    sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    if len(names) > 1:
        notices.append(f"Read {quoted(sheet.name)}, the largest of {listed(names)} (see --sheet).")
    rows, mark = sheet.to_python(skip_empty_area=False), options.decimal or "."
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top : bottom + 1]:
            row[left : right + 1] = rows[top][left : left + 1] * len(row[left : right + 1])
    for row in rows:
        row = [f"{cell:.15g}".replace(".", mark) if type(cell) is float else cell for cell in row]
        csv.writer(text).writerow(row)
    return text.getvalue()
