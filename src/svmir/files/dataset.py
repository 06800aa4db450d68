"""Predictors and a response from a table, with an account of all that is left out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmir.files.header import ROW_LABEL
from svmir.files.table import Table
from svmir.wording import counted, lines, listed, printable, quoted

MOST_LEVELS = 50


@dataclass(frozen=True)
class Dataset:
    X: pd.DataFrame  # the complete rows, indexed by line
    y: pd.Series | pd.DataFrame
    notices: list[str]
    left_out: dict[str, list[int]]  # the other lines, by the first column that they lack


def select(
    table: Table,
    response: str | Sequence[str],
    predictors: Sequence[str] | None = None,
    exclude: Sequence[str] = (),
    numbers_only: bool = False,
) -> Dataset:
    """Take `response` and `predictors`, by default every other usable column, from `table`."""
    responses = [*map(table.column, [response] if isinstance(response, str) else response)]
    asked = list(dict.fromkeys(map(table.column, predictors or ())))
    for name in set(responses) & set(asked):
        raise ValueError(f"{quoted(name)} is the response, so it cannot be a predictor too.")
    skipped, unusable = {*responses, *map(table.column, exclude)}, dict[str, list[str]]()
    for name in (name for name in asked or table.headings if name not in skipped):
        values = np.asarray(table.frame[name])
        reason = _why_unusable(values := values[~pd.isna(values)], numbers_only)
        if reason and asked:
            raise ValueError(f"Column {quoted(name)} cannot be a predictor: {reason}.")
        if not (reason or asked) and (why := _why_not_by_default(values, name, table)):
            reason = f"{why} (--predictors can name it)"
        unusable.setdefault(reason, []).append(name)
    names, notices = unusable.pop("", []), list(table.notices)
    for reason, columns in unusable.items():
        notices.append(f"Left out {counted(len(columns), 'column')} ({listed(columns)}): {reason}.")
    frame = table.checked([*responses, *names]).replace([np.inf, -np.inf], np.nan)
    gaps = frame.isna().loc[lambda gaps: gaps.any(axis=1)].idxmax(axis=1)
    left_out = {str(name): found.tolist() for name, found in gaps.groupby(gaps).groups.items()}
    for name, found in left_out.items():
        rows = counted(len(found), "row")
        notices.append(f"Left out {rows} with no finite value for {quoted(name)}: {lines(found)}.")
    frame = frame.drop(index=gaps.index)
    if not names or len(frame) < 3:
        lack = "fewer than 3 complete rows" if names else "no usable predictor"
        raise ValueError(f"{printable(table.path.name)} has {lack}. {' '.join(notices)}".strip())
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.remove_unused_categories()
    y = frame[responses[0] if isinstance(response, str) else responses]
    return Dataset(frame[names], y, notices, left_out)


def _why_unusable(values: np.ndarray, numbers_only: bool) -> str:
    if values.dtype == object and len({*values}) > min(MOST_LEVELS, max(2, len(values) / 2)):
        return f"text with over {MOST_LEVELS} different values, or more than half the rows"
    is_unwanted = numbers_only and values.dtype.kind != "f"
    return "no values" if not len(values) else "not numbers" if is_unwanted else ""


def _why_not_by_default(values: np.ndarray, name: str, table: Table) -> str:
    if not table.headings[name]:
        return "no heading"
    if len(values) < len(table.frame) / 2:
        return "over half the values are missing"
    if (values == values[0]).all() and name not in table.faults:
        return "constant"
    if values.dtype.kind != "f" or np.any(values != values.round()) or len({*values}) < len(values):
        return ""
    # Consecutive numbers count the rows, unless they start like ages or years.
    low, consecutive = values.min(), np.ptp(values) == len(values) - 1 > 8
    counts = consecutive and (low in (0, 1) or 100 <= low < 1500 or low > 2100)
    return "row numbers" if counts or ROW_LABEL.fullmatch(name) else ""
