"""One of our runs audited against another: two random halves of the replicates."""

import numpy as np
import pandas as pd

from reproduction.chapter10.agreement import DECIMALS, allowed_gap, moments
from svmir.numeric.arrays import Floats

# The errors that the rule is asked to find: added to a mean, and multiplying a standard deviation.
WRONG_MEAN, WRONG_SD = 0.1, 1.5
COLUMNS = ("quantity", "cells", "replicates", "differing", "widest", "found")


def audit_halves(distances: Floats, splits: int, rng: np.random.Generator) -> pd.DataFrame:
    """A row for each split and quantity. `distances` has a column for each printed cell.

    One half plays the print, and is rounded like it. `differing` counts false alarms, `widest` is
    the largest gap over its tolerance, and `found` counts the cells caught once they are wrong.
    """
    size, rows = len(distances) // 2, []
    for _ in range(splits if size > 1 else 0):
        order = rng.permutation(len(distances))
        ours, theirs = moments(distances[order[:size]]), moments(distances[order[-size:]])
        wrong = {"mean": theirs["mean"] + WRONG_MEAN, "sd": theirs["sd"] * WRONG_SD}
        for quantity, decimals in DECIMALS.items():
            printed = np.round([theirs[quantity], wrong[quantity]], decimals)
            gaps, wrong_gaps = abs(printed - ours[quantity]) / allowed_gap(quantity, ours, 1)
            counts = (gaps > 1).sum(), gaps.max(), (wrong_gaps > 1).sum()
            rows.append((quantity, len(gaps), size, *counts))
    return pd.DataFrame(rows, columns=list(COLUMNS))
