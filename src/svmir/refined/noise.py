"""Student's t law for the residuals, whose fitted tails decide how robust the loss is."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaln

from svmir.numeric.arrays import Floats

# Degrees of freedom. The last is as good as normal.
ANY_TAILS = np.array([1.5, 3.0, 6.0, 15.0, 1e4])
NORMAL_TAILS = ANY_TAILS[-1:]
_LEAST_VARIANCE = 1e-10


@dataclass(frozen=True)
class Noise:
    """`score` is minus twice the mean log density: log variance plus a constant, if normal."""

    freedom: float
    squared_scale: float
    score: float

    def weights(self, squares: Floats) -> Floats:
        """Those of iteratively reweighted least squares, at most 1."""
        return 1 / (1 + squares / (self.freedom * self.squared_scale))


def fit_noise(squares: Floats, tails: Floats) -> Noise:
    """The t law of largest likelihood for squared residuals, with freedom among `tails`."""
    freedom, n = tails[:, None], len(squares)
    scales = np.full_like(freedom, 2 * np.partition(squares, n // 2)[n // 2] + _LEAST_VARIANCE)
    scales[-1] = squares.sum() / n + _LEAST_VARIANCE
    for _ in range(5):
        weights = 1 / (freedom + squares / scales)
        scales = (weights @ squares / weights.sum(axis=1))[:, None] + _LEAST_VARIANCE
    scores = (tails + 1) * np.log1p(squares / (freedom * scales)).sum(axis=1) / n
    scores += np.log(tails * scales[:, 0]) + 2 * betaln(tails / 2, 0.5)
    best = scores.argmin()
    return Noise(float(tails[best]), float(scales[best, 0]), float(scores[best]))
