"""Telling equal rows, in time linear in the size of the table."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from svmir.numeric.arrays import Floats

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


@lru_cache(maxsize=8)
def _multipliers(count: int) -> NDArray[np.uint64]:
    return np.random.default_rng(0).integers(2**64, size=count, dtype=np.uint64) | np.uint64(1)
