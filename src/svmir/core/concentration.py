"""The search of FAST-MCD (Rousseeuw and Van Driessen 1999), compiled.

Data are held as `columns`, of shape (p, n), and a subset as weights of 0 and 1.
"""

import numpy as np

from svmir.core.arrays import Floats, Indices
from svmir.core.dense import cholesky, combine_rows, row_products, weighted_gram
from svmir.core.jit import compiled

STARTS, FINALISTS = 60, 10
SINGULAR = -1e300
_LOST_PIVOT = 1e-13
_BLOCK = 256


def best_subset(columns: Floats, size: int) -> Indices:
    """`size` rows whose covariance has a small determinant. Rows come most central first."""
    p, n = columns.shape
    # One fixed stream: the estimate is a function of the data alone.
    ranks = np.random.default_rng(0).random((STARTS, n)).argsort(axis=1)
    # Small starts are likely to be free of outliers; the central rows make one more.
    ranks[0] = np.arange(n)
    weights = (ranks < p + 2).astype(np.float64)
    weights[0, :size] = 1.0
    scores = np.empty(STARTS)
    for start, subset in enumerate(weights):
        scores[start] = concentrate(columns, subset, size, 3)[0]
        # With tied values a start can be singular where the data are not: enlarge it.
        for larger in (2 * p + 4, (size + p) // 2, size):
            if scores[start] != SINGULAR or subset.sum() == size:
                break
            subset[:] = ranks[start] < min(larger, size)
            scores[start] = concentrate(columns, subset, size, 3)[0]
    finalists = weights[scores.argsort(kind="stable")[:FINALISTS]]
    final_scores = [concentrate(columns, subset, size, 100)[0] for subset in finalists]
    return np.flatnonzero(finalists[np.argmin(final_scores)])


@compiled
def concentrate(columns: Floats, weights: Floats, size: int, steps: int) -> tuple[float, Floats]:
    """Replace the subset by the `size` rows nearest to it, until it stays or `steps` are spent.

    Each step lowers the determinant. Returns its logarithm (SINGULAR for a flat subset) and all
    rows' squared distances, with the unbiased covariance.
    """
    p, n = columns.shape
    mean, factor = np.empty(p), np.empty((p, p))
    block = np.empty((p, min(n, _BLOCK)))
    distances, scratch = np.zeros(n), np.empty(n)
    for step in range(steps + 1):
        count = 0.0
        for i in range(n):
            count += weights[i]
        row_products(columns, weights, mean)
        weighted_gram(columns, weights, factor)
        for j in range(p):
            mean[j] /= count
            for k in range(j + 1):
                factor[j, k] = (factor[j, k] - count * mean[j] * mean[k]) / (count - 1)
        if cholesky(factor, _LOST_PIVOT) > 0:
            return SINGULAR, distances
        _squared_distances(columns, mean, factor, block, distances)
        if step == steps:
            break
        for i in range(n):
            scratch[i] = distances[i]
        bound = _order_statistic(scratch, size - 1)
        ties, changed = size, False
        for i in range(n):
            ties -= distances[i] < bound
        for i in range(n):
            inside = distances[i] < bound
            if distances[i] == bound and ties > 0:
                inside, ties = True, ties - 1
            changed |= inside != (weights[i] > 0)
            weights[i] = inside
        if not changed:
            break
    log_determinant = 0.0
    for j in range(p):
        log_determinant -= 2 * np.log(factor[j, j])
    return log_determinant, distances


@compiled
def _squared_distances(
    columns: Floats, mean: Floats, factor: Floats, block: Floats, out: Floats
) -> None:
    """Forward substitution for a block of rows at a time, which stays in the cache."""
    p, n = columns.shape
    for start in range(0, n, block.shape[1]):
        result = out[start : start + block.shape[1]]
        for i in range(len(result)):
            result[i] = 0.0
        for j in range(p):
            solved, values = block[j, : len(result)], columns[j, start:]
            combine_rows(factor[j], block[:j], solved)
            centre, reciprocal = mean[j], factor[j, j]
            for i in range(len(result)):
                solved[i] = (values[i] - centre - solved[i]) * reciprocal
                result[i] += solved[i] * solved[i]


@compiled
def _order_statistic(values: Floats, rank: int) -> float:
    """Quickselect that partitions without branching. It reorders `values`."""
    low, high = 0, len(values)
    while True:
        pivot = values[(low + high) // 2]
        below, equal = low, 0
        for i in range(low, high):
            value = values[i]
            values[i], values[below] = values[below], value
            below += value < pivot
            equal += value == pivot
        if rank < below:
            high = below
        elif rank < below + equal:
            return pivot
        else:
            low = below
            for i in range(below, high):
                value = values[i]
                values[i], values[low] = values[low], value
                low += value == pivot
