"""The smooth functions of a few indices: a plane plus a Gaussian process of low rank."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dtrtri

from svmir.core.ordering import evenly_spaced
from svmir.numeric.arrays import Floats
from svmir.numeric.pivoting import kernel_factor
from svmir.refined.smooth import Smooth

_UNEXPLAINED_VARIANCE = 1e-4
# Length scales, in standard deviations of an index, stay within these.
_SHORTEST, _LONGEST = 0.1, 8.0


def closeness(points: Floats, centres: Floats) -> Floats:
    """1 / (1 + ‖point − centre‖² / 4), whose square is the rational quadratic kernel."""
    left = np.empty((len(points), points.shape[1] + 2))
    left[:, 2:], left[:, 0], left[:, 1] = points, 1.0, np.einsum("ij,ij->i", points, points)
    right = np.empty((left.shape[1], len(centres)))
    right[2:], right[1] = centres.T / -2, 0.25
    right[0] = 1 + np.einsum("ij,ij->i", centres, centres) / 4
    near = left @ right
    return np.reciprocal(near, out=near)


@dataclass(frozen=True)
class Space:
    """A plane in u, plus bumps in u `metric`.

    `root` combines the bumps at `centres` into functions that are independent under the prior.
    """

    metric: Floats
    centres: Floats
    root: Floats

    @classmethod
    def over(cls, indices: Floats, metric: Floats, most: int) -> Space:
        """Centres at the rows that a pivoted Cholesky factorisation of the kernel picks."""
        if not metric.size:
            return cls(metric, metric, metric)
        points = indices[evenly_spaced(len(indices), 3 * most)] @ metric
        # An uneven diagonal keeps rounding from choosing among equal pivots.
        diagonal = 1 + np.arange(len(points))[::-1] * (1e-6 / max(len(points) - 1, 1))
        factor, pivots = kernel_factor(points, False, most, _UNEXPLAINED_VARIANCE, diagonal)
        return cls(metric, points[pivots], dtrtri(np.triu(factor[:, pivots]))[0])


class Design:
    """A space's features at the rows' `indices`: 1, the indices and the independent functions."""

    def __init__(self, space: Space, indices: Floats) -> None:
        self.space, self.indices, self.plane = space, indices, indices.shape[1] + 1
        self.points = indices @ space.metric
        near = closeness(self.points, space.centres)
        bumps = near**2
        # How fast each bump falls with half the squared distance from its centre.
        self._falls = np.multiply(near, bumps, out=near)
        self.features = np.empty((len(indices), self.plane + len(space.centres)))
        self.features[:, 0], self.features[:, 1 : self.plane] = 1.0, indices
        np.matmul(bumps, space.root, out=self.features[:, self.plane :])

    def gradients(self, coefficients: Floats) -> Floats:
        """The derivatives of a function in the indices, at each row."""
        space = self.space
        heights = space.root @ coefficients[self.plane :]
        pulls = self._falls @ np.column_stack([heights, space.centres * heights[:, None]])
        curved = (pulls[:, 1:] - self.points * pulls[:, :1]) @ space.metric.T
        return curved + coefficients[1 : self.plane]

    def stretched(self, smooths: Sequence[Smooth], step: float) -> Floats:
        """The metric, moved by up to a factor exp(`step`) towards a larger marginal likelihood."""
        slopes, axes = np.linalg.eigh(self.metric_slope(smooths))
        # Every axis on which the data have a clear opinion moves by about the whole step.
        factors = np.exp(-step * slopes / (np.abs(slopes) + 2))
        left, rates, _ = np.linalg.svd(self.space.metric @ (axes * factors))
        return left * rates.clip(1 / _LONGEST, 1 / _SHORTEST)

    def metric_slope(self, smooths: Sequence[Smooth]) -> Floats:
        """The derivative in E of the marginal deviance, where points and centres gain I + E."""
        root, centres, plane = self.space.root, self.space.centres, self.plane
        by_bump, by_kernel = np.zeros_like(self._falls), np.zeros_like(root)
        for smooth in smooths:
            heights = root @ smooth.coefficients[plane:]
            doubt = root @ smooth.inverse_root[plane:]
            pulls = self.features @ (smooth.inverse_root @ doubt.T)
            pulls -= smooth.residuals[:, None] * heights
            by_bump += pulls * (2 * smooth.channel.weights[:, None])
            by_kernel += smooth.penalty * (np.outer(heights, heights) + doubt @ doubt.T)
            by_kernel -= root @ root.T
        by_kernel *= (near := closeness(centres, centres)) * near**2
        by_bump *= self._falls
        return -_scatter(self.points, centres, by_bump) - _scatter(centres, centres, by_kernel)


def _scatter(points: Floats, centres: Floats, weights: Floats) -> Floats:
    """Σ weights[i, j] (points[i] − centres[j])(points[i] − centres[j])'."""
    cross = points.T @ (weights @ centres)
    own = (points.T * weights.sum(axis=1)) @ points + (centres.T * weights.sum(axis=0)) @ centres
    return own - cross - cross.T
