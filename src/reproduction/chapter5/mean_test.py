"""Score tests that a mean over data sets is zero.

The variance is taken about the hypothesis, not about the sample mean. Student's t, which does the
latter, rejects too often on the lopsided differences between a 0/1 outcome and its probability.
"""

import numpy as np
from scipy.special import chdtrc, ndtri

from svmir.numeric.arrays import Floats

LEVEL = 0.05
_Z = float(ndtri(1 - LEVEL / 2))


def p_values(terms: Floats) -> Floats:
    """For the hypothesis that every column has mean zero. Rows are independent; NaN is missing.

    Leading axes hold separate samples.
    """
    left, singular, _ = np.linalg.svd(np.nan_to_num(terms), full_matrices=False)
    spanned = singular > np.finfo(float).eps * terms.shape[-2] * singular[..., :1]
    # Regressing ones on the terms gives s'(Σ dd')⁻¹s, with s their sums, even if that is singular.
    statistic = (spanned * left.sum(axis=-2) ** 2).sum(axis=-1)
    return chdtrc(np.maximum(spanned.sum(axis=-1), 1), statistic)


def p_value(terms: Floats) -> float:
    return float(p_values(terms.reshape(len(terms), -1)))


def interval(terms: Floats) -> tuple[float, float]:
    """The means between -1 and 1 that `p_value` would not reject at the 5% level."""
    if len(terms) <= _Z**2:
        return -1.0, 1.0
    half = _Z * terms.std() / np.sqrt(len(terms) - _Z**2)
    return max(terms.mean() - half, -1.0), min(terms.mean() + half, 1.0)


def holm(p_values: Floats) -> Floats:
    """Holm's adjustment for testing them all."""
    order = np.argsort(p_values)
    adjusted = np.empty_like(p_values)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1.0)
