"""What cells hold: numbers, dates, durations, labels or gaps. A column is what most of it is."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from svmir.files.options import ReadOptions
from svmir.wording import quoted

MISSING = ("", "NA", "N/A", "n/a", "NaN", "nan", "#N/A", "NULL", "null", "<NA>", "?", ".")
_CURRENCY = r"(?:US|[ACR])?[$€£¥₹₩₽]|\b(?:USD|EUR|GBP|CHF|JPY)\b"
_MEASURE = r" [^\W\d]{1,8}(/\w+)?| ?[kmc]?[gm][23²³]?|lbs?| ?°[CF]?"
_UNIT = re.compile(rf"{_CURRENCY}|%$|(?<=\d)({_MEASURE})$")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_PATTERNS = {
    # Among labels these may be classes ("none"), so they are gaps only in other columns.
    "gap": r"[-–—.?*]*|<?n[./]?[ad][.>]?|na[nt]|null|nil|none|missing|unknown|\\n|#[\w/]+[!?]?",
    "date": r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d"
    rf"|\d\d\.\d\d\.\d\d|\d\d?[- ]?{_MONTH}[- ]?\d\d(\d\d)?|{_MONTH}[- ](\d\d?,? )?\d{{4}}"
    rf"|(19|20)\d\d(-0[1-9]|-1[012]|[- ]{_MONTH}))([ T]\d\d?:\d\d.*)?",
    "duration": r"(\d+ days?,? )?\d+:\d\d:\d\d(\.\d+)?",
}
_DAY_AND_MONTH = re.compile(r"^(\d\d?)([-/.])(\d\d?)[-/.]")
_TIME = re.compile(r"[ T](?=\d\d?:\d\d)", re.I)
_KINDS = re.compile("|".join(f"(?P<{k}>{pattern})" for k, pattern in _PATTERNS.items()), re.I)


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    # Pairs of digits before the last three are the Indian grouping.
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    digits = rf"(?:{grouped}|\d+)(?:[{decimal}]\d+|\.)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(?:(?:{digits})(?:e[+-]?\d+)?|inf(?:inity)?)", re.IGNORECASE)


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_PLAIN_SIGNS = str.maketrans("−–’", "--'")
_ACCOUNTANTS_NEGATIVE = re.compile(r"\((.+)\)$|([^-]+)-$|- (.*)")
_TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def cell_text(cell: object) -> str:
    """One spelling of a cell's spaces, accents and wide letters. A workbook's 2020.0 is 2020."""
    text = f"{cell:.0f}" if isinstance(cell, float) and cell.is_integer() else str(cell)
    if not text.isascii():  # superscripts are spared, or 10² would become 102
        text = re.sub("[\uff01-\uff5e]", lambda wide: chr(ord(wide[0]) - 0xFEE0), text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


@lru_cache(2**16)
def readings(text: str) -> dict[str, float]:
    """The value under each decimal mark that makes `text` a number."""
    divisor = 100 if text.endswith("%") else 1
    text = _UNIT.sub("", text, count=1).translate(_PLAIN_SIGNS).strip(" '")
    if negative := _ACCOUNTANTS_NEGATIVE.match(text):
        text = "-" + "".join(negative.groups(""))
    marks = [mark for mark, number in _NUMBER.items() if len(text) < 400 and number.fullmatch(text)]
    return {mark: float(text.translate(_TO_PYTHON[mark])) / divisor for mark in marks}


def cell_kind(text: str) -> str:
    """One of "gap", "date", "duration", "number" and "label"."""
    found = _KINDS.fullmatch(text)
    return str(found.lastgroup) if found else "number" if readings(text) else "label"


def needed_marks(texts: list[str], read: Iterable[dict[str, float]]) -> dict[str, str]:
    """For each decimal mark, a text whose `readings` make it a number under that mark alone."""
    return {next(iter(one)): text for text, one in zip(texts, read, strict=True) if len(one) == 1}


def read_columns(
    body: pd.DataFrame, kinds: dict[str, str], mark: str | None, given: ReadOptions
) -> tuple[pd.DataFrame, dict[str, str], np.ndarray]:
    """The values, each column's fault, and how many cells of each row are of the wrong kind."""
    stored = [name for name, dtype in body.dtypes.items() if dtype.kind in "fiu"]
    ready = [name for name in stored if kinds.get(name, "number") == "number"]
    # One block for all the numbers keeps a table of thousands of columns quick.
    numbers = pd.DataFrame(body.reindex(columns=ready).to_numpy(float), body.index, ready)
    rest = {n: _Column(body[n], kinds.get(n), mark, given) for n in body.columns.difference(ready)}
    others = pd.DataFrame({name: column.values for name, column in rest.items()}, body.index)
    faults = {name: f"{column.faults[0]}." for name, column in rest.items() if column.faults}
    odd = sum((column.odd for column in rest.values()), np.zeros(len(body), int))
    return pd.concat([numbers, others], axis=1)[body.columns], faults, odd


