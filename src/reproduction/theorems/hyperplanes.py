"""Experiments on Chapter 9's objective, and on the symmetry that makes its minimiser unbiased."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from reproduction.theorems.designs import normal
from reproduction.theorems.experiments import Outcomes
from svmir.covariance.whitening import whiten
from svmir.numeric.arrays import Floats
from svmir.solver.hinge import solve_hinge


def _sample(rng: Generator, repeats: int, n: int, curvature: float) -> tuple[Floats, Floats]:
    """Three correlated t predictors, and Y = X₁ + noise. `curvature` bends X₂ against X₁.

    Each predictor has mean zero, and the same covariance with X₁ as X₁ itself.
    """
    X = normal(rng, (repeats, n, 3)).cumsum(axis=2)
    X /= np.sqrt(rng.chisquare(8, (repeats, n, 1)) / 8)
    X[..., 1] += curvature * (X[..., 0] ** 2 - 8 / 6)
    return X, X[..., 0] + normal(rng, (repeats, n))


def _labels(y: Floats) -> Floats:
    return np.where(y > np.quantile(y, 2 / 3, axis=1, keepdims=True), 1.0, -1.0)


def _even_odds(values: Floats) -> Outcomes:
    # A value of zero, as of a normal that vanishes, leans neither way.
    positive = (1 + np.sign(values)) / 2
    return Outcomes(positive, positive, np.full(len(values), 0.5))


@dataclass(frozen=True)
class Hyperplane:
    """The normal that separates the top third of Y.

    If it is unbiased for the direction of X₁, each other coordinate is as often positive as not.
    """

    curvature: float
    n: int = 200

    def __call__(self, rng: Generator, repeats: int) -> dict[str, Outcomes]:
        X, y = _sample(rng, repeats, self.n, self.curvature)
        normals = np.array(list(map(self._normal, X, _labels(y), strict=True)))
        return {f"ψ{k + 1} > 0": _even_odds(normals[:, k]) for k in (1, 2)}

    @staticmethod
    def _normal(X: Floats, labels: Floats) -> Floats:
        whitening = whiten(X)
        return whitening.matrix @ solve_hinge(whitening.scores, labels, 1.0)[:-1]


@dataclass(frozen=True)
class Reflection:
    """A sample against another that is reflected about the true direction, as (9.5) allows.

    If the two have the same law, a moment of either is as often the larger.
    """

    curvature: float
    n: int = 50

    def __call__(self, rng: Generator, repeats: int) -> dict[str, Outcomes]:
        (X, y), (other, other_y) = (_sample(rng, repeats, self.n, self.curvature) for _ in range(2))
        reflected = 2 * other[..., :1] - other
        return {
            f"moment of X₂ and Y{mark} is larger": _even_odds(
                (X[..., 1] * y**power - reflected[..., 1] * other_y**power).mean(axis=1)
            )
            for power, mark in ((1, ""), (2, "²"))
        }


@dataclass(frozen=True)
class Objective:
    """Whether the objective at ψ for AX equals that at A'ψ for X, for random A, ψ and b.

    The penalty is ψ'Σψ, as in (9.3), or else the ψ'ψ of the standard machine (8.8).
    """

    standard: bool
    n: int = 20

    def __call__(self, rng: Generator, repeats: int) -> dict[str, Outcomes]:
        X, y = _sample(rng, repeats, self.n, 0.0)
        A, psi, b = (normal(rng, (repeats, *shape)) for shape in ((3, 3), (3, 1), (1,)))
        values = []
        for rows, vector in ((X @ A.mT, psi), (X, A.mT @ psi)):
            index = (rows @ vector)[..., 0]
            penalty = (vector**2).sum(axis=(1, 2)) if self.standard else index.var(axis=1)
            values.append(penalty + np.maximum(1 - _labels(y) * (index - b), 0).mean(axis=1))
        same = np.isclose(values[0], values[1], rtol=1e-9).astype(np.float64)
        return {"the two are equal": Outcomes(same, same, np.ones(repeats))}
