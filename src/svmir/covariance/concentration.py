"""The search of FAST-MCD (Rousseeuw and Van Driessen 1999), compiled.

Data are held as `columns`, of shape (p, n), and a subset as weights of 0 and 1.
"""

import numpy as np

from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.dense import cholesky, cholesky_solve, combine_rows, row_products, weighted_gram
from svmir.numeric.jit import compiled

STARTS, FINALISTS = 24, 6
# In place of a log-determinant: a flat subset, and one that a gross outlier makes seem flat.
SINGULAR, SWAMPED = -1e300, 1e300
_LOST_PIVOT = 1e-13
_GROSS_VARIANCE = 1e6
_CLEARLY_SMALLER = 0.5
_EXCHANGE_CANDIDATES = 8
_BLOCK = 256


def best_subset(columns: Floats, size: int) -> Indices:
    """`size` rows whose covariance has a small determinant.

    The rows come in rising Mahalanobis distance, and the bulk of them has about unit scale.
    """
    p, n = columns.shape
    # One fixed stream: the estimate is a function of the data alone.
    ranks = np.random.default_rng(0).random((STARTS, n)).argsort(axis=1)
    # Small starts are likely to be free of outliers; the central rows make one more.
    ranks[0] = np.arange(n)
    weights = (ranks < p + 2).astype(np.float64)
    weights[0, :size] = 1.0
    scores, distances = np.empty(STARTS), np.empty(n)
    for start, subset in enumerate(weights):
        scores[start] = concentrate(columns, subset, size, 3, False, distances)
        # With tied values a start can be singular where the data are not: enlarge it.
        for larger in (2 * p + 4, (size + p) // 2, size):
            if scores[start] != SINGULAR or subset.sum() == size:
                break
            subset[:] = ranks[start] < min(larger, size)
            scores[start] = concentrate(columns, subset, size, 3, False, distances)

    # With many columns and many outliers no random start is clean. The shortest rows are then a
    # way out, but depend on the coordinates, so they count only when clearly better.
    shortest = np.zeros(n)
    shortest[np.einsum("ij,ij->j", columns, columns).argsort()[:size]] = 1.0
    score = concentrate(columns, shortest, size, 3, False, distances)
    if score + _CLEARLY_SMALLER < scores.min():
        weights[0], scores[0] = shortest, score

    finalists = weights[scores.argsort(kind="stable")[:FINALISTS]]
    final_scores = [
        concentrate(columns, subset, size, 100, True, distances) for subset in finalists
    ]
    return np.flatnonzero(finalists[np.argmin(final_scores)])


@compiled
def concentrate(
    columns: Floats, weights: Floats, size: int, steps: int, exchange: bool, distances: Floats
) -> float:
    """Replace the subset by the `size` rows nearest to it, until it stays or `steps` are spent.

    Each step lowers the determinant. With `exchange`, a subset that stays is tried with single
    rows swapped. Returns the log-determinant of the unbiased covariance, and writes all rows'
    squared distances.
    """
    p, n = columns.shape
    mean, factor = np.empty(p), np.empty((p, p))
    block = np.empty((p, min(n, _BLOCK)))
    scratch = np.empty(n)
    for step in range(steps + 1):
        count = 0.0
        for i in range(n):
            count += weights[i]
        row_products(columns, weights, mean)
        weighted_gram(columns, weights, factor)
        largest = 0.0
        for j in range(p):
            largest = max(largest, factor[j, j] / count)
            mean[j] /= count
            for k in range(j + 1):
                factor[j, k] = (factor[j, k] - count * mean[j] * mean[k]) / (count - 1)
        if cholesky(factor, _LOST_PIVOT) > 0:
            return SWAMPED if largest > _GROSS_VARIANCE else SINGULAR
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
        if not (changed or (exchange and _exchange(columns, weights, mean, factor, distances))):
            break
    log_determinant = 0.0
    for j in range(p):
        log_determinant -= 2 * np.log(factor[j, j])
    return log_determinant


@compiled
def _exchange(
    columns: Floats, weights: Floats, mean: Floats, factor: Floats, distances: Floats
) -> bool:
    """Swap the pair near the boundary that most lowers the determinant, if any (Hawkins 1994).

    With leverages h, swapping row i for row j multiplies it by (1 − h_ii)(1 + h_jj) + h_ij².
    """
    p, n = columns.shape
    size = 0
    for i in range(n):
        size += weights[i] > 0
    count = min(_EXCHANGE_CANDIDATES, size, n - size)
    # Row 0 lists the farthest rows inside, row 1 the nearest outside, by insertion.
    rows, keys = np.zeros((2, count + 1), dtype=np.intp), np.full((2, count + 1), 1e300)
    for i in range(n):
        side, key = (0, -distances[i]) if weights[i] > 0 else (1, distances[i])
        k = count
        while k > 0 and key < keys[side, k - 1]:
            rows[side, k], keys[side, k] = rows[side, k - 1], keys[side, k - 1]
            k -= 1
        rows[side, k], keys[side, k] = i, key
    solved, best, leaving, entering = np.empty(p), 1 - 1e-10, -1, -1
    for i in rows[0, :count]:
        for k in range(p):
            solved[k] = columns[k, i] - mean[k]
        cholesky_solve(factor, solved)
        for j in rows[1, :count]:
            product = 0.0
            for k in range(p):
                product += solved[k] * (columns[k, j] - mean[k])
            h_ii, h_jj = 1 / size + distances[i] / (size - 1), 1 / size + distances[j] / (size - 1)
            ratio = (1 - h_ii) * (1 + h_jj) + (1 / size + product / (size - 1)) ** 2
            if ratio < best:
                best, leaving, entering = ratio, i, j
    if leaving >= 0:
        weights[leaving], weights[entering] = 0.0, 1.0
    return leaving >= 0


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
