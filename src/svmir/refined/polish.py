"""The last steps, which use every row that agrees with the winning fit."""

import numpy as np

from svmir.core.spectrum import Spectrum
from svmir.forward.regression import Regression
from svmir.numeric.arrays import Floats, Indices
from svmir.refined.descent import Fit, Problem, begin

# A longer sample is dealt into parts, each fitted by itself, so that memory stays bounded.
_MOST_ROWS_AT_ONCE = 10_000
# Long tails put rows this far out, so they come back whatever their residuals, to be reweighted.
_DOUBTFUL = 2.0
# A prediction whose variance is more than this many times the noise's can confirm no row.
_VAGUEST = 10.0


def polish(fit: Fit, sample: Regression, remoteness: Floats) -> tuple[Spectrum, Floats]:
    """The directions, ranked by the link's mean squared slope; and each row's final weight."""
    n, d = len(sample.Z), fit.basis.shape[1]
    count = -(-n // _MOST_ROWS_AT_ONCE)
    weights = np.zeros(n)
    bases, slopes = [], []
    for first in range(count):
        rows = np.arange(first, n, count)
        part, kept = _polish_part(fit, Regression(sample.Z[rows], sample.Y[rows]), remoteness[rows])
        weights[rows[kept]] = shares = part.surface.weights
        gradients = part.surface.gradients * np.sqrt(shares / shares.sum() / count)[:, None, None]
        triangle = np.linalg.qr(gradients.transpose(0, 2, 1).reshape(-1, d), mode="r")
        bases.append(part.basis)
        slopes.append(triangle @ part.basis.T)
    basis = np.linalg.svd(np.hstack(bases), False)[0][:, :d]
    _, singular, axes = np.linalg.svd(np.vstack(slopes) @ basis, False)
    return Spectrum(singular**2, basis @ axes.T), weights


def _polish_part(fit: Fit, sample: Regression, remoteness: Floats) -> tuple[Fit, Indices]:
    surface = fit.surface
    features = surface.space.features(sample.Z)[0]
    residuals = sample.Y - features @ surface.coefficients
    # The variance of a prediction over that of the noise; far from every centre it is the prior's.
    uncertainty = np.sum((features @ surface.inverse_root) ** 2, axis=1)
    curved = features[:, surface.space.d + 1 :]
    uncertainty += (1 - np.sum(curved**2, axis=1)) / surface.penalty
    agrees = np.sum(residuals**2, axis=1) < 9 * fit.noise.squared_scale * (1 + uncertainty)
    (kept,) = np.nonzero((remoteness <= _DOUBTFUL) | (agrees & (uncertainty < _VAGUEST)))
    # A remote row that agrees counts for no more than one at the edge of the doubtful ones.
    trust = 1 / np.maximum(remoteness[kept] / _DOUBTFUL, 1.0)
    problem = Problem(Regression(sample.Z[kept], sample.Y[kept]), fit.problem.tails, trust)
    fit = begin(problem, fit.basis, surface.space.metric, residuals[kept], steps=3)
    return fit.improved(4, tune=True).improved(6), kept
