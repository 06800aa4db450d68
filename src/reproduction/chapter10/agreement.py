"""When a mean or standard deviation agrees with one printed from another simulation."""

from typing import Any

import numpy as np

from reproduction.audit.rows import tolerance
from svmir.numeric.arrays import Floats

PRINTED_REPLICATES = 500
DECIMALS = {"mean": 2, "sd": 3}


def moments(distances: Floats) -> dict[str, Floats]:
    """Each column's mean and standard deviation, with their standard errors."""
    root, mean = np.sqrt(len(distances)), distances.mean(axis=0)
    squares = (distances - mean) ** 2
    sd = np.sqrt(squares.sum(axis=0) / (len(distances) - 1))
    # The delta method, which does not take the distances to be normal.
    sd_se = squares.std(axis=0) / np.maximum(2 * sd * root, 1e-300)
    return {"mean": mean, "sd": sd, "mean_se": sd / root, "sd_se": sd_se}


def allowed_gap(quantity: str, ours: Any, our_share: Any) -> Any:
    """The tolerance, from our `moments` and our replicates as a multiple of the other run's."""
    return tolerance(DECIMALS[quantity], ours[f"{quantity}_se"] * np.sqrt(1 + our_share))
