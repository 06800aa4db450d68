"""Student's t law for the residuals, whose fitted tails decide how robust the loss is."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaln

from svmir.numeric.arrays import Floats

# Degrees of freedom. The last is as good as normal.
ANY_TAILS = np.array([1.5, 3.0, 6.0, 15.0, 1e4])
NORMAL_TAILS = ANY_TAILS[-1:]


@dataclass(frozen=True)
class Noise:
    """`deviance` is minus twice the log likelihood."""

    freedom: float
    squared_scale: float
    deviance: float

    def weights(self, squares: Floats) -> Floats:
        """Those of iteratively reweighted least squares, at most 1."""
        return 1 / (1 + squares / (self.freedom * self.squared_scale))


def fit_noise(squares: Floats, counts: Floats, tails: Floats) -> Noise:
    """The likeliest t law for positive squared residuals, with freedom among `tails`."""
    if not counts.all():
        squares, counts = squares[counts > 0], counts[counts > 0]
    freedom, n, middle = tails[:, None], counts.sum(), len(squares) // 2
    scales = np.full_like(freedom, 2 * np.partition(squares, middle)[middle])
    scales[-1] = counts @ squares / n
    counted = counts * squares
    for _ in range(4):
        weights = 1 / (freedom * scales + squares)
        scales = (weights.dot(counted) / weights.dot(counts))[:, None]
    deviances = (tails + 1) * np.log1p(squares / (freedom * scales)).dot(counts)
    deviances += n * (np.log(tails * scales[:, 0]) + 2 * betaln(tails / 2, 0.5))
    best = deviances.argmin()
    return Noise(float(tails[best]), float(scales[best, 0]), float(deviances[best]))