def _usual_kind(column: pd.Series) -> str:
    sample = [*map(cell_text, column.dropna().iloc[:: 1 + len(column) // 500])]
    if len({*sample}) <= min(12, len(sample) / 2):  # "5 mg" and "10 mg" are levels of a factor
        sample = ["level" if re.fullmatch(r"[\d.]+ ?[a-z]+", text) else text for text in sample]
    return max(("label", "number", "date", "duration"), key=[*map(cell_kind, sample)].count)


def _folded(label: str) -> str:
    return label.casefold().rstrip(".")


class _Column:
    def __init__(self, column: Any, kind: str | None, mark: str | None, given: ReadOptions) -> None:
        as_spelt = kind == "label" or (kind is None and column.dtype == "category")
        plain = np.full(len(column), np.nan)
        kind = "label" if as_spelt else kind or _usual_kind(column)
        # pandas converts the plain numbers of a long column, and the first thousand speak for them.
        if (kind, mark) == ("number", "."):
            plain[1000:] = pd.to_numeric(np.asarray(column, object)[1000:], errors="coerce")
            column = column.where(np.isnan(plain))
        self.codes, distinct = pd.factorize(column)
        self.lines, self.faults = column.index, list[str]()
        self.texts = [*map(cell_text, distinct.tolist()), ""]  # the last is for code -1
        kinds = np.array(["gap"] if kind == "label" else [*map(cell_kind, self.texts)])
        valid = np.where(kinds == kind, np.array(self.texts, object), "").tolist()
        values = {
            "label": lambda: self._labels(as_spelt),
            "number": lambda: self._numbers(valid, mark, given.decimal),
            "date": lambda: self._dates(valid, given.date_order),
            "duration": lambda: pd.to_timedelta(valid, errors="coerce").array,
        }[kind]()
        odd = pd.isna(values) & (kinds != "gap")
        values, self.odd = values[self.codes], odd[self.codes]
        self.values = np.fmin(values, plain) if kind == "number" else values
        fault = f"{{}} among {kind}s. Correct or empty it, or give --exclude or --categorical"
        self._fault(fault, odd.any() and [self.texts[odd.argmax()]])

    def _fault(self, sentence: str, cells: Any) -> None:
        """If there are `cells` to blame, tell their lines in the {} of `sentence`."""
        found = [(self.lines[self.codes == self.texts.index(c)][0], c) for c in (cells or [])[:2]]
        places = [f"line {line} has {quoted(cell)}" for line, cell in found]
        self.faults += [sentence.format(*places)] if places else []

    def _labels(self, as_spelt: bool) -> Any:
        """Paris and PARIS are probably one label, but the genotypes AA and Aa are two."""
        gaps = {""} if as_spelt else {*MISSING}
        labels = [t.title() if t.lower() in ("true", "false") else t for t in self.texts]
        found = pd.Categorical(np.array([None if t in gaps else t for t in labels], object))
        if not as_spelt and len({*map(_folded, found.categories.tolist())}) < len(found.categories):
            kept = {t: text for t, text in zip(labels, self.texts, strict=True) if t not in gaps}
            first = {_folded(label): text for label, text in reversed(kept.items())}
            pairs = ([first[_folded(label)], text] for label, text in kept.items())
            pair = next(pair for pair in pairs if pair[0] != pair[1])
            self._fault("{} and {}. Spell them alike, or give --categorical if they differ", pair)
        return found

    def _numbers(self, texts: list[str], mark: str | None, forced: str | None) -> Any:
        """The file's decimal `mark`, unless it is `forced`, settles what the column leaves open."""
        units = {m[0].strip() if (m := _UNIT.search(t)) else "": t for t in texts if t.strip("0")}
        if units.keys() & set("$€£¥₹₩₽"):
            units.pop("", None)  # accountants mark only the first amount
        self._fault("{} but {}. Use one unit", len(units) > 1 and [*units.values()])
        needs = needed_marks(texts, read := [*map(readings, texts)])
        mark = forced or next(iter(needs), mark)
        others = [text for needed, text in needs.items() if needed != mark]
        self._fault("{}, unlike the other numbers. Use one decimal mark", others)
        unclear = not mark and [
            t for t, r in zip(texts, read, strict=True) if len({*r.values()}) > 1
        ]
        self._fault("{}, whose mark may be decimal or group thousands. Give --decimal", unclear)
        return np.array([each.get(mark or ".", np.nan) for each in read])

    def _dates(self, texts: list[str], order: str | None) -> Any:
        """Days and times of day are read apart, as there are far fewer of either than of both."""
        parts = np.array([[*_TIME.split(text, 1), "0:00"][:2] for text in texts], object)
        (by_day, days), (by_time, times) = map(pd.factorize, parts.T)
        text_of = dict(zip(parts[::-1, 0], texts[::-1], strict=True))
        found = [match for match in map(_DAY_AND_MONTH.match, days) if match]
        telling = (m for m in found if max(int(m[1]), int(m[3])) > 12 or m[2] == ".")
        needs = {"mdy" if int(m[3]) > 12 else "dmy": text_of[m.string] for m in telling}
        order = order or next(iter(needs), None)
        others = [text for needed, text in needs.items() if needed != order]
        self._fault("{}, unlike the other dates. Use one order of day and month", others)
        unclear = not order and [text_of[m.string] for m in found if int(m[1]) != int(m[3])]
        self._fault("{}, which may begin with the day or the month. Give --date-order", unclear)
        swap = r"\3/\1/" if order == "dmy" else r"\1/\3/"
        plain = [re.sub("[年月]", "/", _DAY_AND_MONTH.sub(swap, day)).rstrip("日") for day in days]
        hours = _moments([f"1970-01-01 {time}" for time in times]) - pd.Timestamp("1970-01-01")
        return (_moments(plain)[by_day] + hours[by_time]).array


def _moments(texts: list[str]) -> pd.DatetimeIndex:
    return pd.to_datetime(texts, "coerce", utc=True, format="mixed").tz_localize(None).as_unit("us")
