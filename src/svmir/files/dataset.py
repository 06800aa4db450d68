"""Predictors and a response from a table, with an account of all that is left out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmir.files.header import name_key
from svmir.files.numbers import cell_text
from svmir.files.table import Table
from svmir.wording import counted, lines, listed, printable, quoted

MOST_LEVELS = 50
_ROW_LABELS = ("id", "index", "row", "rownames", "obs", "no", "no.", "#", "case", "unnamed: 0")


@dataclass(frozen=True)
class Dataset:
    """Complete rows, indexed by line of the file.

    Attributes
    ----------
    X : DataFrame of float64
        Finite. A text predictor has become 0/1 columns named "column=level".
    y : Series
        float64, or text for class labels.
    notices : list of str
        Every row and column that was left out or encoded, and why.
    left_out : dict
        The lines of incomplete rows, by the column in which they first lack a value.
    """

    X: pd.DataFrame
    y: pd.Series
    notices: list[str]
    left_out: dict[str, list[int]]


def select(
    table: Table,
    response: str,
    predictors: Sequence[str] | None = None,
    *,
    exclude: Sequence[str] = (),
    categorical: Sequence[str] = (),
    encode_text: bool = True,
) -> Dataset:
    """Take `response` and `predictors` (by default every other usable column) from `table`.

    Names match whatever their case. Text predictors, and the columns in `categorical`, are
    encoded; without `encode_text` they are left out instead. A column that cannot be used is a
    ValueError if it was asked for by name, and otherwise is left out with a notice.
    """
    frame, notices = table.frame.copy(deep=False), list(table.notices)
    response = table.column(response)
    labelled = [table.column(name) for name in categorical]
    for name in labelled:
        frame[name] = frame[name].map(cell_text, na_action="ignore")
    skipped = {response, *map(table.column, exclude)}
    asked = list(dict.fromkeys(map(table.column, predictors or ())))
    if response in asked:
        raise ValueError(f"{quoted(response)} is the response, so it cannot be a predictor too.")

    names, unusable = list[str](), dict[str, list[str]]()
    for name in asked or frame.columns:
        if name in skipped:
            continue
        faulty = name in table.faults and name not in labelled
        reason = "" if faulty else _why_unusable(frame[name], encode_text)
        if not reason and not asked:
            reason = _why_not_by_default(frame[name], table)
        if reason and asked:
            raise ValueError(f"Column {quoted(name)} cannot be a predictor: {reason}.")
        (unusable.setdefault(reason, []) if reason else names).append(name)
    for name in (response, *names):
        if name in table.faults and name not in labelled:
            raise ValueError(table.faults[name])
        if frame[name].dtype.kind != "f" and name not in labelled:
            _check_spellings(frame[name])
    for reason, columns in unusable.items():
        notices.append(f"Left out {counted(len(columns), 'column')} ({listed(columns)}): {reason}.")
    if not names:
        raise ValueError(
            f"{printable(table.path.name)} has no usable predictor. {' '.join(notices)}".strip()
        )

    frame, left_out = _complete_rows(frame[[response, *names]])
    for name, numbers in left_out.items():
        notices.append(
            f"Left out {counted(len(numbers), 'row')} with no finite value for {quoted(name)}: "
            f"{lines(numbers)}."
        )
    if len(frame) < 3:
        raise ValueError(
            f"{printable(table.path.name)} has {counted(len(frame), 'complete row')}, and at "
            f"least 3 are needed. {' '.join(notices)}".strip()
        )
    return Dataset(_encode(frame[names], notices), frame[response], notices, left_out)


def _why_unusable(column: pd.Series, encode_text: bool) -> str:
    if column.dtype.kind == "f":
        return "" if column.count() else "no values"
    levels, count = column.nunique(), column.count()
    if not count:
        return "no values"
    if not encode_text:
        return "text"
    if levels > MOST_LEVELS or levels > max(2, count / 2):
        return (
            f"text with too many different values to encode (over {MOST_LEVELS}, or over half "
            "the rows), like names or dates"
        )
    return ""


def _why_not_by_default(column: pd.Series, table: Table) -> str:
    way_back = "(--predictors can name it)"
    if column.name in table.unnamed:
        return f"no heading {way_back}"
    if column.count() < len(column) / 2:
        return f"over half the values are missing {way_back}"
    values = column.dropna().to_numpy()
    if (values == values[0]).all():
        return "constant"
    named_as_label = name_key(str(column.name)) in _ROW_LABELS
    if named_as_label and values.dtype.kind == "f" and column.is_unique and not any(values % 1):
        return f"row numbers {way_back}"
    return ""


def _check_spellings(labels: pd.Series) -> None:
    """Paris and PARIS are probably one label, but the genotypes AA and Aa are two."""
    commonest: dict[str, str] = {}
    for label in labels.value_counts().index:
        usual = commonest.setdefault(label.casefold().rstrip("."), label)
        if usual != label:
            raise ValueError(
                f"In column {quoted(labels.name)}, line {(labels == label).idxmax()} has "
                f"{quoted(label)} and line {(labels == usual).idxmax()} has {quoted(usual)}. "
                "Spell them alike or, if they differ, name the column with --categorical."
            )


def _complete_rows(frame: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, list[int]]]:
    kept, left_out = np.ones(len(frame), dtype=bool), {}
    for name, column in frame.items():
        values = column.to_numpy()
        lacking = kept & (~np.isfinite(values) if values.dtype.kind == "f" else pd.isna(values))
        if lacking.any():
            left_out[name] = frame.index[lacking].tolist()
            kept &= ~lacking
    return (frame[kept] if left_out else frame), left_out


def _encode(frame: pd.DataFrame, notices: list[str]) -> pd.DataFrame:
    text = [name for name, dtype in frame.dtypes.items() if dtype.kind != "f"]
    for name in text:
        levels = sorted(frame[name].unique())
        notices.append(
            f"Encoded {quoted(name)} as {counted(len(levels) - 1, '0/1 column')} "
            f"({listed(levels[1:])}), against {quoted(levels[0])}."
        )
    return pd.get_dummies(frame, columns=text, prefix_sep="=", drop_first=True, dtype=np.float64)
