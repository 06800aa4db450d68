"""The distance between two subspaces."""

import numpy as np
from numpy.typing import ArrayLike

from svmir.core.arrays import Floats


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
    a, b = _orthonormal_rows(first), _orthonormal_rows(second)
    if a.shape[1] != b.shape[1]:
        raise ValueError(
            f"The subspaces lie in {a.shape[1]} and {b.shape[1]} dimensions. Give each basis "
            "with one row per direction."
        )
    # Summing residuals avoids both a p × p matrix and the cancellation in d1 + d2 − 2‖ab'‖².
    cosines = a @ b.T
    outside_b, outside_a = a - cosines @ b, b - cosines.T @ a
    return float(np.sqrt(np.vdot(outside_b, outside_b) + np.vdot(outside_a, outside_a)))


def _orthonormal_rows(basis: ArrayLike) -> Floats:
    rows = np.atleast_2d(np.asarray(basis, dtype=np.float64))
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    if not 0 < lengths.sum() < np.inf or lengths.min() == 0:
        raise ValueError("A basis must have finite, non-zero rows.")
    rows = rows / lengths[:, None]
    if len(rows) == 1:
        return rows
    _, singular, orthonormal = np.linalg.svd(rows, full_matrices=False)
    if len(singular) < len(rows) or singular[-1] < 1e-14:
        raise ValueError(
            f"The {len(rows)} rows of a basis with {rows.shape[1]} columns are linearly dependent. "
            "Give one row per direction; a basis held in columns needs transposing."
        )
    return orthonormal
