"""Numbers as people write them: either decimal mark, grouped digits, currency and per cent."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from svmir.files.wording import quoted

MISSING = ("", "NA", "N/A", "n/a", "NaN", "nan", "#N/A", "NULL", "null", "<NA>", "?")
# Among labels these may be classes ("none"), so they mean missing only among numbers.
_MISSING_AMONG_NUMBERS = re.compile(
    r"[-–—.?*]+|n[./]?[ad]\.?|nan|null|nil|none|missing|unknown|\\n|#[\w/]+[!?]?", re.IGNORECASE
)
_CURRENCY = r"(?:US|[ACR])?[$€£¥₹]|\b(?:USD|EUR|GBP|CHF)\b"
_TYPOGRAPHY = str.maketrans("−–\u00a0\u202f\u2009’", "--   '")


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    # Pairs of digits before the last three are the Indian grouping.
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    digits = rf"(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(?:(?:{digits})(?:e[+-]?\d+)?|inf(?:inity)?)%?", re.IGNORECASE)


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '%"), ",": str.maketrans(",", ".", ". '%")}


def readings(cell: object) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number."""
    if not isinstance(cell, str):
        is_number = isinstance(cell, int | float | np.number) and not isinstance(cell, bool)
        return dict.fromkeys(_NUMBER, float(cell)) if is_number else {}  # type: ignore[arg-type]
    text = cell.strip()
    if not text.replace(".", "").replace(",", "").isdecimal():
        text = re.sub(rf"\s*(?:{_CURRENCY})\s*|\s+(?=%)|^'", "", text.translate(_TYPOGRAPHY))
        text = re.sub(r"^\((.+)\)$|^([^-]+)-$", r"-\1\2", text)  # accountants' negatives
    divisor = 100 if text.endswith("%") else 1
    return {
        mark: float(text.translate(_TO_PYTHON[mark])) / divisor
        for mark, pattern in _NUMBER.items()
        if len(text) < 400 and pattern.fullmatch(text) and not _is_indian_comma(text, mark)
    }


def _is_indian_comma(text: str, mark: str) -> bool:
    return mark == "," and text.count(",") > 1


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
    codes, distinct = pd.factorize(cells)
    texts = [" ".join(str(cell).split()) for cell in distinct]
    found = [readings(cell) for cell in distinct]
    counts = np.bincount(codes[codes >= 0], minlength=len(texts))
    is_number = np.array([bool(values) for values in found], dtype=bool)
    is_gap = [text in MISSING or _MISSING_AMONG_NUMBERS.fullmatch(text) for text in texts]
    is_word = ~is_number & ~np.array(is_gap, dtype=bool)

    def spread(values: list[object], dtype: type) -> pd.Series:
        return pd.Series(np.array([*values, np.nan], dtype=dtype)[codes], cells.index, dtype)

    def where(position: int) -> str:
        return f"line {cells.index[(codes == position).argmax()]} has {quoted(texts[position])}"

    labels = spread([np.nan if text in MISSING else text for text in texts], object)
    if counts[is_number].sum() <= counts[is_word].sum():
        return labels, ""
    if is_word.any():
        return labels, (
            f"{where(int(is_word.argmax()))} among numbers. Correct or empty that cell; if the "
            "column holds labels, name it with --categorical"
        )
    needs = {next(iter(values)): at for at, values in enumerate(found) if len(values) == 1}
    if forced and needs.keys() - {decimal}:
        other = needs[(needs.keys() - {decimal}).pop()]
        return labels, f"{where(other)}, which is no number with --decimal '{decimal}'. Correct it"
    if len(needs) == 2:
        return labels, f"{where(needs['.'])} but {where(needs[','])}. Use one decimal mark"
    mark = next(iter(needs), decimal)
    if mark is None:
        for at, values in enumerate(found):
            if len(set(values.values())) > 1:
                return labels, (
                    f"{where(at)}, which may be {values['.']:g} or {values[',']:g}. Say which "
                    "with --decimal . or --decimal ,"
                )
    return spread([values.get(mark or ".", np.nan) for values in found], np.float64), ""
