"""The reweighted minimum covariance determinant estimate (Rousseeuw 1985)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtr, chdtri

from svmir.covariance.concentration import SINGULAR, SWAMPED, best_subset, concentrate
from svmir.numeric.arrays import Floats, Indices, Mask
from svmir.numeric.axes import COLLINEARITY_TOLERANCE, centre, principal_axes
from svmir.numeric.blockwise import project, squared_lengths

REWEIGHTING_LEVEL = 0.975
_MOST_ROWS_SEARCHED = 1500


@dataclass(frozen=True)
class RobustCovariance:
    """A location and a covariance that outlying rows do not move.

    Attributes
    ----------
    location : ndarray of shape (p,)
    covariance : ndarray of shape (p, p)
    whitener : ndarray of shape (p, rank)
        W with W' covariance W = I.
    raw_support : ndarray of bool, of shape (n,)
        The rows whose covariance had the smallest determinant found.
    support : ndarray of bool, of shape (n,)
        The rows within the 97.5% ellipsoid of those, from which the estimates are made.
    """

    location: Floats
    covariance: Floats
    whitener: Floats
    raw_support: Mask
    support: Mask


def robust_covariance(X: ArrayLike, fraction: float = 0.75) -> RobustCovariance:
    """The reweighted MCD estimate, consistent at the normal law.

    The result is deterministic, affine-equivariant and independent of the rows' order. It carries
    the small-sample factors of Pison, Van Aelst and Willems (2002), as R's robustbase does.

    Parameters
    ----------
    X : array-like of shape (n, p)
    fraction : float, default=0.75
        The share of rows assumed clean, from 0.5 to 1.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(400, 2))
    >>> X[:40] += 50
    >>> bool(robust_covariance(X).support[:40].any())
    False
    """
    X = np.asarray(X, dtype=np.float64)
    if X.ndim != 2 or not np.isfinite(X).all():
        raise ValueError("X must be a matrix without NaN or infinity.")
    if not 0.5 <= fraction <= 1:
        raise ValueError(f"fraction must be between 0.5 and 1, not {fraction!r}.")
    origin, basis = _span(X)
    n, p = len(X), basis.shape[1]
    if n < 2 * p or n < p + 3:
        raise ValueError(
            f"The robust covariance needs at least twice as many rows as columns, and three more: "
            f"X has {n} rows and {X.shape[1]} columns. Use covariance='shrinkage'."
        )
    half = (n + p + 1) // 2
    size = int(2 * half - n + 2 * (n - half) * fraction)
    subset, distances = _search(X, origin, basis, size)

    inflation = consistency_factor(p, size / n) * small_sample_factor(p, n, fraction, raw=True)
    support = distances < inflation * chdtri(p, 1 - REWEIGHTING_LEVEL)
    factor = 1.0
    if not support.all():
        factor = consistency_factor(p, REWEIGHTING_LEVEL) * small_sample_factor(p, n, fraction)
    location, deviations = centre(X[support], overwrite=True)
    deviations *= np.sqrt(factor / (len(deviations) - 1))
    covariance = deviations.T @ deviations
    singular, axes = principal_axes(project(deviations, 0.0, basis, out=deviations[:, :p]))
    if singular[-1] <= COLLINEARITY_TOLERANCE * singular[0]:
        raise _exact_fit(int(support.sum()), n)
    raw_support = np.zeros(n, dtype=bool)
    raw_support[subset] = True
    whitener = basis @ (axes / singular) @ axes.T
    return RobustCovariance(location, covariance, whitener, raw_support, support)


def consistency_factor(p: int, share: float) -> float:
    """By how much the central `share` of a normal law in p dimensions understates its variance."""
    return 1.0 if share >= 1 else float(share / chdtr(p + 2, chdtri(p, 1 - share)))


def small_sample_factor(p: int, n: int, fraction: float, raw: bool = False) -> float:
    """The correction of Pison, Van Aelst and Willems (2002), for the raw or reweighted estimate.

    They fit a shortfall of the form γ / n^β at fractions 0.5 and 0.875, and interpolate.
    """
    shortfalls = []
    for few_columns, many_columns in _SHORTFALL_CURVES["raw" if raw else "reweighted"]:
        if p <= 2:
            log_gamma, beta = few_columns[p - 1]
        else:
            # The curve passes through the shortfalls that they fitted at n = 2p² and n = 3p².
            at_two, at_three = (np.log(size / p**power) for size, power in many_columns)
            beta = (at_two - at_three) / np.log(3 / 2)
            log_gamma = at_two + beta * np.log(2 * p**2)
        shortfalls.append(np.exp(log_gamma) / n**beta)
    shortfall = np.interp(fraction, [0.5, 0.875, 1.0], [*shortfalls, 0.0])
    # The curves were not fitted to the tiniest samples, where they pass 1.
    return float(1 / (1 - min(shortfall, 0.9)))


# For fractions 0.5 and 0.875: (log γ, β) for p = 1, 2, then (size, power) at n = 2p², 3p².
_SHORTFALL_CURVES = {
    "raw": (
        (
            ((0.262024211897096, 0.604756680630497), (0.673292623522027, 0.691365864961895)),
            ((1.42764571687802, 1.26263336932151), (1.06141115981725, 1.28907991440387)),
        ),
        (
            ((-0.351584646688712, 1.01646567502486), (0.446537815635445, 1.06690782995919)),
            ((0.455179464070565, 1.11192541278794), (0.294241208320834, 1.09649329149811)),
        ),
    ),
    "reweighted": (
        (
            ((1.11098143415027, 1.5182890270453), (3.11101712909049, 1.91401056721863)),
            ((1.02842572724793, 1.67659883081926), (0.26800273450853, 1.35968562893582)),
        ),
        (
            ((-0.66046776772861, 0.88939595831888), (0.79473550581058, 1.10081930350091)),
            ((0.544482443573914, 1.25994483222292), (0.343791072183285, 1.25159004257133)),
        ),
    ),
}


def _span(X: Floats) -> tuple[Floats, Floats]:
    """A central row, and coordinates for the space that the others span around it.

    Rows are cut to unit length first, so that a gross outlier cannot hide the other directions.
    """
    offsets = X - np.median(X[:: 1 + len(X) // 5000], axis=0)
    np.abs(offsets, out=offsets)
    spread = np.median(offsets[:: 1 + len(X) // 5000], axis=0)
    spread = np.where(spread > 0, spread, offsets.mean(axis=0))
    noise = 4 * np.finfo(np.float64).eps * np.abs(X[0])
    varies = offsets.max(axis=0) > noise
    if not varies.any():
        raise ValueError("Every column of X is constant, so there is no direction to find.")
    inverse_spread = varies / np.where(varies, spread, 1.0)
    origin = X[(offsets @ inverse_spread).argmin()]
    rows = np.subtract(X, origin, out=offsets)
    rows *= inverse_spread
    rows /= np.sqrt(np.maximum(np.einsum("ij,ij->i", rows, rows), 1.0))[:, None]
    singular, axes = principal_axes(rows)
    kept = singular > COLLINEARITY_TOLERANCE * 10 * singular[0]
    return origin, inverse_spread[:, None] * axes[:, kept] * (np.sqrt(len(X)) / singular[kept])


def _search(X: Floats, origin: Floats, basis: Floats, size: int) -> tuple[Indices, Floats]:
    """The best subset found, and every row's squared distance from it."""
    n = len(X)
    # Random starts are drawn by rank in Mahalanobis distance, which no affine map or shuffle moves.
    rows = project(X, origin, basis)
    rows -= rows.mean(axis=0)
    singular, axes = principal_axes(rows)
    whitener = axes / np.maximum(singular, 1e-15 * singular[0])
    order = squared_lengths(rows, 0.0, whitener).argsort(kind="stable")

    # The search reads a column at a time, and the same memory will do.
    columns = project(X, origin, basis, out=rows.reshape(-1, n).T).T
    searched = order[:: 1 + (n - 1) // max(_MOST_ROWS_SEARCHED, 10 * len(columns))]
    share = -(-size * len(searched) // n)
    subset = searched[best_subset(np.ascontiguousarray(columns[:, searched]), share)]
    weights, distances = np.zeros(n), np.empty(n)
    weights[subset] = 1.0
    log_determinant = concentrate(columns, weights, size, 100, False, distances)
    if log_determinant in (SINGULAR, SWAMPED):
        raise _exact_fit(size, n)
    return np.flatnonzero(weights), distances


def _exact_fit(size: int, n: int) -> ValueError:
    return ValueError(
        f"The robust covariance is singular: at least {size} of the {n} rows lie on one "
        "hyperplane, as they do when a column is binary or nearly constant. Leave such columns "
        "out, or use covariance='classical'."
    )
