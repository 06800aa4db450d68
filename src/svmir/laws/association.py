"""Measures of association between two sets of variables, from Chapters 2 and 4."""

import numpy as np
from numpy.typing import ArrayLike
lazy from sklearn.feature_selection import mutual_info_regression

from svmir.numeric.arrays import Floats
from svmir.numeric.axes import COLLINEARITY_TOLERANCE

_NEIGHBOURS = 3


def squared_multiple_correlation(U: ArrayLike, V: ArrayLike) -> Floats:
    """tr(Σ_U⁻¹ Σ_UV Σ_V⁻¹ Σ_VU) in the sample: Definition 2.2.1.

    It is the sum of the squared canonical correlations, so it is R² when either side has one
    column. It sees only linear association, and grows with the number of columns by chance alone.

    Parameters
    ----------
    U, V : array-like of shape (n,), (n, columns) or (..., n, columns)
        Paired rows. Leading axes hold separate samples, and are broadcast. Constant and collinear
        columns add nothing.

    Returns
    -------
    float, or ndarray with one value for each sample

    Examples
    --------
    >>> float(squared_multiple_correlation([1, 2, 3, 4], [1, 3, 2, 4]).round(2))
    0.64
    """
    return np.square(_cosines(*_paired(U, V))).sum(axis=(-2, -1))


def information_criterion(U: ArrayLike, V: ArrayLike, estimator: str = "normal") -> Floats:
    """E log(f(U, V) / f(U) f(V)), the mutual information of Definition 4.0.1, in nats.

    Parameters
    ----------
    U, V : array-like of shape (n,), (n, columns) or (..., n, columns)
        As in `squared_multiple_correlation`.
    estimator : {"normal", "neighbours"}, default="normal"
        "normal" takes the densities to be normal, as Chapter 4 does: −½ Σ log(1 − r²) over the
        canonical correlations r. It misses association that is not linear, and is about 18, the
        most that double precision can tell, for an exact linear relation. "neighbours" is the
        estimate of Kraskov, Stögbauer and Grassberger (2004), for one column on each side: it
        assumes no form, and is noisier.

    Returns
    -------
    float, or ndarray with one value for each sample

    Examples
    --------
    >>> import numpy as np
    >>> x, noise = np.random.default_rng(0).normal(size=(2, 2000))
    >>> y = x**2 + noise / 2
    >>> bool(information_criterion(x, y) < 0.01 < 0.5 < information_criterion(x, y, "neighbours"))
    True
    """
    first, second = _paired(U, V)
    if estimator == "neighbours":
        return _neighbour_information(first, second)
    if estimator != "normal":
        raise ValueError(f"estimator must be 'normal' or 'neighbours', not {estimator!r}.")
    canonical = np.linalg.svd(_cosines(first, second), compute_uv=False)
    return -0.5 * np.log1p(-np.minimum(canonical**2, 1 - np.finfo(np.float64).eps)).sum(axis=-1)


def _neighbour_information(first: Floats, second: Floats) -> Floats:
    if first.shape[1:] != (1,) or second.shape[1:] != (1,) or len(first) <= _NEIGHBOURS:
        raise ValueError(
            f"estimator='neighbours' takes one column on each side, of over {_NEIGHBOURS} rows."
        )
    # scikit-learn breaks ties with seeded noise, so a fixed order of rows fixes the result.
    rows = np.lexsort((second[:, 0], first[:, 0]))
    return mutual_info_regression(
        first[rows], second[rows, 0], n_neighbors=_NEIGHBOURS, random_state=0
    )[0]


def _paired(U: ArrayLike, V: ArrayLike) -> tuple[Floats, Floats]:
    first, second = _columns(U, "U"), _columns(V, "V")
    if first.shape[-2] != second.shape[-2]:
        raise ValueError(f"U has {first.shape[-2]} rows and V has {second.shape[-2]}.")
    return first, second


def _columns(values: ArrayLike, name: str) -> Floats:
    array = np.asarray(values, dtype=np.float64)
    array = array.reshape(-1, 1) if array.ndim < 2 else array
    if array.shape[-2] <= max(array.shape[-1], 2) or not array.size:
        raise ValueError(
            f"{name} needs 3 rows or more, and more rows than columns, not shape {array.shape}."
        )
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity. Drop or fill those rows.")
    return array


def _cosines(first: Floats, second: Floats) -> Floats:
    """A matrix whose singular values are the canonical correlations."""
    return _basis(first, "U") @ _basis(second, "V").mT


def _basis(columns: Floats, name: str) -> Floats:
    """Orthonormal rows that span the centred columns, padded with zero rows."""
    rows = np.subtract(columns.mT, columns[..., :1, :].mT, order="C")
    rows -= rows @ np.full((rows.shape[-1], 1), 1 / rows.shape[-1])
    largest = np.abs(rows).max(axis=-1, keepdims=True)
    if not largest.any(axis=-2).all():
        raise ValueError(f"{name} is constant, so it is associated with nothing.")
    rows /= np.where(largest > 0, largest, 1.0)
    if rows.shape[-2] == 1:
        return rows / np.sqrt(rows @ rows.mT)
    basis, singular, _ = np.linalg.svd(rows.mT, full_matrices=False)
    return basis.mT * (singular > COLLINEARITY_TOLERANCE * singular[..., :1])[..., None]
