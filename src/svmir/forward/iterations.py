"""The three ways of alternating between windows and directions."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import brentq

from svmir.core.spectrum import Spectrum, outer_product_spectrum
from svmir.forward.regression import Regression
from svmir.forward.windows import Windows, window_moments
from svmir.numeric.arrays import Floats
from svmir.numeric.subspace import subspace_distance

# A larger sample is searched on this many rows, and only the last steps use them all.
SEARCH_ROWS = 2000
_ADAPTIVE_STEPS = 6
_MOST_STEPS = 10
_STEPS_ON_ALL_ROWS = 4
_SETTLED = 2e-3
_LIMIT = "the local gradients span no more, as when y is exactly linear or nearly constant"


def structure_adaptive(sample: Regression, d: int, steps: int = _ADAPTIVE_STEPS) -> Spectrum:
    """Start from round windows, and stretch them along the directions with small gradients."""
    metric = _scaled_to_hold(np.eye(sample.Z.shape[1]), sample.thinned(SEARCH_ROWS))
    stages = [sample.thinned(SEARCH_ROWS)] * steps
    if len(sample.Z) > SEARCH_ROWS:
        stages += [sample] * _STEPS_ON_ALL_ROWS
    for stage, following in zip(stages, [*stages[1:], sample], strict=True):
        spectrum = _gradient_spectrum(window_moments(stage, metric))
        if not spectrum.determined:
            break
        # The d leading directions count alike, or a weak one would be smoothed away for good.
        values = spectrum.eigenvalues[: spectrum.determined]
        sharpness = np.sqrt(np.minimum(values / values[:d][-1], 1.0))
        metric = _scaled_to_hold(spectrum.vectors * sharpness, following)
    return spectrum


def outer_product_of_gradients(sample: Regression, d: int) -> Spectrum:
    """Refit the gradients in windows that depend on the d leading directions alone."""
    start = structure_adaptive(sample.thinned(SEARCH_ROWS), d)
    return _settle(sample, start, d, lambda windows, _: _gradient_spectrum(windows))


def minimum_average_variance(sample: Regression, d: int) -> Spectrum:
    """Fit the planes and the directions in turn, each by least squares."""
    return _settle(sample, structure_adaptive(sample.thinned(SEARCH_ROWS), d), d, _mave_step)


def bandwidth(n: int, d: int) -> float:
    """The normal reference rule, for d whitened indices."""
    return float(n ** (-1 / (d + 4)))


def _gradient_spectrum(windows: Windows, basis: Floats | None = None) -> Spectrum:
    weights = windows.trust / np.linalg.norm(windows.trust)
    slopes = windows.slopes(basis) * weights[:, None, None]
    rows = slopes.transpose(0, 2, 1).reshape(-1, slopes.shape[1])
    return outer_product_spectrum(rows if basis is None else rows @ basis.T, _LIMIT)


def _mave_step(windows: Windows, basis: Floats) -> Spectrum:
    p, d = basis.shape
    spread = windows.spread.reshape(-1, p * p)
    for _ in range(2):
        slopes = windows.slopes(basis)
        trusted = slopes * windows.trust[:, None, None]
        # The normal equations: Σ_j (b_j b_j') ⊗ S_j vec(B) = Σ_j b_j ⊗ c_j.
        left = (trusted @ slopes.transpose(0, 2, 1)).reshape(-1, d * d).T @ spread
        left = left.reshape(d, d, p, p).transpose(0, 2, 1, 3).reshape(d * p, d * p)
        right = np.tensordot(trusted, windows.cross, axes=([0, 2], [0, 2])).ravel()
        # Damping holds a direction in place where the data say nothing of it.
        damping = 1e-12 * left.trace() + np.finfo(np.float64).tiny
        moved = np.linalg.solve(left + damping * np.eye(d * p), right + damping * basis.T.ravel())
        basis = np.linalg.qr(moved.reshape(d, p).T)[0]
    return _gradient_spectrum(windows, basis)


def _settle(
    sample: Regression, spectrum: Spectrum, d: int, step: Callable[[Windows, Floats], Spectrum]
) -> Spectrum:
    stages = [(sample.thinned(SEARCH_ROWS), _MOST_STEPS)]
    if len(sample.Z) > SEARCH_ROWS:
        stages.append((sample, _STEPS_ON_ALL_ROWS))
    for stage, steps in stages:
        n, p = stage.Z.shape
        for _ in range(steps):
            if spectrum.determined < d:
                return spectrum
            basis = spectrum.vectors[:, :d]
            usual = n * _expected_share(np.full(d, bandwidth(n, d) ** -2))
            metric = _scaled_to_hold(basis, stage, max(usual, p))
            spectrum = step(window_moments(stage, metric), basis)
            if spectrum.determined >= d:
                change = subspace_distance(basis.T, spectrum.vectors[:, :d].T)
                if change < _SETTLED * np.sqrt(200 / n):
                    break
    return spectrum


def _expected_share(precisions: Floats) -> float:
    """The mean weight between two rows of a standard normal sample."""
    return float(np.exp(-np.log1p(2 * precisions).sum() / 2))


def _scaled_to_hold(shape: Floats, sample: Regression, rows: float | None = None) -> Floats:
    """`shape`, whose columns are orthogonal, scaled so that a window holds about `rows` rows."""
    n, p = sample.Z.shape
    share = min((rows or max(2 * p, n ** (2 / 3) / 2)) / n, 0.8)
    precisions = np.einsum("ij,ij->j", shape, shape)
    log_scale = brentq(lambda t: _expected_share(np.exp(2 * t) * precisions) - share, -10, 20)
    return shape * np.exp(log_scale)
