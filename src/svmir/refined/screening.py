"""Which rows of X lie so far out that the search for directions should go without them."""

import numpy as np
from scipy.special import fdtri

from svmir.covariance.mcd import robust_covariance
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats
from svmir.numeric.blockwise import squared_lengths

_LEVEL = 0.9999


def remoteness(whitening: Whitening) -> Floats:
    """Each row's squared robust distance, over the one that 1 normal row in 10,000 passes.

    Columns in which most rows share a value, such as indicators, take no part: their other values
    are not outliers. All rows get 0 where the robust covariance does not exist.
    """
    X = whitening.centred
    graded = np.array([2 * np.count_nonzero(x == np.median(x)) < len(x) for x in X.T])
    # Two values in exactly equal numbers have their median between them.
    graded &= ((X.min(axis=0) < X) & (X.max(axis=0) > X)).any(axis=0)
    if not graded.any():
        return np.zeros(len(X))
    X = X if graded.all() else X[:, graded]
    try:
        robust = robust_covariance(X)
    except ValueError:
        return np.zeros(len(X))
    kept, p = int(robust.support.sum()), robust.whitener.shape[1]
    cutoff = p * (kept**2 - 1) / (kept * (kept - p)) * fdtri(p, kept - p, _LEVEL)
    return squared_lengths(X, robust.location, robust.whitener) / cutoff
