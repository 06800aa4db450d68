"""Sequential tests of the dimension for SIR, SAVE and pHd, as R's dr computes them.

Theorems 7.2.2 and 7.2.7 print the statistics without their factor n, and count the degrees of
freedom from the wrong end.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import chdtrc
from sklearn.base import clone

from svmir.core.crowding import whiten_sample
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.slicing import SliceMoments, rows_by_number, sample_slices
from svmir.covariance.whitening import Whitening
from svmir.inverse.phd import PHD, hessian_weights, ranked_by_magnitude, weighted_moment
from svmir.inverse.save import SAVE, save_spectrum
from svmir.inverse.sir import SIR
from svmir.numeric.arrays import Floats
from svmir.numeric.axes import COLLINEARITY_TOLERANCE
from svmir.numeric.standardising import standardise_response

# The general theory needs the covariance of all p(p + 1)/2 products of columns.
MOST_COLUMNS_FOR_GENERAL_THEORY = 64
_ROWS_PER_BLOCK = 2048

# Null dimension, theory, statistic, degrees of freedom.
Test = tuple[int, str, float, float]


def dimension_tests(estimator: SIR | SAVE | PHD, X: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """Test "the dimension is d" against "it is larger", for d = 0, 1, ….

    The estimate of the dimension is the first d that is not rejected.

    Parameters
    ----------
    estimator : SIR, SAVE or PHD
        Supplies the settings. It need not be fitted, and is not changed.
    X : array-like of shape (n, p)
    y : array-like of shape (n,)

    Returns
    -------
    DataFrame
        A chi-squared test a row: `null_dimension`, `theory`, `statistic`, `df`, `p_value`.
        Theory "normal" assumes normal X. "general" (SAVE and residual-based pHd) does not, and
        rescales the statistic and its degrees of freedom after Bentler and Xie (2000); so does
        "independence" (residual-based pHd, d = 0), whose null is that the residual is
        independent of X. These two are left out past 64 columns.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(500, 4))
    >>> tests = dimension_tests(SIR(), X, X[:, 0] / (0.5 + (X[:, 1] + 1.5) ** 2))
    >>> tests.query("p_value < 0.01").null_dimension.tolist()
    [0, 1]
    """
    if not isinstance(estimator, SIR | SAVE | PHD):
        raise TypeError(
            f"There are dimension tests for SIR, SAVE and PHD, not for {type(estimator).__name__}. "
            "Use n_components='auto'."
        )
    check_classical(estimator)
    sample = clone(estimator)._read(X, y)
    whitening = whiten_sample(sample, "classical")
    if isinstance(estimator, PHD):
        tests = _phd_tests(whitening, sample.response, estimator.hessian)
    elif isinstance(estimator, SIR):
        tests = _sir_tests(estimator, whitening, sample)
    elif len(sample.given):
        raise ValueError("SAVE has no dimension tests with given columns. Use n_components='auto'.")
    else:
        tests = _save_tests(joint_moments(estimator, whitening, sample))
    table = pd.DataFrame(tests, columns=["null_dimension", "theory", "statistic", "df"])
    return table.assign(p_value=chdtrc(table["df"], table["statistic"]))


def check_classical(estimator: SIR | SAVE | PHD) -> None:
    if estimator.covariance not in ("auto", "classical"):
        raise ValueError("The tests' null distributions hold only for covariance='classical'.")


def joint_moments(estimator: SIR | SAVE, whitening: Whitening, sample: Sample) -> SliceMoments:
    """The moments in the one slicing that the tests' theory needs."""
    slices, *others = sample_slices(sample, estimator.n_slices)
    if others:
        raise ValueError(
            f"{len(sample.X)} rows are too few to slice {len(sample.responses)} responses "
            "together, as the tests need. Lower n_slices, or test each response by itself."
        )
    return SliceMoments(whitening, slices)


