"""A test that two sets of columns do not covary, once the controls are taken out of both."""

import numpy as np
from scipy.special import chdtrc, fdtrc

from svmir.inference.controls import Controls
from svmir.inference.taming import leading_basis
from svmir.numeric.arrays import Floats

# A feature that rests on fewer rows than this cannot estimate its own variance.
_FEWEST_EFFECTIVE_ROWS = 10
_FEWEST_FREE_ROWS, _MANY_TERMS = 4, 15


def products(left: Floats, right: Floats) -> Floats:
    """Every column of `left` times every column of `right`."""
    return (left[:, :, None] * right[:, None, :]).reshape(len(left), -1)


def covariance_test(
    controls: Controls, features: Floats, errors: Floats, charged: int = 0
) -> float:
    """The p-value, or NaN if nothing is left to test. It pays for at least `charged` features.

    The rows' own variances allow for unequal noise, but make a rare label that happens to hold no
    case of a rare class look noiseless. The pooled variance errs the other way round. So both must
    reject.
    """
    features, errors = (leading_basis(controls.left_of(each)) for each in (features, errors))
    count, free = features.shape[1], len(errors) - controls.basis.shape[1] - features.shape[1]
    if not count * errors.shape[1] or free < _FEWEST_FREE_ROWS:
        return np.nan
    slopes = features.T @ errors
    # Variances taken under the hypothesis are safe, but cap the statistic near n / 3. The more rows
    # a feature rests on, the more of its fitted effect is taken out of them.
    rows = 1 / np.max((features**4).sum(axis=0))
    trust = max(1 - _FEWEST_EFFECTIVE_ROWS * count / rows, 0.0)
    noise = errors - trust * features @ slopes
    leverages = (controls.basis**2).sum(axis=1) + trust * (features**2).sum(axis=1)
    terms = products(features, noise) / np.sqrt((1 - leverages).clip(0.05))[:, None]
    df = max(count, charged) * errors.shape[1]
    pooled = fdtrc(df, free, _squared_length(slopes, noise.T @ noise / free) / df)
    if not trust and slopes.size > _MANY_TERMS:
        return float(max(pooled, _by_pairs(slopes, terms)))
    # `rows` is Bell and McCaffrey's (2002) count of the degrees of freedom in the rows' variances.
    row_df = min(rows / max(trust, 1e-3) ** 2, free)
    by_row = fdtrc(df, row_df, _squared_length(slopes.reshape(1, -1), terms.T @ terms) / df)
    return float(max(pooled, by_row))


def _by_pairs(slopes: Floats, terms: Floats) -> float:
    """Whether the terms of different rows agree, as in Chen and Qin (2010).

    It needs no inverse of their covariance, which many labels of a few rows each cannot supply.
    """
    lengths, squares = (terms**2).sum(axis=1), np.sum((terms.T @ terms) ** 2)
    variance = squares - lengths @ lengths
    if variance <= 1e-9 * squares:
        return 1.0
    df = lengths.sum() ** 2 / squares
    return chdtrc(df, max(df + (np.sum(slopes**2) - lengths.sum()) * np.sqrt(df / variance), 0))


def _squared_length(rows: Floats, covariance: Floats) -> float:
    return float(np.sum(rows @ np.linalg.pinv(covariance, 1e-10, hermitian=True) * rows))
