"""Smooth, bounded stand-ins for the responses, for tests and for choosing shrinkage."""

import numpy as np

from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.numeric.arrays import Floats

_MOST_CLASS_COLUMNS = 16


def smooth_targets(sample: Sample, waves: int = 3) -> Floats:
    """Centred columns, whose variances add up to 1 for each response.

    Numbers become cos(kπu) / k of their ranks u, so that a trend counts most and a bend next, as
    in a test of Cramér and von Mises. Unordered classes become their indicators.
    """
    shares = np.ones(len(sample.X)) if sample.weights is None else sample.weights
    return np.hstack([_columns(each, shares / shares.sum(), waves) for each in sample.responses])


def _columns(response: Response, weights: Floats, waves: int) -> Floats:
    codes = np.unique(response.values, return_inverse=True)[1]
    shares = np.bincount(codes, weights)
    if not response.unordered or len(shares) == 2:
        ranks = shares.cumsum() - shares / 2
        k = np.arange(1, min(waves + 1, len(shares)))
        table = np.cos(np.pi * ranks[:, None] * k) / k
    elif len(shares) <= _MOST_CLASS_COLUMNS:
        table = np.diag(shares**-0.5)
    else:
        table = np.random.default_rng(0).normal(size=(len(shares), _MOST_CLASS_COLUMNS))
    table -= shares @ table
    return (table / (np.sqrt(np.sum(shares @ table**2)) or 1.0))[codes]
