"""Affine maps of long tables, a block of rows at a time so that no second copy is held."""

from collections.abc import Callable, Iterator

import numpy as np

from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.parallel import blas_threads, map_in_threads

_BLOCK = 8192


def project(
    X: Floats,
    origin: Floats | float,
    matrix: Floats,
    rows: Indices | None = None,
    out: Floats | None = None,
) -> Floats:
    """(X[rows] − origin) @ matrix. Without `rows`, `out` may be X itself."""
    n = len(X if rows is None else rows)
    out = np.empty((n, matrix.shape[1])) if out is None else out

    def fill(block: slice) -> None:
        out[block] = (X[block if rows is None else rows[block]] - origin) @ matrix

    map_blocks(fill, n)
    return out


def squared_lengths(X: Floats, origin: Floats | float, matrix: Floats) -> Floats:
    """The squared length of each row of (X − origin) @ matrix."""
    parts = (project(X[block], origin, matrix) for block in _blocks(len(X)))
    return np.concatenate([np.einsum("ij,ij->i", part, part) for part in parts])


def deviations(X: Floats, origin: Floats, matrix: Floats, weights: Floats | None) -> Floats:
    """The standard deviation of each column of (X − origin) @ matrix, or 1 where that is 0."""
    scores = project(X, origin, matrix)
    shares = np.full(len(X), 1 / len(X)) if weights is None else weights / weights.sum()
    scores -= shares @ scores
    spread = np.sqrt(shares @ np.square(scores, out=scores))
    return np.where(spread > 0, spread, 1.0)


def map_blocks[Result](function: Callable[[slice], Result], n: int) -> list[Result]:
    """`function` of each block of `n` rows, on the threads that the user allows."""
    return map_in_threads(function, list(_blocks(n)), blas_threads() if n > _BLOCK else None)


def _blocks(n: int) -> Iterator[slice]:
    return (slice(start, start + _BLOCK) for start in range(0, n, _BLOCK))
