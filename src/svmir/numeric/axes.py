"""Centring a table, and its principal axes."""

import numpy as np

from svmir.numeric.arrays import Floats

# As in R's lm: a combination of standardised columns that varies less than this is constant.
COLLINEARITY_TOLERANCE = 1e-7


def principal_axes(rows: Floats) -> tuple[Floats, Floats]:
    """Singular values and right singular vectors (columns), never forming a Gram matrix."""
    if len(rows) > 2 * rows.shape[1]:
        # Triangular factors of blocks of rows, stacked, have the same singular values.
        blocks = np.array_split(rows, 1 + len(rows) // max(4096, 8 * rows.shape[1]))
        rows = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    _, singular, axes = np.linalg.svd(rows, full_matrices=False)
    return singular, axes.T


def centre(X: Floats, overwrite: bool, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """The mean, and X less the mean. A constant column comes out exactly zero."""
    # A matrix product sums columns several times faster than ndarray.mean. Subtracting a row
    # first keeps an offset of 1e9 from costing the mean its last digits.
    average = np.full(len(X), 1 / len(X)) if weights is None else weights / weights.sum()
    first = X[0].copy()
    centred = np.subtract(X, first, order="C", out=X if overwrite else None)
    shift = average @ centred
    centred -= shift
    return first + shift, centred
