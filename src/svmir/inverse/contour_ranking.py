"""From pairs of rows that lie along a contour of y to ranked directions."""

import numpy as np

from svmir.core.spectrum import Spectrum
from svmir.numeric.arrays import Floats, Indices

_TIE = 1e-9


def flattest(variation: Floats, share: float) -> float:
    """The c that admits `share` of the pairs, and every pair tied with the last up to rounding."""
    rank = int(np.ceil(share * len(variation))) - 1
    return float(np.partition(variation, rank)[rank]) * (1 + _TIE)


def scatter(rows: Floats, partners: Floats | Indices, partner_sums: Floats) -> Floats:
    """The part that `rows` play in Σ (z̃ − z)(z̃ − z)' over the chosen pairs.

    Row i has `partners[i]` partners, whose rows add up to `partner_sums[i]`. Counting a row among
    its own partners changes nothing.
    """
    return rows.T @ (partners[:, None] * rows - partner_sums)


def contour_spectrum(total: Floats, pairs: int, n: int) -> Spectrum:
    """The eigenvectors of K(c) or G(c), smallest first, from the `scatter` of all n rows."""
    p = len(total)
    # All pairs together favour no direction, which matters only if there is a choice.
    if pairs == 0 or (pairs == n * (n - 1) // 2 and p > 1):
        cause = "either no pair of rows or every pair lies along a contour (change `share`)"
        return Spectrum(np.zeros(p), np.empty((p, 0)), cause)
    variances, vectors = np.linalg.eigh(total / pairs)
    # Over all pairs every direction has variance 2n / (n − 1).
    shortfall = np.maximum(1 - variances * (n - 1) / (2 * n), 0.0)
    return Spectrum(
        shortfall**2, vectors, fitted={"contour_variances_": variances}, ranked_by=variances
    )
