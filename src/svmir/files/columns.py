"""A column as numbers, dates, durations or labels: whichever most of its cells are."""

import re
from typing import Any

import numpy as np
import pandas as pd

from svmir.files.options import ReadOptions
from svmir.files.values import MISSING, UNIT, cell_kind, cell_text, needed_marks, readings
from svmir.wording import quoted

_DAY_AND_MONTH = re.compile(r"^(\d\d?)([-/.])(\d\d?)[-/.]")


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


def _usual_kind(cells: pd.Series) -> str:
    sample = [*map(cell_text, cells.dropna().iloc[:: 1 + len(cells) // 500])]
    if len({*sample}) <= min(12, len(sample) / 2):  # "5 mg" and "10 mg" are levels of a factor
        sample = ["level" if re.fullmatch(r"[\d.]+ ?[a-z]+", text) else text for text in sample]
    return max(("label", "number", "date", "duration"), key=[*map(cell_kind, sample)].count)


class _Column:
    def __init__(self, cells: Any, kind: str | None, mark: str | None, given: ReadOptions) -> None:
        as_spelt = kind == "label" or (kind is None and cells.dtype == "category")
        kind = "label" if as_spelt else kind or _usual_kind(cells)
        # pandas converts the plain numbers of a long column, and the first thousand speak for them.
        plain = cells.iloc[1000 : None if (kind, mark) == ("number", ".") else 0]
        plain = pd.to_numeric(plain, errors="coerce").dropna()
        self.codes, distinct = pd.factorize(cells.mask(cells.index.isin(plain.index)))
        self.lines, self.faults = cells.index, list[str]()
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
        self.values, self.odd = pd.Series(values[self.codes], cells.index), odd[self.codes]
        self.values.update(plain.astype(float))
        fault = f"{{}} among {kind}s. Correct or empty it, or give --exclude or --categorical"
        self._fault(fault, odd.any() and [self.texts[odd.argmax()]])

    def _fault(self, sentence: str, cells: Any) -> None:
        """If there are `cells` to blame, tell their lines in the {} of `sentence`."""
        found = [(self.lines[self.codes == self.texts.index(c)][0], c) for c in (cells or [])[:2]]
        places = [f"line {line} has {quoted(cell)}" for line, cell in found]
        self.faults += [sentence.format(*places)] if places else []

    def _labels(self, as_spelt: bool) -> Any:
        """Paris and PARIS are probably one label, but the genotypes AA and Aa are two."""
        labels = pd.Series([t.title() if t.lower() in ("true", "false") else t for t in self.texts])
        labels = labels.mask(labels.isin([""] if as_spelt else MISSING))
        keys = labels.dropna().drop_duplicates().str.casefold().str.rstrip(".")
        if not as_spelt and len(again := keys[keys.duplicated()]):
            pair = [self.texts[at] for at in keys.index[keys == again.iloc[0]]]
            self._fault("{} and {}. Spell them alike, or give --categorical if they differ", pair)
        return pd.Categorical(labels)

    def _numbers(self, texts: list[str], mark: str | None, forced: str | None) -> Any:
        """The file's decimal `mark`, unless it is `forced`, settles what the column leaves open."""
        units = {m[0].strip() if (m := UNIT.search(t)) else "": t for t in texts if t.strip("0")}
        if units.keys() & set("$€£¥₹₩₽"):
            units.pop("", None)  # accountants mark only the first amount
        self._fault("{} but {}. Use one unit", len(units) > 1 and [*units.values()])
        needs = needed_marks(texts)
        mark = forced or next(iter(needs), mark)
        others = [text for needed, text in needs.items() if needed != mark]
        self._fault("{}, unlike the other numbers. Use one decimal mark", others)
        unclear = not mark and [text for text in texts if len({*readings(text).values()}) > 1]
        self._fault("{}, whose mark may be decimal or group thousands. Give --decimal", unclear)
        return np.array([readings(text).get(mark or ".", np.nan) for text in texts])

    def _dates(self, texts: list[str], order: str | None) -> Any:
        found = [match for match in map(_DAY_AND_MONTH.match, texts) if match]
        telling = (m for m in found if max(int(m[1]), int(m[3])) > 12 or m[2] == ".")
        needs = {"mdy" if int(m[3]) > 12 else "dmy": m.string for m in telling}
        order = order or next(iter(needs), None)
        others = [text for needed, text in needs.items() if needed != order]
        self._fault("{}, unlike the other dates. Use one order of day and month", others)
        unclear = not order and [m.string for m in found if int(m[1]) != int(m[3])]
        self._fault("{}, which may begin with the day or the month. Give --date-order", unclear)
        swap = r"\3/\1/" if order == "dmy" else r"\1/\3/"
        plain = [re.sub("[年月]", "/", _DAY_AND_MONTH.sub(swap, t)).rstrip("日") for t in texts]
        return pd.to_datetime(plain, "coerce", utc=True, format="mixed").tz_localize(None).array
