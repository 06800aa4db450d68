"""The passes over a block of the Gram matrix, written so that the compiler vectorises them."""

import numpy as np

from svmir.core.arrays import Floats
from svmir.core.jit import compiled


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
    Here a Taylor series gives it at t/256, and e ↦ e(e + 2) doubles the argument eight times.
    """
    for i in range(len(values)):
        x = min(values[i], 40.0) * (-1 / 256)
        square = x * x
        even = 1 + square * (1 / 6 + square * (1 / 120 + square * (1 / 5040 + square / 362880)))
        odd = 1 / 2 + square * (1 / 24 + square * (1 / 720 + square / 40320))
        e = x * (even + x * odd)
        for _ in range(8):
            e = e * (e + 2)
        values[i] = e
