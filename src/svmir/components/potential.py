"""How well kernel components predict a response: Sections 5.3 and 5.6.1 of Artemiou (2010)."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array, check_consistent_length

from svmir.components.kernel_basis import MOST_COMPONENTS, kernel_basis, too_few_components
from svmir.core.base import check_count
from svmir.laws.ordering import arctan_law
from svmir.numeric.arrays import Floats

# Eigenvalues (relatively) or correlations this close differ by rounding alone.
_TIED = 1e-9


@dataclass(frozen=True)
class Potential:
    """What `predictive_potential` finds in one data set.

    Attributes
    ----------
    eigenvalues : ndarray of shape (k,)
        Of the centred Gram matrix over n, descending.
    correlations : ndarray of shape (k,), or (k, responses) if y is a matrix
        Of each component with y. Components with equal eigenvalues, as in a designed experiment,
        can be rotated at will; each is given the root mean square of their correlations.
    bandwidth : float or None
    """

    eigenvalues: Floats
    correlations: Floats
    bandwidth: float | None = None


def predictive_potential(
    X: ArrayLike,
    y: ArrayLike,
    kernel: str = "gaussian",
    n_components: int = 5,
    *,
    bandwidth: float | None = None,
    rank: int | None = None,
) -> Potential:
    """Correlate the leading kernel principal components of X with a response.

    The first component tends to correlate most over many data sets, but need not in any one.

    Parameters
    ----------
    X : array-like of shape (n, p)
    y : array-like of shape (n,) or (n, responses)
        Numbers.
    kernel, bandwidth, rank
        As in `KernelPCA`.
    n_components : int, default=5
        Fewer come back if fewer eigenvalues are clearly positive.

    Returns
    -------
    Potential

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(200, 3)) * [3, 1, 1]
    >>> found = predictive_potential(X, X[:, 0])
    >>> int(np.abs(found.correlations).argmax())
    0
    """
    check_count(n_components, "n_components")
    rows = check_array(X, dtype=np.float64, ensure_min_samples=3, input_name="X")
    try:
        responses = check_array(y, dtype=np.float64, ensure_2d=False, input_name="y")
    except (TypeError, ValueError) as error:
        raise ValueError(f"A correlation needs y to be finite numbers: {error}") from error
    check_consistent_length(rows, responses)
    return potential_of(rows, responses, kernel, n_components, bandwidth, rank)


def potential_of(
    rows: Floats,
    y: Floats,
    kernel: str,
    n_components: int,
    bandwidth: float | None = None,
    rank: int | None = None,
) -> Potential:
    """`predictive_potential` of arrays that are known to be finite and equally long."""
    responses = _unit_responses(y)
    most = max(MOST_COMPONENTS, n_components) if rank is None else max(rank - 1, n_components)
    # One further component shows whether the last one asked for is tied with the next.
    for count in (min(n_components + 1, most), most):
        basis = kernel_basis(rows, count, kernel, bandwidth, rank)
        values, bandwidth = basis.eigenvalues, basis.project.kernel.bandwidth
        groups = np.cumsum(np.diff(values, prepend=np.inf) < -_TIED * values)
        if len(values) <= n_components or groups[-1] != groups[n_components - 1]:
            break
    if not len(values):
        raise too_few_components(0, kernel)
    correlations = (basis.scores / np.sqrt(len(rows) * values)).T @ responses
    for group in np.flatnonzero(np.bincount(groups) > 1):
        tied = groups == group
        correlations[tied] = np.sqrt(np.mean(correlations[tied] ** 2, axis=0))
    return Potential(values[:n_components], correlations[:n_components].clip(-1, 1), bandwidth)


def _unit_responses(values: Floats) -> Floats:
    if np.any(values.min(axis=0) == values.max(axis=0)):
        raise ValueError("A response in y is constant, so it has no correlation with anything.")
    centred = values - values.mean(axis=0)
    centred /= np.abs(centred).max(axis=0)
    return centred / np.linalg.norm(centred, axis=0)


def outranks(first: ArrayLike, second: ArrayLike) -> Floats:
    """1 where the first correlation is the stronger, 0 where the second is, and ½ for a tie."""
    lead = np.abs(first) - np.abs(second)
    return np.where(np.abs(lead) <= _TIED, 0.5, lead > 0)


def pi_hat(potentials: Iterable[Potential], i: int = 1, j: int = 2) -> float:
    """Π̂, the mean over data sets of (2/π) arctan √(λi/λj): what the theory says P̂ should be.

    Parameters
    ----------
    potentials : iterable of Potential
        One for each data set. Those that lack either component are left out.
    i, j : int
        The components, counted from 1.

    Examples
    --------
    >>> round(pi_hat([Potential(np.array([3.0, 1.0]), np.array([0.8, 0.1]))]), 3)
    0.667
    """
    values = np.array([each.eigenvalues[[i - 1, j - 1]] for each in _having(potentials, i, j)])
    return float(np.mean(arctan_law(values[:, 0], values[:, 1])))


def p_hat(potentials: Iterable[Potential], i: int = 1, j: int = 2) -> float:
    """P̂, the share of data sets in which component i correlates more strongly than component j.

    A tie counts one half. A data set with several responses counts once, by its mean over them.
    The parameters are those of `pi_hat`.

    Examples
    --------
    >>> p_hat([Potential(np.array([3.0, 1.0]), np.array([-0.8, 0.1]))])
    1.0
    """
    shares = [
        outranks(each.correlations[i - 1], each.correlations[j - 1]).mean()
        for each in _having(potentials, i, j)
    ]
    return float(np.mean(shares))


def _having(potentials: Iterable[Potential], i: int, j: int) -> list[Potential]:
    check_count(i, "i")
    check_count(j, "j")
    having = [each for each in potentials if len(each.eigenvalues) >= max(i, j)]
    if not having:
        raise ValueError(f"No data set has both component {i} and component {j}.")
    return having
