"""The columns of a data frame, as numbers, dates, durations or labels."""

import re
from collections import Counter
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
lazy from sklearn.utils import check_array

from svmir.numeric.arrays import Floats
from svmir.wording import listed, quoted

Kind = Literal["number", "label", "date", "duration"]

MOST_LABELS = 50
_DAY = pd.Timedelta(days=1)
_EPOCH = pd.Timestamp("1970-01-01", tz="UTC").as_unit("s")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?")
# By what pandas infers of the values.
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("floating", "integer", "mixed-integer-float", "decimal"), "number"),
    **dict.fromkeys(("boolean", "empty"), "number"),
    **dict.fromkeys(("datetime64", "datetime", "date", "period"), "date"),
    **dict.fromkeys(("timedelta64", "timedelta", "time"), "duration"),
    **dict.fromkeys(("categorical", "interval"), "label"),
}


def is_clean(X: Any) -> bool:
    """Whether X is a matrix of finite floats already."""
    if type(X) is not np.ndarray or X.dtype != np.float64 or X.ndim != 2 or not X.size:
        return False
    return bool(np.isfinite(np.vdot(flat := X.ravel("K"), flat)))


def as_table(X: Any) -> pd.DataFrame:
    """A pandas or polars frame, or an array, as a pandas frame. Floats are not copied."""
    if not hasattr(X, "columns"):
        # In a list of rows, numbers beside text would all become text.
        mixed = isinstance(X, list) and np.asarray(X).dtype.kind == "U"
        rows = np.array(X, dtype=object) if mixed else X
        return pd.DataFrame(check_array(rows, dtype=None, ensure_all_finite=False), copy=False)
    if not isinstance(X, pd.DataFrame):
        X = pd.DataFrame({name: _from_polars(X[name]) for name in X.columns})
    if not X.size:
        raise ValueError(f"X has the shape {X.shape}. It needs at least a row and a column.")
    return X


def _from_polars(column: Any) -> Any:
    if hasattr(column.dtype, "categories") or str(column.dtype).startswith("Categorical"):
        return pd.Categorical(column.to_list())
    return column.to_numpy()


def names_of(table: pd.DataFrame) -> list[str] | None:
    """The columns' names, or None if they are only numbered."""
    if table.columns.dtype.kind in "iu":
        return None
    names = list(map(str, table.columns.tolist()))
    if len(set(names)) < len(names):
        repeated = [name for name, count in Counter(names).items() if count > 1]
        raise ValueError(f"X has several columns called {listed(repeated)}. Rename them.")
    return names


def holds_numbers(table: pd.DataFrame) -> list[bool]:
    return [dtype.kind in "fiub" for dtype in table.dtypes.tolist()]


def kind_of(column: pd.Series, name: str) -> Kind:
    """Text is labels, unless it is ISO dates, or numbers that are too many to be labels."""
    inferred = "categorical" if column.dtype == "category" else infer_dtype(column.dropna())
    if inferred in _KINDS:
        return _KINDS[inferred]
    if inferred == "complex":
        raise ValueError(f"Complex data not supported: column {quoted(name)} holds some.")
    values = as_labels(column, name).categories.to_numpy()
    if all(map(_ISO_DATE.fullmatch, values)):
        return "date"
    if not too_many_labels(len(values), column.count()):
        return "label"
    return "number" if pd.notna(pd.to_numeric(values, errors="coerce")).mean() > 0.5 else "label"


def too_many_labels(labels: int, rows: int) -> bool:
    return labels > min(MOST_LABELS, max(2, rows / 2))


def as_labels(column: pd.Series, name: str) -> pd.Categorical:
    """The column as text, whose categories are those that occur, in sorted or their own order."""
    try:
        found = pd.Categorical(column)
    except TypeError as error:
        raise TypeError(
            f"Column {quoted(name)} cannot be read: each argument must be a string, a date or a "
            f"number ({error})."
        ) from None
    # Code −1, a gap, finds the last entry.
    used, codes = (np.full(len(found.categories) + 1, value) for value in (False, -1))
    used[found.codes] = True
    # A gap turns a column of whole numbers into floats, which must not rename its labels.
    text = [
        str(int(label) if isinstance(label, float) and label.is_integer() else label)
        for label in found.categories[used[:-1]].tolist()
    ]
    codes[:-1][used[:-1]], distinct = pd.factorize(np.array(text, dtype=object))
    return pd.Categorical.from_codes(codes[found.codes], pd.Index(distinct, object), validate=False)


def as_numbers(column: pd.Series, kind: Kind, name: str) -> Floats:
    """Dates as days since 1970 and durations as days. A gap is NaN."""
    values = column.astype(object) if column.dtype == "category" else column
    if values.isna().all():
        return np.full(len(values), np.nan)
    found = _KINDS.get(inferred := infer_dtype(values.dropna()), kind)
    if found != kind:
        raise ValueError(f"Column {quoted(name)} holds {found}s, but was fitted as {kind}s.")
    if kind == "number":
        numbers = pd.to_numeric(values, errors="coerce")
    elif kind == "date":
        moments = values.dt.to_timestamp() if inferred == "period" else values
        numbers = (pd.to_datetime(moments, "coerce", utc=True, format="ISO8601") - _EPOCH) / _DAY
    else:
        spans = values.map(str, na_action="ignore") if inferred == "time" else values
        numbers = pd.to_timedelta(spans, errors="coerce") / _DAY
    if len(unread := values[numbers.isna() & values.notna()]):
        raise ValueError(
            f"Column {quoted(name)} holds {kind}s, but row {unread.index[0]} has "
            f"{quoted(unread.iloc[0])}. Correct it, or make it a missing value."
        )
    return numbers.to_numpy(np.float64, na_value=np.nan)
