"""Cook's (2004) tests of whether a predictor adds anything to the others, for SIR."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.linalg import null_space, orth
from scipy.special import chdtrc
from sklearn.base import clone

from svmir.core.crowding import whiten_sample
from svmir.core.parameters import check_count
from svmir.core.sample import Sample
from svmir.core.slicing import rows_by_number
from svmir.covariance.whitening import Whitening
from svmir.inference.dimension_tests import check_classical, joint_moments
from svmir.inverse.sir import SIR
from svmir.numeric.arrays import Floats
from svmir.numeric.axes import COLLINEARITY_TOLERANCE
from svmir.wording import quoted

# H slices have H − 1 contrasts, and dr refers its statistic to at most p of them. Where that leaves
# out no more than this share, its count is kept, so that the two agree; past it dr's test rejects
# far too often, and all are counted.
_TOLERATED_SHORTFALL = 0.15


def coordinate_tests(
    estimator: SIR,
    X: ArrayLike,
    y: ArrayLike,
    columns: Mapping[Hashable, Sequence[int | str]] | None = None,
    dimension: int | None = None,
) -> pd.DataFrame:
    """Test "y is independent of this predictor, given the others", for each predictor.

    Parameters
    ----------
    estimator : SIR
        Supplies the settings. It need not be fitted, and is not changed.
    X : array-like of shape (n, p)
    y : array-like of shape (n,) or (n, q)
    columns : mapping, optional
        For each test its name and the columns, by name or position, to be dropped together, such
        as the dummies of one factor. By default each column that is not given has a test.
    dimension : int, optional
        Assume that there are this many directions, which gains power if it is true.

    Returns
    -------
    DataFrame
        A row for each test, with `statistic`, `p_value` and `general_p_value`. `p_value` is that
        of R's dr, which assumes that the dropped predictor varies as much whatever the others are.
        `general_p_value` does not. Columns that the others determine get p-values of 1.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(500, 4))
    >>> tests = coordinate_tests(SIR(), X, X[:, 0] / (0.5 + (X[:, 1] + 1.5) ** 2))
    >>> tests.query("p_value < 0.01").index.tolist()
    ['x0', 'x1']
    """
    if not isinstance(estimator, SIR):
        raise TypeError(f"There are coordinate tests for SIR, not for {type(estimator).__name__}.")
    check_classical(estimator)
    if dimension is not None:
        check_count(dimension, "dimension")
    model = clone(estimator)
    sample = model._read(X, y)
    default = [f"x{j}" for j in range(model.n_features_in_)]
    names = list(getattr(model, "feature_names_in_", default))
    if columns is None:
        columns = {names[j]: [j] for j in sample.free}
    whitening = whiten_sample(sample, "classical")
    Z, contrasts = whitening.scores, _contrasts(model, whitening, sample)
    slopes = Z.T @ contrasts / len(Z)
    _, singular, rotation = np.linalg.svd(slopes)
    count = min(dimension or len(rotation), len(rotation))
    shortfall = 1 - whitening.rank / count
    referred = (
        min(count, whitening.rank) if model.as_in_dr or shortfall <= _TOLERATED_SHORTFALL else count
    )
    variances = 1 - np.append(singular, np.zeros(count))[:referred] ** 2
    residuals = (contrasts - Z @ slopes) @ rotation[:count].T

    rows = []
    for dropped in columns.values():
        axes = _own_axes(whitening, [_position(column, names) for column in dropped])
        others = np.linalg.svd(slopes - axes @ (axes.T @ slopes), compute_uv=False)
        statistic = len(Z) * max(np.sum(singular[:count] ** 2 - others[:count] ** 2), 0.0)
        terms = (residuals[:, :, None] * (Z @ axes)[:, None, :]).reshape(len(Z), -1)
        general = np.linalg.svd(terms - terms.mean(axis=0), compute_uv=False) ** 2 / len(Z)
        rows.append(
            (
                statistic,
                _tail(statistic, np.tile(variances, axes.shape[1])),
                _tail(statistic, general),
            )
        )
    index = pd.Index(list(columns), name="predictor")
    return pd.DataFrame(rows, index, ["statistic", "p_value", "general_p_value"])


def _contrasts(model: SIR, whitening: Whitening, sample: Sample) -> Floats:
    """Uncorrelated columns of variance 1 that span the slices' indicators within each group."""
    blocks = []
    for rows in rows_by_number(sample.groups):
        moments = joint_moments(model, whitening, sample.take(rows))
        roots = np.sqrt(moments.sizes / len(sample.X))
        block = np.zeros((len(sample.X), len(roots) - 1))
        block[rows] = (null_space(roots[None]) / roots[:, None])[moments.slices]
        blocks.append(block)
    return np.hstack(blocks)


def _position(column: int | str, names: list[str]) -> int:
    if isinstance(column, str) and column in names:
        return names.index(column)
    if isinstance(column, str) or not 0 <= column < len(names):
        raise ValueError(f"X has no column {quoted(column)}.")
    return column


def _own_axes(whitening: Whitening, dropped: list[int]) -> Floats:
    """The directions of Z that are uncorrelated with every column but the dropped ones."""
    varies = whitening.matrix.any(axis=1)
    loadings = whitening.matrix * whitening.scale[:, None]
    if whitening.rank == np.count_nonzero(varies):
        return orth(loadings[dropped].T)
    # The columns' correlations with Z are the pseudo-inverse of their loadings.
    correlations = np.delete(np.linalg.pinv(loadings).T, dropped, axis=0)
    return null_space(correlations, rcond=COLLINEARITY_TOLERANCE)


def _tail(statistic: float, weights: Floats) -> float:
    """P(Σ weight χ²₁ > statistic), by matching two moments as Bentler and Xie (2000) do."""
    total, squares = weights.sum(), weights @ weights
    return float(chdtrc(total**2 / squares, statistic * total / squares)) if squares > 0 else 1.0
