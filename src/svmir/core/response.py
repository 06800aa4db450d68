"""The response, read as numbers or as class labels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import column_or_1d

from svmir.numeric.arrays import Floats, Indices

MOST_INTEGER_CLASSES = 30
FEWEST_ROWS_PER_INTEGER_CLASS = 5


@dataclass(frozen=True)
class Response:
    """`values` holds numbers, or positions in `classes` when that is not None."""

    values: Floats
    classes: NDArray[Any] | None = None

    def take(self, rows: Indices) -> "Response":
        return Response(self.values[rows], self.classes)


def read_response(y: Any, kind: str = "auto", integers_are_numbers: bool = False) -> Response:
    """Validate `y`, and decide whether it holds numbers or classes.

    With kind "auto", floats are numbers; text, booleans and pandas categoricals are classes; and
    integers are classes when they take at most 30 values, with 5 rows or more to a value on
    average. Classes are in sorted order, or in the categorical's own.
    """
    if kind not in ("auto", "numeric", "classes"):
        raise ValueError(f"response must be 'auto', 'numeric' or 'classes', not {kind!r}.")
    categories = getattr(getattr(y, "dtype", None), "categories", None)
    labels = _complete_column(y)
    is_number = labels.dtype.kind in "fiu"
    if kind == "numeric" and not is_number and labels.dtype.kind != "b":
        raise ValueError("response='numeric' needs a numeric y, but y holds text.")
    if kind == "auto" and is_number and categories is None:
        kind = "numeric" if integers_are_numbers or not _looks_like_codes(labels) else "classes"
    if kind == "numeric":
        response = Response(labels.astype(np.float64, copy=False))
    else:
        response = _as_classes(labels, categories)
    if response.values.min() == response.values.max():
        raise ValueError("y is constant (1 class), so no direction of X can say anything of it.")
    return response


def _complete_column(y: Any) -> NDArray[Any]:
    labels = np.asarray(y)
    if labels.dtype.kind == "U" and not isinstance(y, np.ndarray):
        # Beside text, a NaN would have become the label "nan".
        labels = np.asarray(y, dtype=object)
    if labels.ndim != 1:
        labels = column_or_1d(labels, warn=True)
    if labels.dtype.kind == "O":
        import pandas as pd

        if pd.isna(labels).any():
            raise ValueError("y contains NaN or another missing value. Drop or fill those rows.")
        labels = np.array(labels.tolist())
    if labels.dtype.kind not in "fiubUS":
        raise ValueError(f"Unknown label type {labels.dtype}: y must hold real numbers or text.")
    if labels.dtype.kind == "f" and not np.isfinite(labels).all():
        raise ValueError("y contains NaN or infinity. Drop or fill those rows.")
    return labels


def _looks_like_codes(labels: NDArray[Any]) -> bool:
    most = min(MOST_INTEGER_CLASSES, len(labels) // FEWEST_ROWS_PER_INTEGER_CLASS)
    return labels.dtype.kind != "f" and len(np.unique(labels)) <= most


def _as_classes(labels: NDArray[Any], categories: Any) -> Response:
    classes, codes = np.unique(labels, return_inverse=True)
    if len(classes) == len(labels) > 2:
        raise ValueError(
            f"Each of the {len(labels)} rows has a class of its own. If y holds numbers stored as "
            "text, convert them."
        )
    if categories is not None:
        order = np.argsort(categories.get_indexer(classes), kind="stable")
        classes, codes = classes[order], np.argsort(order)[codes]
    return Response(codes.astype(np.float64), classes)
