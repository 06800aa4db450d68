"""When a printed number of Chapter 5 agrees with ours: the rule of Chapter 10, over data sets."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reproduction.audit.rows import AGREES, tolerance, verdict
from reproduction.chapter5.design import pair_name
from reproduction.render.tidy import read_tidy

DECIMALS = 3


def read_published(path: Path) -> pd.DataFrame:
    published = read_tidy(path, text=("table",))
    return published.assign(pair=list(map(pair_name, published["i"], published["j"], strict=True)))


def mean_tolerance(sd: Any, our_sets: int, their_sets: int) -> Any:
    """For the gap between two samples' means. Only our spread is known."""
    return tolerance(DECIMALS, sd * np.sqrt(1 / our_sets + 1 / their_sets))


def share_tolerance(ours: Any, theirs: Any, our_sets: int, their_sets: int) -> Any:
    """The same for two shares, whose spread follows from the pooled share."""
    pooled = (ours * our_sets + theirs * their_sets) / (our_sets + their_sets)
    return mean_tolerance(np.sqrt(pooled * (1 - pooled)), our_sets, their_sets)


def agrees_under(printed: dict[str, Any], ours: dict[str, Any], statistic: str = "pi") -> bool:
    """Whether the printed Π̂ agrees with a statistic in a row of summary.csv or noise.csv."""
    sizes = max(ours["data_sets"], 1), printed["data_sets"]
    allowed = mean_tolerance(ours[f"{statistic}_sd"], *sizes)
    return verdict(printed["pi_hat"], ours[f"{statistic}_hat"], allowed) == AGREES
