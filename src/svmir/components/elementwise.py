"""The passes over a block of the Gram matrix, written so that the compiler vectorises them."""

import math

import numpy as np
from numpy.typing import NDArray

from svmir.numeric.arrays import Floats
from svmir.numeric.jit import compiled

_LOG_2 = math.log(2)
# Taylor coefficients of exp(x) - 1, highest power first.
_SERIES = np.array([1 / math.factorial(power) for power in range(12, 0, -1)])


@compiled
def finish_squares(products: Floats, left: Floats, right: Floats) -> None:
    """Turn -2 u'v into |u - v|², given |u|² and |v|². What is below rounding error becomes 0."""
    for i in range(len(left)):
        row = products[i]
        for j in range(len(right)):
            lengths = left[i] + right[j]
            square = row[j] + lengths
            row[j] = square if square > 4e-15 * lengths else 0.0


@compiled
def take_roots(values: Floats) -> None:
    for i in range(len(values)):
        values[i] = np.sqrt(values[i])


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
