"""Numbers as people write them: either decimal mark, grouped digits, currency and per cent."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

from svmir.wording import quoted

MISSING = ("", "NA", "N/A", "n/a", "NaN", "nan", "#N/A", "NULL", "null", "<NA>", "?", ".")
# Among labels these may be classes ("none"), so they mean missing only among numbers.
_MISSING_AMONG_NUMBERS = re.compile(
    r"[-–—.?*]+|n[./]?[ad]\.?|nan|null|nil|none|missing|unknown|\\n|#[\w/]+[!?]?", re.IGNORECASE
)
_CURRENCY = r"(?:US|[ACR])?[$€£¥₹]|\b(?:USD|EUR|GBP|CHF)\b"
_TYPOGRAPHY = str.maketrans("−–’", "--'")


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    # Pairs of digits before the last three are the Indian grouping.
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    digits = rf"(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(?:(?:{digits})(?:e[+-]?\d+)?|inf(?:inity)?)%?", re.IGNORECASE)


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '%"), ",": str.maketrans(",", ".", ". '%")}


def cell_text(cell: object) -> str:
    """One spelling of a cell's spaces, accents and wide letters. A workbook's 2020.0 is 2020."""
    if isinstance(cell, float) and cell.is_integer():
        return f"{cell:.0f}"
    # Superscripts are spared, or 10² would become 102.
    text = re.sub("[\uff01-\uff5e]", lambda wide: chr(ord(wide[0]) - 0xFEE0), str(cell))
    return " ".join(unicodedata.normalize("NFC", text).split())


def readings(cell: object) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number."""
    if not isinstance(cell, str):
        is_number = isinstance(cell, int | float | np.number) and not isinstance(cell, bool)
        return dict.fromkeys(_NUMBER, float(cell)) if is_number else {}  # type: ignore[arg-type]
    text = cell_text(cell)
    if not text.replace(".", "").replace(",", "").isdecimal():
        text = re.sub(rf"\s*(?:{_CURRENCY})\s*|\s+(?=%)|^'", "", text.translate(_TYPOGRAPHY))
        text = re.sub(r"^\((.+)\)$|^([^-]+)-$", r"-\1\2", text)  # accountants' negatives
    divisor = 100 if text.endswith("%") else 1
    return {
        mark: float(text.translate(_TO_PYTHON[mark])) / divisor
        for mark, pattern in _NUMBER.items()
        if len(text) < 400 and pattern.fullmatch(text)
    }


def decimal_mark(cells: Iterable[object]) -> str | None:
    """The mark that some of the cells need, if none needs the other."""
    needed = {next(iter(found)) for found in map(readings, cells) if len(found) == 1}
    return needed.pop() if len(needed) == 1 else None


def read_column(cells: pd.Series, decimal: str | None, forced: bool) -> tuple[pd.Series, str]:
    """A column as floats if most of it is numbers, else as text; and its fault, if it has one.

    `decimal` is the file's mark. Unless `forced`, it settles only what the column leaves open.
    """
    if cells.dtype.kind in "fiu":
        return cells.astype(np.float64), ""
    parsed = _plain_numbers(cells, decimal)
    codes, distinct = pd.factorize(cells.mask(parsed.notna()))
    texts = [cell_text(cell) for cell in distinct]
    found = [readings(cell) for cell in distinct]
    counts = np.bincount(codes[codes >= 0], minlength=len(texts))
    is_number = np.array([bool(values) for values in found], dtype=bool)
    is_gap = [text in MISSING or _MISSING_AMONG_NUMBERS.fullmatch(text) for text in texts]
    is_word = ~is_number & ~np.array(is_gap, dtype=bool)

    def spread(values: list[object], dtype: type) -> pd.Series:
        return pd.Series(np.array([*values, np.nan], dtype=dtype)[codes], cells.index, dtype)

    def as_text(fault: str) -> tuple[pd.Series, str]:
        labels = spread([np.nan if text in MISSING else text for text in texts], object)
        return labels.mask(parsed.notna(), cells[parsed.notna()].map(cell_text)), fault

    def where(position: int) -> str:
        return f"line {cells.index[(codes == position).argmax()]} has {quoted(texts[position])}"

    if parsed.count() + counts[is_number].sum() <= counts[is_word].sum():
        return as_text("")
    if is_word.any():
        return as_text(
            f"{where(int(is_word.argmax()))} among numbers. Correct or empty that cell, or name "
            "the column with --exclude or --categorical"
        )
    needs = {next(iter(values)): at for at, values in enumerate(found) if len(values) == 1}
    other_marks = [at for mark, at in needs.items() if mark != decimal]
    if len(needs) == 2:
        return as_text(f"{where(needs['.'])} but {where(needs[','])}. Use one decimal mark")
    if decimal and other_marks and (forced or (parsed % 1 > 0).any()):
        return as_text(f"{where(other_marks[0])}, unlike the other numbers. Use one decimal mark")
    mark = next(iter(needs), decimal)
    for at, values in enumerate(found) if mark is None else ():
        if len(set(values.values())) > 1:
            return as_text(
                f"{where(at)}, which may be {values['.']:g} or {values[',']:g}. Say which with "
                "--decimal '.' or --decimal ','"
            )
    numbers = spread([values.get(mark or ".", np.nan) for values in found], np.float64)
    return numbers.fillna(parsed), ""


def _plain_numbers(cells: pd.Series, decimal: str | None) -> pd.Series:
    """The cells that pandas can convert, so that one odd cell does not slow a long column."""
    kinds = [float, int, str] if decimal == "." else [float, int]
    plain = cells.astype(object).where(cells.map(type).isin(kinds))
    return pd.to_numeric(plain, errors="coerce").astype(np.float64)
