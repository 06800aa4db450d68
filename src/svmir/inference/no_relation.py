"""A p-value for the hypothesis that y is independent of X.

The folds of a cross-validation share their training rows, so a test that pools their predictions
as if they were independent rejects too often. Two tests that do hold their level are joined here
by Bonferroni's inequality.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr
lazy from scipy.stats import rankdata

from svmir.core.response import Response
from svmir.inference.taming import leading_basis, normal_scores, standardised
from svmir.numeric.arrays import Floats, Indices

SHUFFLES, MOST_SHUFFLED_ROWS, MOST_CONTRASTS = 1999, 5000, 10
_SHARE_OF_SHUFFLES = 0.8
_VALUES_PER_BLOCK = 2_000_000


def p_value_of_no_relation(
    X: Floats,
    responses: Sequence[Response],
    predictions: Floats,
    folds: Indices,
    rng: np.random.Generator,
) -> float:
    """`predictions` are out of fold, with the responses' `columns` side by side."""
    by_folds = _by_folds(np.hstack([each.columns() for each in responses]), predictions, folds)
    rows = rng.permutation(len(X))[:MOST_SHUFFLED_ROWS]
    by_shuffles = _by_shuffles(X[rows], [each.take(rows) for each in responses], rng)
    return float(min(1, by_shuffles / _SHARE_OF_SHUFFLES, by_folds / (1 - _SHARE_OF_SHUFFLES)))


def _by_folds(truth: Floats, predictions: Floats, folds: Indices) -> float:
    """It sees whatever the method predicts, and has no floor.

    Given its training rows, a fold's rank statistic is close to standard normal. By Jensen's
    inequality the mean of the statistics then lies below a standard normal in convex order,
    however they depend on each other, which bounds its tail by e times the normal's.
    """
    statistics = []
    for number in np.unique(folds):
        a, b = (standardised(rankdata(x[folds == number], axis=0)) for x in (truth, predictions))
        variance = np.sum((a.T @ a) * (b.T @ b)) / max(len(a) - 1, 1)
        statistics.append(np.sum(a * b) / np.sqrt(variance) if variance > 1e-9 else 0.0)
    return float(np.e * ndtr(-np.mean(statistics)))


def _by_shuffles(X: Floats, responses: Sequence[Response], rng: np.random.Generator) -> float:
    """An exact permutation test. It uses all rows at once, and so sees weak relations.

    It looks for trends and bends in one column or in many, in the level of y and in its spread.
    """
    n, p = X.shape
    columns = normal_scores(X)
    joint = leading_basis(columns, n // 2) * np.sqrt(n) if p < n / 2 else columns[:, :0]
    features = np.hstack([columns, standardised(columns**2), joint], dtype=np.float32)
    level, spread = _contrasts(responses)
    both = np.hstack([level, spread], dtype=np.float32).T

    statistics, step = [], max(_VALUES_PER_BLOCK // (len(both) * max(features.shape)), 1)
    for start in range(0, SHUFFLES + 1, step):
        orders = np.array([rng.permutation(n) for _ in range(min(step, SHUFFLES + 1 - start))])
        if start == 0:
            orders[0] = np.arange(n)
        squares = (both[:, orders].reshape(-1, n) @ features).reshape(
            len(both), len(orders), -1
        ) ** 2
        of_level, of_spread = squares[: level.shape[1]].sum(0), squares[level.shape[1] :].sum(0)
        trends, bends, together = np.split(of_level, [p, 2 * p], axis=1)
        largest = [part.max(axis=1) for part in (trends, bends, of_spread[:, : 2 * p])]
        summed = [part.sum(axis=1) for part in (trends, bends, together, of_spread[:, p : 2 * p])]
        statistics.append(np.transpose([*largest, *summed]))
    # Rounding must not break the ties of a discrete statistic.
    table = np.vstack(statistics)
    table = (table / np.maximum(table.mean(axis=0), 1e-30)).round(4)
    surprise = (np.log(rankdata(-table, "max", axis=0) / len(table)) ** 2).sum(axis=1)
    return float(np.mean(surprise >= surprise[0]))


def _contrasts(responses: Sequence[Response]) -> tuple[Floats, Floats]:
    """Orthonormal functions of the responses: of their levels, and of their spreads."""
    levels, spreads = [], [np.zeros((len(responses[0].values), 0))]
    for response in responses:
        if response.unordered:
            levels.append(response.columns() - response.columns().mean(axis=0))
        else:
            scores = normal_scores(response.values[:, None])
            levels.append(scores)
            spreads.append(standardised(scores**2))
    return (
        leading_basis(np.hstack(levels), MOST_CONTRASTS),
        leading_basis(np.hstack(spreads), MOST_CONTRASTS),
    )
