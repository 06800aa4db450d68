"""From what a caller passes to the parts of a `Sample`: weights, given columns and wild cells."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_array
lazy import pandas as pd

from svmir.core.response import columns_of, complete_column
from svmir.core.sample import Sample
from svmir.core.set_aside import SetAside
from svmir.core.wild_cells import find_wild_cells
from svmir.numeric.arrays import Floats, Indices
from svmir.wording import listed, quoted

# Past this share of the rows, leaving out those with a wild cell would cost too much.
_MOST_OMITTED = 0.2

# For each given column its labels, or None if it holds numbers.
Levels = dict[int, NDArray[Any] | None]


def row_counts(sample_weight: ArrayLike, n: int) -> Floats:
    """Validate row weights, and scale them to the number of rows that each stands for.

    Whole numbers are counts as they are. Other weights are relative, and are scaled to add up to
    Kish's effective number of rows, (Σw)² / Σw².
    """
    weights = np.full(n, sample_weight) if np.isscalar(sample_weight) else sample_weight
    weights = check_array(weights, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.shape != (n,):
        raise ValueError(f"sample_weight must have shape ({n},), as X has, not {weights.shape}.")
    if weights.min() < 0:
        raise ValueError(f"sample_weight must not be negative, but row {weights.argmin()} is.")
    if not weights.any():
        raise ValueError("Every sample_weight is zero. At least three rows need a positive one.")
    if weights.max() < 2**53 and (weights == weights.round()).all():
        return weights
    weights = weights / weights.max()
    return weights * (weights.sum() / (weights @ weights))


def given_levels(X: Any, given: Any) -> Levels:
    """Find the columns that `given` names, and the labels of those that are not numbers."""
    columns, names = columns_of(X), list(getattr(X, "columns", []))
    levels: Levels = {}
    for key in [given] if isinstance(given, str) or not np.iterable(given) else given:
        if isinstance(key, str) and key not in names:
            has = f"has the columns {listed(names)}" if names else "has no names: give positions"
            raise ValueError(f"given names the column {quoted(key)}, but X {has}.")
        place = names.index(key) if isinstance(key, str) else int(key)
        if not -len(columns) <= place < len(columns):
            raise ValueError(f"given holds position {place}, but X has {len(columns)} columns.")
        column = columns[place]
        values = complete_column(column, f"The given column {quoted(key)}")
        are_numbers = values.dtype.kind in "fiu" and not hasattr(column.dtype, "categories")
        levels[place % len(columns)] = None if are_numbers else np.unique(values)
    if len(levels) == len(columns):
        raise ValueError("given names every column of X, which leaves none to reduce.")
    return dict(sorted(levels.items()))


def with_codes(X: Any, levels: Levels) -> Any:
    """X with each label replaced by its position in `levels`, or by −1 if it is new."""
    labelled = {place: labels for place, labels in levels.items() if labels is not None}
    columns = columns_of(X) if labelled else []
    if not labelled or max(labelled) >= len(columns):
        return X
    for place, labels in labelled.items():
        text = np.asarray(columns[place], dtype=object).astype(str)
        columns[place] = pd.Index(labels.astype(str)).get_indexer(pd.Index(text))
    table = pd.DataFrame({place: np.asarray(column) for place, column in enumerate(columns)})
    return table.set_axis(list(X.columns), axis=1) if hasattr(X, "columns") else table.to_numpy()


def refuse_text(X: Any) -> None:
    """Name the first column of a data frame that holds labels."""
    if not hasattr(X, "head") or not hasattr(X, "columns") or not len(X):
        return
    for name, cell in zip(X.columns, np.asarray(X.head(1), dtype=object)[0], strict=True):
        if isinstance(cell, str) and not _is_number(cell):
            raise ValueError(
                f"The column {quoted(name)} holds text, such as {quoted(cell)}. Make dummies of "
                "it with pandas.get_dummies, or use SDRRegressor or SDRClassifier, which do so."
            )


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def without_wild_cells(sample: Sample) -> tuple[Sample, list[SetAside]]:
    """Leave out the rows that hold a wild cell or, if they are many, put medians in those cells."""
    rows, columns = find_wild_cells(sample.X, sample.weights)
    if len(sample.given):
        free = ~np.isin(columns, sample.given)
        rows, columns = rows[free], columns[free]
    if not len(rows):
        return sample, []
    origins = rows if sample.origins is None else sample.origins[rows]
    rest = sample.take(np.delete(np.arange(len(sample.X)), rows))
    if rest.size >= (1 - _MOST_OMITTED) * sample.size and _keeps_responses(rest, sample):
        reason = "far outside the rest of the column, left out with the whole row"
        return rest, [SetAside(reason, origins, columns)]
    X = sample.X.copy()
    for j in np.unique(columns):
        X[rows[columns == j], j] = _median(X[:, j], sample.weights)
    reason = "far outside the rest of the column, replaced by its median"
    return replace(sample, X=X), [SetAside(reason, origins, columns)]


def without_wild_responses(sample: Sample) -> tuple[Sample, list[SetAside]]:
    """Leave out the rows whose numeric response is wild."""
    if sample.response.classes is not None:
        return sample, []
    rows, _ = find_wild_cells(sample.response.values[:, None], sample.weights)
    if not len(rows):
        return sample, []
    origins = rows if sample.origins is None else sample.origins[rows]
    rest = sample.take(np.delete(np.arange(len(sample.X)), rows))
    return rest, [SetAside("with a response far outside the rest", origins)]


def _keeps_responses(rest: Sample, sample: Sample) -> bool:
    """Whether every response still varies, and every class and group still has a row."""
    return rest.groups.max() == sample.groups.max() and all(
        np.ptp(each.values) > 0
        if each.classes is None
        else len(np.unique(each.values)) == len(each.classes)
        for each in rest.responses
    )


def _median(column: Floats, weights: Floats | None) -> float:
    return float(np.quantile(column, 0.5, weights=weights, method="inverted_cdf"))


def spread_over_rows(values: NDArray[Any], origins: Indices | None, n: int) -> NDArray[Any]:
    """A value for each of the caller's n rows: 0 or False for those that were left out."""
    if origins is None:
        return values
    spread = np.zeros((n, *values.shape[1:]), dtype=values.dtype)
    spread[origins] = values
    return spread
