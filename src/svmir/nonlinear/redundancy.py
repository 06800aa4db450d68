"""Which nonlinear predictors say something of y that the earlier ones do not."""

import numpy as np
from scipy.linalg import orth

from svmir.core.response import Response
from svmir.core.slicing import equal_slices
from svmir.numeric.arrays import Floats

_KNOTS, _SLICES = 8, 10
# What is new in a predictor must account for this share of its variance between the slices.
_NEW_SHARE = 0.25


def new_predictors(scores: Floats, response: Response, n_features: int) -> list[int]:
    """The columns of `scores` to keep, of which the first is always one.

    Every function of a sufficient predictor is related to y too, so it has an eigenvalue of its own
    and a criterion counts it. Here a column is kept only if its slices' means still differ once
    splines and products of the earlier columns are taken out, by more than `n_features` would fit
    by chance.
    """
    slices = equal_slices(response, _SLICES)
    sizes, n = np.bincount(slices), len(slices)
    chance = (np.sqrt(n_features) + np.sqrt(len(sizes))) ** 2 / n

    def between(values: Floats) -> float:
        return float(np.sum(np.bincount(slices, values) ** 2 / sizes)) / n

    kept, splines = [0], [np.ones((n, 1)), _splines(scores[:, 0])]
    basis = orth(np.hstack(splines))
    for k, column in enumerate(scores.T[1:], start=1):
        rest = column - basis @ (basis.T @ column)
        new = between(rest)
        if new > _NEW_SHARE * between(column) and new > chance * rest.var():
            splines += [_splines(column), scores[:, kept] * column[:, None]]
            kept.append(k)
            basis = orth(np.hstack(splines))
    return kept


def _splines(values: Floats) -> Floats:
    """A basis for broken lines, with knots at quantiles."""
    count = min(_KNOTS, len(values) // 20)
    knots = np.quantile(values, np.arange(count + 1) / (count + 1))
    return np.maximum(values[:, None] - knots, 0.0)
