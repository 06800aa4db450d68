"""When a printed number of Chapter 5 agrees with ours: the rule of Chapter 10, over data sets."""

import math
from pathlib import Path
from typing import Any

import pandas as pd

from reproduction.audit.rows import AGREES, verdict
from reproduction.chapter5.design import pair_name
from reproduction.render.tidy import read_tidy

_ROUNDING, _STANDARD_ERRORS = 0.0005, 3


def read_published(path: Path) -> pd.DataFrame:
    published = read_tidy(path, text=("table",))
    return published.assign(pair=list(map(pair_name, published["i"], published["j"])))


def mean_error(sd: float, our_sets: int, their_sets: int) -> float:
    """The standard error of the gap between two samples' means. Only our spread is known."""
    return sd * math.sqrt(1 / our_sets + 1 / their_sets)


def share_error(ours: float, theirs: float, our_sets: int, their_sets: int) -> float:
    """The same for two shares, whose spread follows from the pooled share."""
    pooled = (ours * our_sets + theirs * their_sets) / (our_sets + their_sets)
    return mean_error(math.sqrt(pooled * (1 - pooled)), our_sets, their_sets)


def tolerance(standard_error: float) -> float:
    return _ROUNDING + _STANDARD_ERRORS * standard_error


def agrees_under(printed: dict[str, Any], ours: dict[str, Any], statistic: str = "pi") -> bool:
    """Whether the printed Π̂ agrees with a statistic in a row of summary.csv or noise.csv."""
    error = mean_error(ours[f"{statistic}_sd"], max(ours["data_sets"], 1), printed["data_sets"])
    return verdict(printed["pi_hat"], ours[f"{statistic}_hat"], tolerance(error)) == AGREES
