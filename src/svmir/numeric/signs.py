"""A choice of sign that rounding cannot turn."""

import numpy as np

from svmir.numeric.arrays import Floats

# Numbers that differ by less than this share are equal but for rounding.
TIED = 1e-6


def leading_signs(rows: Floats) -> Floats:
    """The sign of each row's largest entry: of the first of them, as on a symmetric design."""
    sizes = np.abs(rows)
    leading = (sizes >= (1 - TIED) * sizes.max(axis=1, keepdims=True)).argmax(axis=1)
    return np.copysign(1.0, rows[np.arange(len(rows)), leading])
