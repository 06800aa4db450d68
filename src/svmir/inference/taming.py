"""Columns on one scale, with tails short enough that a few rows cannot decide a test."""

import numpy as np
from scipy.special import ndtri
lazy from scipy.stats import rankdata

from svmir.numeric.arrays import Floats

_NEGLIGIBLE = 1e-8


def standardised(X: Floats) -> Floats:
    """Mean 0 and variance 1. A constant column becomes zeros."""
    gaps = X - X[0]
    gaps /= np.maximum(np.ptp(gaps, axis=0), np.finfo(np.float64).tiny)
    gaps -= gaps.mean(axis=0)
    spread = np.sqrt(np.einsum("i...,i...->...", gaps, gaps) / len(gaps))
    gaps /= np.where(spread > 0, spread, 1)
    return gaps


def tamed(X: Floats, limit: float = 3.5) -> Floats:
    """Standardised, after pulling in what lies more than `limit` standard deviations out."""
    # Far values inflate the deviation by which they are first judged.
    for _ in range(2):
        X = standardised(X).clip(-limit, limit)
    return standardised(X)


def normal_scores(X: Floats) -> Floats:
    """Each column's ranks as normal quantiles, standardised. Skewness then hides nothing."""
    quantiles = ndtri(np.arange(2 * len(X) + 1) / (2 * len(X) + 2))
    return standardised(quantiles[(2 * rankdata(X, axis=0)).astype(np.intp)])


def leading_basis(X: Floats, most: int | None = None) -> Floats:
    """Orthonormal columns that span X, or its `most` leading principal components."""
    if X.shape[1] > len(X):
        values, vectors = np.linalg.eigh(X @ X.T)
    else:
        values, vectors = np.linalg.eigh(X.T @ X)
    kept = np.flatnonzero(values > _NEGLIGIBLE * values.max(initial=0.0))[::-1][:most]
    return vectors[:, kept] if X.shape[1] > len(X) else X @ (vectors[:, kept] / values[kept] ** 0.5)
