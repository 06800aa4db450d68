"""The response, read as numbers, as ordered classes or as unordered classes."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd
lazy from sklearn.utils.validation import column_or_1d

from svmir.numeric.arrays import Floats, Indices

KINDS = ("auto", "numeric", "ordered", "classes")
MOST_INTEGER_CLASSES = 30
FEWEST_ROWS_PER_INTEGER_CLASS = 5
# The last value of a count or a rating is at most this share as frequent as the commonest.
_THIN_TAIL = 0.25


@dataclass(frozen=True)
class Response:
    """`values` holds numbers, or positions in `classes` when that is not None.

    With `ordered`, the classes run from low to high, so their positions serve as ranks.
    """

    values: Floats
    classes: NDArray[Any] | None = None
    ordered: bool = False

    @property
    def unordered(self) -> bool:
        """Whether the order of `values` means nothing."""
        return self.classes is not None and not self.ordered

    @property
    def kind(self) -> str:
        """The setting of `response` that reads y in this way."""
        return "numeric" if self.classes is None else "ordered" if self.ordered else "classes"

    def columns(self, ranks: bool = False) -> Floats:
        """y as one column, or an indicator for each class. With `ranks`, ordered ones are one."""
        if self.classes is None or (ranks and self.ordered):
            return self.values[:, None]
        return (self.values[:, None] == np.arange(len(self.classes))).astype(np.float64)

    def take(self, rows: Indices) -> Response:
        return replace(self, values=self.values[rows])


def columns_of(y: Any) -> list[Any]:
    """The columns of a table, each with its own type, or else `y` alone."""
    if hasattr(y, "columns"):
        if hasattr(y, "iloc"):
            return [y.iloc[:, j] for j in range(y.shape[1])]
        return [y[name] for name in y.columns]
    if isinstance(y, list | tuple) and len(y) and np.ndim(y[0]) == 1:
        y = np.asarray(y, dtype=object)
    return list(np.asarray(y).T) if getattr(y, "ndim", 1) == 2 else [y]


def read_response(
    y: Any,
    kind: str = "auto",
    integers_are_numbers: bool = False,
    counts: Floats | None = None,
    rows: Indices | None = None,
) -> Response:
    """Validate `y[rows]`, and decide what it holds. Each row stands for `counts` of them.

    With kind "auto", floats are numbers. Ordered categories (pandas's, a polars Enum, the result
    of `qcut`) are ordered classes. Text, booleans and other categories are unordered classes, and
    so are integers that look like codes: see `_looks_like_codes`. Classes are in the categories'
    own order, or else sorted.
    """
    if kind not in KINDS:
        raise ValueError(f"response must be one of {KINDS}, not {kind!r}.")
    levels, ordered = _categories(y)
    labels = complete_column(y, "y")
    labels = labels if rows is None else labels[rows]
    is_number = labels.dtype.kind in "fiu"
    if kind == "auto" and is_number and levels is None:
        are_codes = not integers_are_numbers and _looks_like_codes(labels, counts)
        kind = "classes" if are_codes else "numeric"
    if kind != "numeric":
        response = _as_classes(labels, levels, kind == "ordered" or (ordered and kind == "auto"))
    elif is_number or labels.dtype.kind == "b":
        response = Response(labels.astype(np.float64, copy=False))
    elif ordered:
        response = Response(_as_classes(labels, levels, ordered).values)
    else:
        raise ValueError("response='numeric' needs a numeric y, but y holds text.")
    if response.values.min() == response.values.max():
        raise ValueError("y is constant (1 class), so no direction of X can say anything of it.")
    return response


def complete_column(column: Any, name: str) -> NDArray[Any]:
    """One column of real numbers or of text, with no gap."""
    labels = np.asarray(column)
    if labels.dtype.kind == "U" and not isinstance(column, np.ndarray):
        # Beside text, a NaN would have become the label "nan".
        labels = np.asarray(column, dtype=object)
    if labels.ndim != 1:
        labels = column_or_1d(labels, warn=True)
    if labels.dtype.kind in "OT":
        if pd.isna(labels).any():
            raise ValueError(
                f"{name} contains NaN or another missing value. Drop or fill those rows."
            )
        labels = np.array(labels.tolist())
        if labels.dtype.kind == "O" and isinstance(labels[0], pd.Interval):
            labels = labels.astype(str)
    if labels.dtype.kind not in "fiubUS":
        raise ValueError(
            f"Unknown label type {labels.dtype}: {name} must hold real numbers or text."
        )
    if labels.dtype.kind == "f" and not np.isfinite(labels).all():
        raise ValueError(f"{name} contains NaN or infinity. Drop or fill those rows.")
    return labels


def _categories(y: Any) -> tuple[list[Any] | None, bool]:
    """The levels that the type of `y` declares, and whether their order is meant."""
    dtype = getattr(y, "dtype", None)
    if hasattr(dtype, "ordered"):
        return complete_column(dtype.categories, "y").tolist(), bool(dtype.ordered)  # type: ignore[union-attr]
    if type(dtype).__name__ == "Enum":
        return dtype.categories.to_list(), True  # type: ignore[union-attr]
    if type(dtype).__name__ == "Categorical":
        # polars leaves the order of its bins, such as "(-inf, 2.5]", in their labels alone.
        labels = y.drop_nulls().unique().cast(str)
        lower = labels.str.extract(r"^[(\[]([^,]+), [^,]+[)\]]$").cast(float, strict=False)
        if not lower.null_count():
            return labels.gather(lower.arg_sort()).to_list(), True
    return None, False


def _looks_like_codes(labels: NDArray[Any], counts: Floats | None) -> bool:
    """Whether integers name classes: few values, with several rows each, and not shaped as counts.

    Counts and ratings have four values or more, and thin out toward an end. With up to ten values
    their frequencies must also rise to one peak and then fall, up to sampling error.
    """
    if labels.dtype.kind == "f":
        return False
    frequencies = np.bincount(np.unique(labels, return_inverse=True)[1], counts)
    size = len(frequencies)
    if size > min(MOST_INTEGER_CLASSES, frequencies.sum() / FEWEST_ROWS_PER_INTEGER_CLASS):
        return False
    if size < 4 or min(frequencies[0], frequencies[-1]) > _THIN_TAIL * frequencies.max():
        return True
    # The root of a Poisson count has standard deviation 1/2.
    roots = np.sqrt(frequencies)
    rim = np.minimum(np.maximum.accumulate(roots), np.maximum.accumulate(roots[::-1])[::-1])
    return size <= 10 and bool((rim - roots).max() > max(1.5, 0.15 * roots.max()))


def _as_classes(labels: NDArray[Any], levels: list[Any] | None, ordered: bool) -> Response:
    classes = np.unique(labels)
    if len(classes) == len(labels) > 2 and not ordered:
        raise ValueError(
            f"Each of the {len(labels)} rows has a class of its own. If y holds numbers stored as "
            "text, convert them."
        )
    codes = classes.searchsorted(labels)
    if levels is not None:
        place = {str(level): number for number, level in enumerate(levels)}
        order = np.argsort([place[str(label)] for label in classes.tolist()])
        classes, codes = classes[order], np.argsort(order)[codes]
    return Response(codes.astype(np.float64), classes, ordered)