def _sir_tests(estimator: SIR, whitening: Whitening, sample: Sample) -> Iterator[Test]:
    """The tests of Li (1991) and, within groups, of Chiaromonte, Cook and Li (2002)."""
    n, p = len(sample.X), whitening.rank
    groups = (sample.take(rows) for rows in rows_by_number(sample.groups))
    contrasts = sum(int(joint_moments(estimator, whitening, each).slices.max()) for each in groups)
    eigenvalues = estimator._spectrum(whitening, sample).eigenvalues
    for d in range(min(p, contrasts)):
        yield d, "normal", n * eigenvalues[d:].sum(), (p - d) * (contrasts - d)


def _save_tests(moments: SliceMoments) -> Iterator[Test]:
    """The marginal tests of Shao, Cook and Weisberg (2007)."""
    n, p, slices = len(moments.slices), moments.whitening.rank, len(moments.sizes)
    leading = save_spectrum(moments).vectors
    vectors = np.linalg.qr(leading, mode="complete").Q
    gaps = vectors.T @ (np.eye(p) - moments.covariances) @ vectors
    squares = np.tensordot(moments.sizes, gaps**2, axes=1) / 2
    statistics = [squares[d:, d:].sum() for d in range(p)]
    for d, statistic in enumerate(statistics):
        yield d, "normal", statistic, (slices - 1) * _distinct_products(p - d)
    if p <= MOST_COLUMNS_FOR_GENERAL_THEORY:
        products = _product_covariance(moments.whitening.scores @ vectors, np.ones(n))
        yield from _rescaled("general", statistics, products * n / (2 * (n - 1)), p, slices - 1)


def _phd_tests(whitening: Whitening, response: Response, hessian: str) -> Iterator[Test]:
    """The tests of Li (1992) and Cook (1998)."""
    n, p = len(response.values), whitening.rank
    weights = hessian_weights(whitening, standardise_response(response.values)[0], hessian)
    variance = weights.var(ddof=1)
    if variance < COLLINEARITY_TOLERANCE**2:
        raise ValueError("y is a linear function of X, so it has no residuals to test.")
    eigenvalues, vectors = ranked_by_magnitude(weighted_moment(whitening, weights))
    statistics = [n * np.sum(eigenvalues[d:] ** 2) / (2 * variance) for d in range(p)]
    for d, statistic in enumerate(statistics):
        yield d, "normal", statistic, _distinct_products(p - d)
    if hessian == "residual" and p <= MOST_COLUMNS_FOR_GENERAL_THEORY:
        V = whitening.scores @ vectors
        yield from _rescaled(
            "general", statistics, _product_covariance(V, weights) / (2 * variance), p
        )
        yield from _rescaled(
            "independence", statistics[:1], _product_covariance(V, np.ones(n)) / 2, p
        )


def _distinct_products(p: int) -> int:
    return p * (p + 1) // 2


def _product_covariance(V: Floats, weights: Floats) -> Floats:
    """The covariance of weight × (vv' − I), its upper triangle laid out row by row."""
    first, second = np.triu_indices(V.shape[1])
    diagonal = first == second
    total, squares = np.zeros(len(first)), np.zeros((len(first), len(first)))
    for start in range(0, len(V), _ROWS_PER_BLOCK):
        rows = slice(start, start + _ROWS_PER_BLOCK)
        products = (V[rows, first] * V[rows, second] - diagonal) * weights[rows, None]
        total += products.sum(axis=0)
        squares += products.T @ products
    # An entry off the diagonal stands for its mirror image too.
    factors = np.where(diagonal, 1.0, np.sqrt(2))
    return (squares - np.outer(total, total) / len(V)) * np.outer(factors, factors) / len(V)


def _rescaled(
    theory: str, statistics: Sequence[float], covariance: Floats, p: int, copies: int = 1
) -> Iterator[Test]:
    """Match two moments of Σ λ χ²(copies), the λ being eigenvalues of a trailing block."""
    for d, statistic in enumerate(statistics):
        size = _distinct_products(p - d)
        block = covariance[-size:, -size:]
        trace, squares = block.trace(), np.sum(block**2)
        # A balanced binary column has a constant square, which leaves nothing to refer to.
        if trace > COLLINEARITY_TOLERANCE:
            yield d, theory, statistic * trace / squares, copies * trace**2 / squares
