"""The passes over a block of the Gram matrix, written so that the compiler vectorises them."""

import math

import numpy as np
from numpy.typing import NDArray

from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.jit import compiled

_LOG_2 = math.log(2)
# Taylor coefficients of exp(x) - 1, highest power first.
_SERIES = np.array([1 / math.factorial(power) for power in range(12, 0, -1)])


@compiled
def finish_squares(products: Floats, left: Floats, right: Floats) -> None:
    """Turn -2 u'v into |u - v|², given |u|² and |v|²."""
    for i in range(len(left)):
        row = products[i]
        for j in range(len(right)):
            row[j] = _square(row[j], left[i] + right[j])


@compiled
def _square(product: float, lengths: float) -> float:
    """What is below rounding error becomes 0."""
    square = product + lengths
    return square if square > 4e-15 * lengths else 0.0


@compiled
def take_roots(values: Floats) -> None:
    for i in range(len(values)):
        values[i] = np.sqrt(values[i])


@compiled
def distances_within(points: Floats, order: Indices, ends: Indices) -> float:
    """The sum of the distances within each group: the rows of `order` between two `ends`."""
    total = 0.0
    for group in range(len(ends) - 1):
        size = ends[group + 1] - ends[group]
        rows, lengths = np.empty((size, points.shape[1])), np.empty(size)
        for i in range(size):
            source = points[order[ends[group] + i]]
            for k in range(len(source)):
                rows[i, k] = source[k]
        products = np.dot(rows, rows.T)
        for i in range(size):
            lengths[i] = products[i, i]
            for j in range(i):
                total += np.sqrt(_square(-2 * products[i, j], lengths[i] + lengths[j]))
    return total


@compiled
def decay(values: Floats) -> None:
    """Overwrite each t ≥ 0 with exp(-t) - 1, to full relative precision.

    The C library's expm1 takes one number at a time, and would be most of the cost of a fit.
    With -t = x - k·log 2 and |x| < 0.35, exp(-t) = 2⁻ᵏ exp(x), and a series gives exp(x) - 1.
    """
    for i in range(len(values)):
        t = min(values[i], 40.0)
        k = np.floor(t * (1 / _LOG_2) + 0.5)
        x = k * _LOG_2 - t
        square, even, odd = x * x, 0.0, 0.0
        for term in range(6):
            even = even * square + _SERIES[2 * term]
            odd = odd * square + _SERIES[2 * term + 1]
        # A double whose exponent field holds 1023 - k, and whose other bits are zero, is 2⁻ᵏ.
        power = np.int64((1023 - np.int32(k)) << 52).view(np.float64)
        small = x * (odd + x * even)
        values[i] = power * (small + 1) - 1 if k else small


@compiled
def store_single(values: Floats, factor: float, out: NDArray[np.float32]) -> float:
    """out = factor × values. Returns its sum of squares."""
    squares = 0.0
    for i in range(len(values)):
        scaled = values[i] * factor
        out[i] = scaled
        squares += scaled * scaled
    return squares
