"""The variance of y along the line through each pair of rows (7.19), compiled."""

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.numeric.jit import compiled

# Stands for the variance along a line that two coinciding rows do not define.
NO_LINE = 1e30
_COINCIDENT = 1e-10
_ROWS_IN_CACHE = 16


@compiled
def tube_variances(squared: Floats, y: Floats, radius: float) -> Floats:
    """For each pair i < j, in the order of `pdist`, var(y) over rows within `radius` of its line.

    `squared` holds the rows' squared distances. With a, b and c those from i to j, i to k and
    j to k, row k lies b − (a + b − c)² / 4a from the line, so the cost does not grow with p.
    """
    n = len(y)
    variances = np.empty(n * (n - 1) // 2)
    for first in range(0, n, _ROWS_IN_CACHE):
        for j in range(first + 1, n):
            from_j = squared[j]
            for i in range(first, min(first + _ROWS_IN_CACHE, j)):
                from_i, length, centre = squared[i], squared[i, j], y[i]
                count = total = squares = 0.0
                for k in range(n):
                    along = length + from_i[k] - from_j[k]
                    inside = 4 * length * (from_i[k] - radius * radius) <= along * along
                    gap = y[k] - centre
                    gap = gap if inside else 0.0
                    count += 1.0 if inside else 0.0
                    total += gap
                    squares += gap * gap
                variance = max(squares - total * total / count, 0.0) / max(count - 1, 1.0)
                pair = n * i - i * (i + 1) // 2 + j - i - 1
                variances[pair] = variance if length > _COINCIDENT else NO_LINE
    return variances
