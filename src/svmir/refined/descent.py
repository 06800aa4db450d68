"""Fitting the directions, the link and the law of the noise in turn."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmir.forward.regression import Regression
from svmir.numeric.arrays import Floats
from svmir.refined.noise import Noise, fit_noise
from svmir.refined.surface import Space, Surface

# The link's length scales, in standard deviations of an index, stay within these.
_SHORTEST, _LONGEST = 0.1, 8.0
_SETTLED = 1e-3


@dataclass(frozen=True)
class Problem:
    """A sample, the tails that its noise may have, and a fixed weight for each row."""

    sample: Regression
    tails: Floats
    trust: Floats


@dataclass(frozen=True)
class Fit:
    problem: Problem
    surface: Surface

    @property
    def basis(self) -> Floats:
        return self.surface.space.basis

    @cached_property
    def squares(self) -> Floats:
        """Squared residuals, each corrected for the pull of its own row."""
        return np.sum(self.surface.residuals**2, axis=1) / (1 - self.surface.leverage)

    @cached_property
    def noise(self) -> Noise:
        return fit_noise(self.squares, self.problem.tails)

    @cached_property
    def score(self) -> float:
        """Minus twice the log marginal likelihood of a row, approximately. Lower is better."""
        n = len(self.squares)
        return float(
            self.noise.score + (self.surface.complexity + self.surface.space.d * np.log(n)) / n
        )

    def improved(self, steps: int, tune: bool = False) -> "Fit":
        """Reweight the rows, choose the link's smoothness again, and move the directions."""
        weights = self.problem.trust * self.noise.weights(self.squares)
        surface = _smooth(self.problem.sample, self.basis, self.surface.space.metric, weights)
        return Fit(self.problem, _descend(_tune(surface) if tune else surface, steps))


def begin(problem: Problem, basis: Floats, metric: Floats, residuals: Floats, steps: int) -> Fit:
    """Descend from `basis`, weighting the rows by the `residuals` of some earlier fit."""
    squares = np.sum(residuals**2, axis=1)
    weights = problem.trust * fit_noise(squares, problem.tails).weights(squares)
    return Fit(problem, _descend(_smooth(problem.sample, basis, metric, weights), steps))


def _smooth(sample: Regression, basis: Floats, metric: Floats, weights: Floats) -> Surface:
    return Surface(Space.over(sample.Z, basis, metric), sample, weights)


def _tune(surface: Surface) -> Surface:
    """Search the length scales, all together and then along each axis of the link's curvature."""
    d = surface.space.d
    stretches = [np.eye(d)]
    if d > 1:
        bends = surface.gradients - surface.gradients.mean(axis=0)
        bends = bends * np.sqrt(surface.weights)[:, None, None]
        axes = np.linalg.eigh(np.tensordot(bends, bends, axes=([0, 2], [0, 2])))[1]
        stretches += [np.outer(axis, axis) for axis in (axes[:, 0], axes[:, -1])]
    for stretch in stretches:
        for factor in (1 / 1.6, 1.6):
            start = surface
            for _ in range(3):
                metric = (np.eye(d) + (factor - 1) * stretch) @ surface.space.metric
                left, rates, _ = np.linalg.svd(metric)
                metric = left * np.clip(rates, 1 / _LONGEST, 1 / _SHORTEST)
                trial = _smooth(surface.sample, surface.space.basis, metric, surface.weights)
                if trial.deviance > surface.deviance - 0.1:
                    break
                surface = trial
            if surface is not start:
                break
    return surface


def _descend(surface: Surface, steps: int) -> Surface:
    """Levenberg–Marquardt steps on the directions, with the link's coefficients projected out."""
    (p, d), damping = surface.space.basis.shape, 1e-4
    for _ in range(steps if d < p else 0):
        basis = surface.space.basis
        outside = np.linalg.svd(basis)[0][:, d:]
        curvature, slope = _normal_equations(surface, surface.sample.Z @ outside)
        level = np.eye(len(slope)) * (curvature.trace() / len(slope) + 1e-12)
        for _ in range(4):
            move = np.linalg.solve(curvature + damping * level, slope)
            # The nearest orthonormal basis leaves the indices, and so the centres, in place.
            left, _, right = np.linalg.svd(basis + outside @ move.reshape(d, -1).T, False)
            trial = surface.along(left @ right)
            if trial.misfit < surface.misfit:
                break
            damping = max(10 * damping, 0.03)
        else:
            break
        gain, surface, damping = 1 - trial.misfit / surface.misfit, trial, damping / 5
        if gain < _SETTLED * 100 / len(surface.weights):
            break
    return surface


def _normal_equations(surface: Surface, others: Floats) -> tuple[Floats, Floats]:
    size = surface.space.d * others.shape[1]
    curvature, slope = np.zeros((size, size)), np.zeros(size)
    for k, residuals in enumerate(surface.residuals.T):
        jacobian = (surface.gradients[:, :, k, None] * others[:, None, :]).reshape(-1, size)
        absorbed = surface.inverse_root.T @ (surface.weighted.T @ jacobian)
        weighted = jacobian.T * surface.weights
        curvature += weighted @ jacobian - absorbed.T @ absorbed
        slope += weighted @ residuals
    return curvature, slope
