"""The pivoted Cholesky factor of a kernel matrix, which is never formed."""

import numpy as np

from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.dense import combine_rows
from svmir.numeric.jit import compiled


def kernel_factor(
    points: Floats, gaussian: bool, most: int, tolerance: float, diagonal: Floats | float = 1.0
) -> tuple[Floats, Indices]:
    """L, with a column for each point and L'L near the kernel, and the pivot of each of its rows.

    At distance d the kernel is exp(−d²/2) if `gaussian`, and else (1 + d²/4)⁻². Rows are added
    until less than `tolerance` is left of `diagonal`, or there are `most`.
    """
    n = len(points)
    factor, pivots = np.empty((min(most, n), n)), np.empty(min(most, n), np.intp)
    lengths, left = np.einsum("ij,ij->i", points, points), np.full(n, diagonal)
    rank = _fill(points.T.copy(), lengths, gaussian, tolerance, left, factor, pivots)
    return factor[:rank], pivots[:rank]


@compiled
def _fill(
    columns: Floats,
    lengths: Floats,
    gaussian: bool,
    tolerance: float,
    left: Floats,
    factor: Floats,
    pivots: Indices,
) -> int:
    n = len(left)
    known, at_pivot = np.empty(n), np.empty(max(len(columns), len(factor)))
    for rank in range(len(factor)):
        pivot, row = 0, factor[rank]
        for i in range(n):
            if left[i] > left[pivot]:
                pivot = i
        if left[pivot] < tolerance:
            return rank
        for j in range(len(columns)):
            at_pivot[j] = columns[j, pivot]
        combine_rows(at_pivot, columns, row)
        for j in range(rank):
            at_pivot[j] = factor[j, pivot]
        combine_rows(at_pivot, factor[:rank], known)
        size, own = np.sqrt(left[pivot]), lengths[pivot]
        for i in range(n):
            square = own + lengths[i] - 2.0 * row[i]
            kernel = np.exp(-0.5 * square) if gaussian else 16.0 / (4.0 + square) ** 2
            row[i] = (kernel - known[i]) / size
        for i in range(n):
            left[i] -= row[i] * row[i]
        row[pivot], left[pivot], pivots[rank] = size, 0.0, pivot
    return len(factor)
