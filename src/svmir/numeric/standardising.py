"""Mean 0 and variance 1 (divisor n), a column at a time."""

from dataclasses import dataclass

import numpy as np

from svmir.numeric.arrays import Floats

_ROUNDING = 4 * np.finfo(np.float64).eps
_TINY = np.finfo(np.float64).tiny


@dataclass(frozen=True)
class Standardiser:
    """Call it on rows. A column that was constant has `weights` 0, and so stays out."""

    mean: Floats
    scale: Floats
    weights: Floats

    def __call__(self, X: Floats) -> Floats:
        return (X - self.mean) * self.weights


def fit_standardiser(X: Floats) -> Standardiser:
    mean, scale = _moments(X)
    varies = scale > _ROUNDING * np.abs(mean)
    if not varies.any():
        raise ValueError("Every column of X is constant, so there is nothing to find.")
    return Standardiser(mean, scale, varies / np.where(varies, scale, 1.0))


def standardise_response(y: Floats, weights: Floats | None = None) -> tuple[Floats, float]:
    """Standardised `y`, and its standard deviation."""
    mean, scale = _moments(y)
    scores = (y - mean) / (scale or 1.0)
    if weights is None:
        return scores, float(scale)
    scores -= np.average(scores, weights=weights)
    spread = np.sqrt(np.average(scores**2, weights=weights))
    return scores / (spread or 1.0), float(scale * spread)


def _moments(values: Floats) -> tuple[Floats, Floats]:
    # Subtracting a row first survives a large offset; dividing by the range, a huge or tiny scale.
    gaps = values - values[0]
    spread = np.maximum(gaps.max(axis=0) - gaps.min(axis=0), _TINY)
    gaps /= spread
    shift = gaps.sum(axis=0) / len(gaps)
    gaps -= shift
    variance = np.einsum("i...,i...->...", gaps, gaps) / len(gaps)
    return values[0] + spread * shift, spread * np.sqrt(variance)
