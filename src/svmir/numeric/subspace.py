"""The distance between two subspaces."""

import numpy as np
from numpy.typing import ArrayLike

from svmir.numeric.arrays import Floats


def subspace_distance(first: ArrayLike, second: ArrayLike) -> float:
    """Frobenius norm of the difference of two orthogonal projections, equation (10.1).

    Parameters
    ----------
    first, second : array-like of shape (d, p) or (p,)
        Rows that span each subspace, as in ``components_``. They need not be orthonormal, and
        the two dimensions may differ.

    Returns
    -------
    float
        From 0, for the same subspace, to sqrt(d1 + d2), for orthogonal ones.

    Examples
    --------
    >>> round(subspace_distance([1, 0, 0], [[0, 2, 0]]) ** 2, 12)
    2.0
    """
    a, b = _checked_basis(first), _checked_basis(second)
    if a.shape[1] != b.shape[1]:
        raise ValueError(
            f"The subspaces lie in {a.shape[1]} and {b.shape[1]} dimensions. Give each basis "
            "with one row per direction."
        )
    return float(stacked_distances(a, b))


def stacked_distances(first: Floats, second: Floats) -> Floats:
    """`subspace_distance` over the leading axes of bases whose rows are independent."""
    a, b = np.linalg.qr(first.mT).Q, np.linalg.qr(second.mT).Q
    # Summing residuals avoids both a p × p matrix and the cancellation in d1 + d2 − 2‖a'b‖².
    cosines = b.mT @ a
    outside_b, outside_a = a - b @ cosines, b - a @ cosines.mT
    return np.sqrt(np.sum(outside_b**2, axis=(-2, -1)) + np.sum(outside_a**2, axis=(-2, -1)))


def _checked_basis(basis: ArrayLike) -> Floats:
    rows = np.atleast_2d(np.asarray(basis, dtype=np.float64))
    if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all() or not rows.any(axis=1).all():
        raise ValueError("A basis must be a matrix of finite, non-zero rows.")
    rows = rows / np.abs(rows).max(axis=1, keepdims=True)
    if np.linalg.matrix_rank(rows) < len(rows):
        raise ValueError(
            f"The {len(rows)} rows of a basis with {rows.shape[1]} columns are linearly dependent. "
            "Give one row per direction; a basis held in columns needs transposing."
        )
    return rows
