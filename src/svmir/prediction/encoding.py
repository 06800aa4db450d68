"""A data frame as a matrix of floats, in the same way for the training rows and for new ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from svmir.numeric.arrays import Floats, Indices
from svmir.prediction.columns import (
    MOST_LABELS,
    Kind,
    as_labels,
    as_numbers,
    as_table,
    holds_numbers,
    is_clean,
    kind_of,
    names_of,
    too_many_labels,
)
from svmir.wording import counted, listed, quoted

# Fewer rows than these say too little of a gap, or of one among many labels, to earn a column.
FEWEST_FLAGGED_GAPS, FEWEST_ROWS_PER_COMMON_LABEL = 10, 5


@dataclass(frozen=True)
class Labels:
    """Each of `levels` has a 0/1 column. `baseline` has none; None stands for all other labels."""

    column: int
    levels: list[str]
    baseline: str | None

    def __call__(self, labels: pd.Categorical) -> Floats:
        """A gap or a new label gives a row of NaN."""
        names, unknown = labels.categories.tolist(), {*self.unknown(labels)}
        place = {level: k for k, level in enumerate(self.levels)}
        # The last entry is for code −1, a gap.
        places = np.array([*(place.get(name, -1) for name in names), -1])
        indicators = (places[labels.codes, None] == np.arange(len(self.levels))).astype(np.float64)
        indicators[np.array([*(name in unknown for name in names), True])[labels.codes]] = np.nan
        return indicators

    def unknown(self, labels: pd.Categorical) -> list[str]:
        known = {self.baseline, *self.levels}
        return [] if self.baseline is None else [x for x in labels.categories if x not in known]


@dataclass(frozen=True)
class Encoding:
    """Call it on a table for its numbers, then its labels' 0/1 columns, then its flags of gaps.

    A gap is NaN in the result, and so is a label that the training rows did not have.

    Attributes
    ----------
    columns, kinds : list
        The name and the kind of each column of the table. Numbered columns are x0, x1, …
    named : bool
        Whether the names are the table's own, so that new rows are matched by name.
    flagged : list of int
        The columns that had gaps enough for a 0/1 column that marks them.
    """

    columns: list[str]
    kinds: list[Kind]
    named: bool
    labels: list[Labels]
    flagged: list[int]

    @property
    def names(self) -> list[str]:
        """Of the encoded columns."""
        return [
            *(self.columns[j] for j in self._numeric),
            *(f"{self.columns[x.column]}={level}" for x in self.labels for level in x.levels),
            *(f"{self.columns[j]} is missing" for j in self.flagged),
        ]

    @property
    def sources(self) -> Indices:
        """For each encoded column, the column of the table that it comes from."""
        from_labels = [each.column for each in self.labels for _ in each.levels]
        return np.array([*self._numeric, *from_labels, *self.flagged], dtype=np.intp)

    @property
    def _numeric(self) -> list[int]:
        return [j for j, kind in enumerate(self.kinds) if kind != "label"]

    @property
    def changes_nothing(self) -> bool:
        return set(self.kinds) == {"number"} and not self.flagged

    def __call__(self, X: Any, user: str = "the model") -> Floats:
        if is_clean(X) and X.shape[1] == len(self.columns) and self.changes_nothing:
            return X
        table = self.arrange(as_table(X), user)
        parts = [
            self._numbers(table),
            *(each(self._labels(table, each)) for each in self.labels),
            *(table.iloc[:, [j]].isna().to_numpy(np.float64) for j in self.flagged),
        ]
        return np.hstack(parts) if len(parts) > 1 else parts[0]

    def arrange(self, table: pd.DataFrame, user: str = "the model") -> pd.DataFrame:
        """The table's columns in the fitted order: by name if both have names."""
        names = names_of(table) if self.named else None
        if names is None or names == self.columns:
            if table.shape[1] != len(self.columns):
                raise ValueError(
                    f"X has {table.shape[1]} features, but {user} is expecting "
                    f"{len(self.columns)} features as input."
                )
            return table
        places = pd.Index(names).get_indexer(self.columns)
        if absent := [self.columns[j] for j in np.flatnonzero(places < 0)]:
            raise ValueError(f"X lacks {counted(len(absent), 'fitted column')}: {listed(absent)}.")
        return table.iloc[:, places]

    def _numbers(self, table: pd.DataFrame) -> Floats:
        wanted, plain = self._numeric, holds_numbers(table)
        others = [j for j in wanted if not plain[j] or self.kinds[j] != "number"]
        table = table.copy(deep=False)
        for j in others:
            table.isetitem(j, as_numbers(table.iloc[:, j], self.kinds[j], self.columns[j]))
        part = table if len(wanted) == table.shape[1] else table.iloc[:, wanted]
        numbers = part.to_numpy(np.float64)
        if (infinite := np.isinf(numbers)).any():
            row, place = np.argwhere(infinite)[0]
            raise ValueError(
                f"Column {quoted(self.columns[wanted[place]])} holds infinity in row "
                f"{table.index[row]}. Correct it, or make it a missing value."
            )
        return numbers

    def _labels(self, table: pd.DataFrame, labels: Labels) -> pd.Categorical:
        return as_labels(table.iloc[:, labels.column], self.columns[labels.column])

    def new_labels(self, table: pd.DataFrame) -> dict[int, list[str]]:
        """By column, the labels of `table` that the training rows did not have."""
        table = self.arrange(table)
        found = {each.column: each.unknown(self._labels(table, each)) for each in self.labels}
        return {column: labels for column, labels in found.items() if labels}

    def notices(self) -> list[str]:
        """A sentence for each column that is not used just as it came."""
        units = {"date": "days since 1 January 1970", "duration": "days"}
        return [
            *(
                f"Read {quoted(name)} as {units[kind]}."
                for name, kind in zip(self.columns, self.kinds, strict=True)
                if kind in units
            ),
            *(_how_encoded(self.columns[each.column], each) for each in self.labels),
            *(
                f"Added a 0/1 column for the gaps in {quoted(self.columns[j])}."
                for j in self.flagged
            ),
        ]


