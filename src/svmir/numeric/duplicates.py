"""Telling equal rows, and sorting rows, without comparing every column of a long table."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from svmir.numeric.arrays import Floats, Indices, Mask

_NUMBERS_PER_BLOCK = 2**16


def row_keys(X: Floats) -> NDArray[np.uint64]:
    """A 64-bit hash of each row. Integer arithmetic gives equal rows exactly equal keys."""
    keys, step = np.empty(len(X), np.uint64), max(_NUMBERS_PER_BLOCK // X.shape[1], 1)
    for start in range(0, len(X), step):
        # Adding zero turns −0.0 into 0.0. Round numbers differ in their high bits alone.
        bits = (X[start : start + step] + 0.0).view(np.uint64)
        bits ^= bits >> np.uint64(40)
        keys[start : start + step] = bits @ _multipliers(X.shape[1])
    return keys


def has_ties(values: NDArray[np.generic]) -> bool:
    ordered = np.sort(values)
    return bool(np.count_nonzero(ordered[1:] == ordered[:-1]))


def in_a_tie(*keys: Floats) -> Mask:
    """Which places of a sorted table, given by its columns, equal the one before or after."""
    like_next = np.all([np.diff(key) == 0 for key in keys], axis=0)
    return np.append(like_next, False) | np.append(False, like_next)


def sorted_rows(X: Floats) -> Indices:
    """The rows by their last column, then by the one before, and so on."""
    last = np.ascontiguousarray(X[:, -1])
    order = last.argsort()
    # Sorting on every column is slow, so it is kept for the rows that the last one leaves tied.
    tied = in_a_tie(last[order])
    order[tied] = order[tied][np.lexsort(X[order[tied]].T)]
    return order


@lru_cache(maxsize=8)
def _multipliers(count: int) -> NDArray[np.uint64]:
    return np.random.default_rng(0).integers(2**64, size=count, dtype=np.uint64) | np.uint64(1)
