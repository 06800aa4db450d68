"""From pairs of rows that lie along a contour of y to ranked directions."""

import numpy as np

from svmir.core.arrays import Floats
from svmir.core.base import check_positive
from svmir.core.spectrum import Spectrum

_TIE = 1e-9


def flattest(variation: Floats, share: float) -> float:
    """The c that admits `share` of the pairs, and every pair tied with the last up to rounding."""
    check_positive(share, "share")
    if share >= 1:
        raise ValueError(f"share must be below 1, not {share!r}: all pairs together say nothing.")
    rank = int(np.ceil(share * len(variation))) - 1
    return float(np.partition(variation, rank)[rank]) * (1 + _TIE)


def contour_spectrum(Z: Floats, partners: Floats, partner_sums: Floats) -> Spectrum:
    """The eigenvectors of E[(Z̃ − Z)(Z̃ − Z)'] over chosen pairs, smallest first (7.17, 7.18).

    Row i has `partners[i]` partners, whose rows add up to `partner_sums[i]`; it is not its own.
    """
    n, twice_the_pairs = len(Z), partners.sum()
    if not 0 < twice_the_pairs < n * (n - 1):
        cause = "either no pair of rows or every pair lies along a contour (change `share`)"
        return Spectrum(np.zeros(Z.shape[1]), np.empty((Z.shape[1], 0)), cause)
    differences = partners[:, None] * Z
    differences -= partner_sums
    variances, vectors = np.linalg.eigh(2 * (Z.T @ differences) / twice_the_pairs)
    # Over all pairs every direction has variance 2n / (n − 1).
    shortfall = np.maximum(1 - variances * (n - 1) / (2 * n), 0.0)
    return Spectrum(shortfall**2, vectors, fitted={"contour_variances_": variances})
