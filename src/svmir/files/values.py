"""Cells as people write them: either decimal mark, grouped digits, units, dates and gaps."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

MISSING = ("", "NA", "N/A", "n/a", "NaN", "nan", "#N/A", "NULL", "null", "<NA>", "?", ".")
_CURRENCY = r"(?:US|[ACR])?[$€£¥₹₩₽]|\b(?:USD|EUR|GBP|CHF|JPY)\b"
_MEASURE = r" [^\W\d]{1,8}(/\w+)?| ?[kmc]?[gm][23²³]?|lbs?| ?°[CF]?"
UNIT = re.compile(rf"{_CURRENCY}|%$|(?<=\d)({_MEASURE})$")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_PATTERNS = {
    # Among labels these may be classes ("none"), so they are gaps only in other columns.
    "gap": r"[-–—.?*]*|<?n[./]?[ad][.>]?|na[nt]|null|nil|none|missing|unknown|\\n|#[\w/]+[!?]?",
    "date": r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d"
    rf"|\d\d\.\d\d\.\d\d|\d\d?[- ]?{_MONTH}[- ]?\d\d(\d\d)?|{_MONTH}[- ](\d\d?,? )?\d{{4}}"
    rf"|(19|20)\d\d(-0[1-9]|-1[012]|[- ]{_MONTH}))([ T]\d\d?:\d\d.*)?",
    "duration": r"(\d+ days?,? )?\d+:\d\d:\d\d(\.\d+)?",
}
_KINDS = re.compile("|".join(f"(?P<{k}>{pattern})" for k, pattern in _PATTERNS.items()), re.I)


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    # Pairs of digits before the last three are the Indian grouping.
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    digits = rf"(?:{grouped}|\d+)(?:[{decimal}]\d+|\.)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(?:(?:{digits})(?:e[+-]?\d+)?|inf(?:inity)?)", re.IGNORECASE)


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def cell_text(cell: object) -> str:
    """One spelling of a cell's spaces, accents and wide letters. A workbook's 2020.0 is 2020."""
    text = f"{cell:.0f}" if isinstance(cell, float) and cell.is_integer() else str(cell)
    if not text.isascii():  # superscripts are spared, or 10² would become 102
        text = re.sub("[\uff01-\uff5e]", lambda wide: chr(ord(wide[0]) - 0xFEE0), text)
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(2**16)
def readings(text: str) -> dict[str, float]:
    """The value under each decimal mark that makes `text` a number."""
    divisor = 100 if text.endswith("%") else 1
    text = UNIT.sub("", text, count=1).translate(str.maketrans("−–’", "--'")).strip(" '")
    text = re.sub(r"^\((.+)\)$|^([^-]+)-$|^- ", r"-\1\2", text)  # accountants' negatives
    marks = [mark for mark, number in _NUMBER.items() if len(text) < 400 and number.fullmatch(text)]
    return {mark: float(text.translate(_TO_PYTHON[mark])) / divisor for mark in marks}


def cell_kind(text: str) -> str:
    """One of "gap", "date", "duration", "number" and "label"."""
    found = _KINDS.fullmatch(text)
    return str(found.lastgroup) if found else "number" if readings(text) else "label"


def needed_marks(texts: Iterable[str]) -> dict[str, str]:
    """For each decimal mark, a text that is a number under that mark alone."""
    return {next(iter(found)): text for text in texts if len(found := readings(text)) == 1}
