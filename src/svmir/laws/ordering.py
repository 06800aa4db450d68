"""The probability that one principal component correlates with y more than another."""

import numpy as np
from numpy.typing import ArrayLike

from svmir.numeric.arrays import Floats


def arctan_law(larger: ArrayLike, smaller: ArrayLike) -> Floats:
    """(2/π) arctan √(larger / smaller), the law of Ni (2011).

    It is the probability that the component of variance `larger` has the higher squared
    correlation with y, when y depends on X through β'X and β is spherically distributed.
    It fails when β favours some components: see `elliptical_law`.

    Parameters
    ----------
    larger, smaller : array-like
        Eigenvalues, broadcast against each other. Swapping them gives the complement.

    Returns
    -------
    ndarray or float

    Examples
    --------
    >>> arctan_law([1, 3], 1).round(4)
    array([0.5   , 0.6667])
    """
    first, second = _eigenvalue_pairs(larger, smaller)
    return 2 / np.pi * np.arctan2(np.sqrt(first), np.sqrt(second))


def joint_ordering_law(first: ArrayLike, second: ArrayLike, third: ArrayLike) -> Floats:
    """The probability that three components' squared correlations fall in the order given.

    It holds where `arctan_law` does, and answers the question that ends section 5.6.1.

    Parameters
    ----------
    first, second, third : array-like
        Eigenvalues in any order of size, broadcast against each other.

    Returns
    -------
    ndarray or float

    Notes
    -----
    With a, b, c independent normals of these variances the event is |a| > |b| > |c|. That is
    eight times the probability that a − b, b − c and c are all positive, a normal orthant. For
    the variances u, v, w it is (2/π) [arctan √(v/w) − arcsin(v / √((u + v)(v + w)))].

    Examples
    --------
    >>> float(joint_ordering_law(1, 1, 1).round(4))
    0.1667
    """
    a, b = _eigenvalue_pairs(first, second)
    b, c = _eigenvalue_pairs(second, third)
    upper = np.arcsin(np.sqrt(b / (a + b)) * np.sqrt(b / (b + c)))
    return np.maximum(arctan_law(b, c) - 2 / np.pi * upper, 0.0)


def elliptical_law(eigenvalues: ArrayLike, covariance: ArrayLike) -> Floats:
    """The same probability for an elliptical coefficient g: Jones and Artemiou (2020), Theorem 6.

    It fails unless g is centred at zero.

    Parameters
    ----------
    eigenvalues : array-like of shape (k,)
        Variances of k principal components of X.
    covariance : array-like of shape (k, k)
        Covariance, or any multiple of it, of g's coordinates along those components.

    Returns
    -------
    ndarray of shape (k, k)
        Entry (i, j) is the probability that component i has the higher squared correlation. It
        exceeds one half exactly when λ_i var(g_i) > λ_j var(g_j). An exact tie counts one half.

    Notes
    -----
    Component i wins when λ_i g_i² > λ_j g_j², that is when |g_i / g_j| > √(λ_j / λ_i). Theorem 6
    as printed holds if its γ and κ belong to g_j / g_i; with g_i / g_j, as its text says, it does
    not. With u = √λ_i g_i and v = √λ_j g_j the event is (u + v)(u − v) > 0, whose probability is
    ½ + arctan((var u − var v) / (2 √det cov(u, v))) / π.

    Examples
    --------
    A coefficient that is small along the first component cancels that component's advantage.

    >>> elliptical_law([4, 1], [[1, 0], [0, 4]])
    array([[0.5, 0.5],
           [0.5, 0.5]])
    """
    values = np.asarray(eigenvalues, dtype=np.float64)
    scatter = np.asarray(covariance, dtype=np.float64)
    if values.ndim != 1 or not values.size or scatter.shape != (values.size, values.size):
        raise ValueError(
            f"Give k eigenvalues and a k × k covariance, not shapes {values.shape} and "
            f"{scatter.shape}."
        )
    _check_variances(values)
    correlation = _correlation(scatter)
    spread = np.sqrt(values) * np.sqrt(np.diag(scatter))
    spread /= spread.max() or 1.0
    gap = np.subtract.outer(spread**2, spread**2)
    area = np.outer(spread, spread) * np.sqrt(np.maximum(1 - correlation**2, 0.0))
    return 0.5 + np.arctan2(gap, 2 * area) / np.pi


def _correlation(covariance: Floats) -> Floats:
    variances = np.diag(covariance)
    if np.isfinite(covariance).all() and (variances >= 0).all():
        deviations = np.sqrt(np.where(variances > 0, variances, 1.0))
        correlation = covariance / deviations / deviations[:, None]
        if np.allclose(correlation, correlation.T) and np.linalg.eigvalsh(correlation)[0] > -1e-8:
            return correlation
    raise ValueError("covariance must be finite, symmetric and positive semi-definite.")


def _eigenvalue_pairs(larger: ArrayLike, smaller: ArrayLike) -> tuple[Floats, Floats]:
    first, second = np.asarray(larger, dtype=np.float64), np.asarray(smaller, dtype=np.float64)
    _check_variances(first)
    _check_variances(second)
    if ((first == 0) & (second == 0)).any():
        raise ValueError("Two components of zero variance have no correlations to compare.")
    return first, second


def _check_variances(eigenvalues: Floats) -> None:
    if not (np.isfinite(eigenvalues) & (eigenvalues >= 0)).all():
        raise ValueError("Eigenvalues must be finite and not negative.")
