"""Moments of Z and Y in Gaussian windows, from which every local-linear fit follows."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from svmir.core.ordering import evenly_spaced
from svmir.forward.regression import Regression
from svmir.numeric.arrays import Floats
from svmir.numeric.parallel import blas_threads, map_in_threads

# Windows are centred at no more rows than this, so that the work is linear in n.
MOST_ANCHORS = 500
_BLOCK_ENTRIES = 500_000
# The whole sample joins every window with this much weight in all. It sets the slopes of which a
# window's own rows say nothing, as across the gap in a binary predictor, and little else.
_BACKGROUND = 0.01
_SHARES = 8
_RIDGE = 1e-8


@dataclass(frozen=True)
class Windows:
    """Weighted sums about each window's own means.

    Attributes
    ----------
    mass : ndarray of shape (anchors,)
        The sum of the weights, of which the anchor's own is about 1.
    z_mean, y_mean : ndarray of shape (anchors, p) and (anchors, q)
    spread : ndarray of shape (anchors, p, p)
        The covariance of Z.
    cross : ndarray of shape (anchors, p, q)
        The covariance of Z with Y.
    """

    mass: Floats
    z_mean: Floats
    y_mean: Floats
    spread: Floats
    cross: Floats

    @property
    def trust(self) -> Floats:
        """Near 0 for a window with too few rows to fit a plane, and near 1 for a full one."""
        return self.mass / (self.mass + self.spread.shape[1])

    def slopes(self, basis: Floats | None = None) -> Floats:
        """Each window's least-squares slopes on Z, or on Z `basis`: (anchors, p or d, q)."""
        spread, cross = self.spread, self.cross
        if basis is not None:
            spread, cross = basis.T @ spread @ basis, basis.T @ cross
        return np.asarray(np.linalg.solve(spread + _RIDGE * np.eye(spread.shape[1]), cross), float)


def window_moments(sample: Regression, metric: Floats, own_row: bool = True) -> Windows:
    """The moments under the weights exp(−½‖(z − anchor) metric‖²)."""
    p, q = sample.Z.shape[1], sample.Y.shape[1]
    first, second = np.triu_indices(p)
    rows = evenly_spaced(len(sample.Z), MOST_ANCHORS)
    anchors = sample.Z[rows] @ metric
    # A block of rows at a time keeps the memory bounded.
    size = max(200, _BLOCK_ENTRIES // max(len(first) + p * q, len(anchors)))

    def sums_of(start: int) -> Floats:
        Z, Y = sample.Z[start : start + size], sample.Y[start : start + size]
        weights = gaussian_weights(anchors, Z @ metric)
        weights += _BACKGROUND / len(sample.Z)
        if not own_row:
            (inside,) = np.nonzero((start <= rows) & (rows < start + size))
            weights[inside, rows[inside] - start] = 0.0
        cross = (Z[:, :, None] * Y[:, None, :]).reshape(len(Z), -1)
        return weights @ np.hstack([np.ones((len(Z), 1)), Z, Y, cross, Z[:, first] * Z[:, second]])

    # The shares do not depend on the number of threads, so nor does the rounding.
    starts = range(0, len(sample.Z), size)
    count = _SHARES if len(starts) > 4 * _SHARES else 1
    shares = [starts[k::count] for k in range(count)]
    threads = blas_threads() if count > 1 else None
    sums = reduce(
        np.add, map_in_threads(lambda share: reduce(np.add, map(sums_of, share)), shares, threads)
    )
    mass, z_mean, y_mean, cross, squares = np.split(sums, np.cumsum([1, p, q, p * q]), axis=1)
    z_mean, y_mean = z_mean / mass, y_mean / mass
    position = np.empty((p, p), dtype=np.intp)
    position[first, second] = position[second, first] = np.arange(len(first))
    return Windows(
        mass[:, 0],
        z_mean,
        y_mean,
        (squares / mass)[:, position] - z_mean[:, :, None] * z_mean[:, None, :],
        (cross / mass).reshape(-1, p, q) - z_mean[:, :, None] * y_mean[:, None, :],
    )


def gaussian_weights(centres: Floats, points: Floats) -> Floats:
    """exp(−½‖centre − point‖²), a row for each centre."""
    exponents = centres @ points.T
    exponents -= np.einsum("ij,ij->i", centres, centres)[:, None] / 2
    exponents -= np.einsum("ij,ij->i", points, points) / 2
    # Weights that underflow would slow the processor down a hundredfold.
    return np.exp(np.maximum(exponents, -60.0, out=exponents), out=exponents)


def leave_one_out_error(sample: Regression, basis: Floats, width: float) -> float:
    """The mean squared error at the anchors of planes over Z `basis`, each without its own row."""
    indices = Regression(sample.Z @ basis, sample.Y)
    windows = window_moments(indices, np.eye(basis.shape[1]) / width, own_row=False)
    anchors = indices.thinned(MOST_ANCHORS)
    rise = np.einsum("jd,jdq->jq", anchors.Z - windows.z_mean, windows.slopes())
    return float(np.mean(np.sum((anchors.Y - windows.y_mean - rise) ** 2, axis=1)))