def learn_encoding(X: Any) -> Encoding:
    if is_clean(X):
        return Encoding(_numbered(X.shape[1]), ["number"] * X.shape[1], False, [], [])
    table = as_table(X)
    names = names_of(table)
    columns = names or _numbered(table.shape[1])
    kinds: list[Kind] = [
        "number" if plain else kind_of(table.iloc[:, j], columns[j])
        for j, plain in enumerate(holds_numbers(table))
    ]
    labels = [
        _learn_labels(j, as_labels(table.iloc[:, j], columns[j]))
        for j, kind in enumerate(kinds)
        if kind == "label"
    ]
    gaps = table.isna().to_numpy().sum(axis=0)
    flagged = np.flatnonzero(np.minimum(gaps, len(table) - gaps) >= FEWEST_FLAGGED_GAPS)
    encoding = Encoding(columns, kinds, names is not None, labels, flagged.tolist())
    if not len(encoding.sources):
        raise ValueError(f"X has no usable column. {' '.join(encoding.notices())}")
    return encoding


def _numbered(count: int) -> list[str]:
    return [f"x{j}" for j in range(count)]


def _learn_labels(column: int, labels: pd.Categorical) -> Labels:
    levels, counts = labels.categories, np.bincount(labels.codes[labels.codes >= 0])
    if len(levels) and not too_many_labels(len(levels), int(counts.sum())):
        return Labels(column, levels[1:].tolist(), levels[0])
    common = np.argsort(-counts, kind="stable")[: MOST_LABELS - 1]
    common = np.sort(common[counts[common] >= FEWEST_ROWS_PER_COMMON_LABEL])
    return Labels(column, levels[common].tolist(), None)


def _how_encoded(name: str, labels: Labels) -> str:
    if not labels.levels:
        cause = "nearly every row has a label of its own"
        return f"Left out {quoted(name)}: {cause if labels.baseline is None else 'constant'}."
    against = "all its rarer labels" if labels.baseline is None else quoted(labels.baseline)
    columns = "0/1 columns" if labels.levels[1:] else "a 0/1 column"
    return f"Encoded {quoted(name)} as {columns} for {listed(labels.levels)}, against {against}."
