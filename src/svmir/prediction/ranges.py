"""What becomes of a gap, of a wild cell, and of a value beyond those of the training rows."""

from dataclasses import dataclass

import numpy as np

from svmir.core.wild_cells import LEAST_GAP
from svmir.numeric.arrays import Floats, Mask

# A value may exceed its column's range by this share of that range before it is held back.
MARGIN = 0.5


@dataclass(frozen=True)
class Ranges:
    """Each column's average, least and greatest value in training, wild cells apart.

    Called on rows, it puts the average in place of a gap or a wild cell, and holds other values
    near the range. Rows that need none of that are not copied.
    """

    average: Floats
    low: Floats
    high: Floats

    def __call__(self, X: Floats) -> Floats:
        if not self.outside(X).any():
            return X
        return np.where(np.isnan(X) | self.wild(X), self.average, X.clip(*self._limits))

    def fill(self, X: Floats) -> Floats:
        gaps = np.isnan(X)
        return np.where(gaps, self.average, X) if gaps.any() else X

    def outside(self, X: Floats) -> Mask:
        """The cells that calling this changes."""
        low, high = self._limits
        return ~((low <= X) & (high >= X))

    def wild(self, X: Floats) -> Mask:
        """Cells several ranges away; on the long side of a skewed column, so many times more."""
        below, above = self.average - self.low, self.high - self.average
        varies = (below > 0) & (above > 0)
        skew = np.divide(above, below, out=np.ones(len(above)), where=varies)
        gap = LEAST_GAP * (self.high - self.low)
        low, high = self.low - gap / np.minimum(skew, 1), self.high + gap * np.maximum(skew, 1)
        return (low > X) | (high < X)

    @property
    def _limits(self) -> tuple[Floats, Floats]:
        margin = MARGIN * (self.high - self.low)
        return self.low - margin, self.high + margin


def ranges_of(X: Floats, weights: Floats | None) -> Ranges:
    """NaN is passed over. A column of nothing else is taken as zero."""
    low, high = np.nan_to_num(np.fmin.reduce(X)), np.nan_to_num(np.fmax.reduce(X))
    shares = np.full(len(X), 1 / len(X)) if weights is None else weights / weights.sum()
    average = shares @ X
    if (gappy := np.isnan(average)).any():
        part = X[:, gappy]
        present = shares @ ~np.isnan(part)
        average[gappy] = shares @ np.nan_to_num(part) / np.where(present > 0, present, 1)
    return Ranges(average.clip(low, high), low, high)
