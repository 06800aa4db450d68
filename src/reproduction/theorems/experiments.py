"""Simulate data, estimate from it, and say whether each event of a theorem happened."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, permutations

import numpy as np
from numpy.random import Generator

from reproduction.theorems.designs import DrawCoefficients, DrawPredictors, Link, linear, normal
from svmir.covariance.whitening import whiten
from svmir.laws.association import squared_multiple_correlation
from svmir.laws.ordering import arctan_law, elliptical_law, joint_ordering_law
from svmir.numeric.arrays import Floats
from svmir.solver.hinge import solve_hinge

Order = tuple[int, ...]
Law = Callable[[Floats, Order], Floats]

PAIRS = ((0, 1), (1, 2), (0, 2))
TRIPLES = tuple(permutations(range(3)))


@dataclass(frozen=True)
class Outcomes:
    """For one event, a value per repeat: whether it happened, that less its bias, and the law."""

    happened: Floats
    corrected: Floats
    law: Floats


def arctan(eigenvalues: Floats, order: Order) -> Floats:
    return arctan_law(*eigenvalues.T[list(order)])


def joint(eigenvalues: Floats, order: Order) -> Floats:
    return joint_ordering_law(*eigenvalues.T[list(order)])


def product_of_pairs(eigenvalues: Floats, order: Order) -> Floats:
    return arctan(eigenvalues, order[:2]) * arctan(eigenvalues, order[1:])


def elliptical(covariance: Callable[[Floats], Floats]) -> Law:
    """Theorem 6 for fixed eigenvalues, from which `covariance` gives that of g."""

    def law(eigenvalues: Floats, order: Order) -> Floats:
        leading = eigenvalues[0, :3]
        return np.full(len(eigenvalues), elliptical_law(leading, covariance(leading))[order])

    return law


def theorem_6_as_printed(eigenvalues: Floats, order: Order) -> Floats:
    """The printed formula for a Brownian g: g_i / g_j has location 0 and scale √(λ_i / λ_j)."""
    ratio = eigenvalues[:, order[0]] / eigenvalues[:, order[1]]
    scale, location = np.sqrt(ratio), 0.0
    d1, d2 = 2 * scale * np.sqrt(ratio), location**2 + scale**2 - ratio
    return 2 / np.pi * np.arctan(d1 / (d2 + np.hypot(d1, d2)))


@dataclass(frozen=True)
class Regression:
    """Y = link(β'X) with q columns, and its association with powers of X's principal components.

    The components and the associations are both estimated from the n rows. Their noise blurs the
    order, which pulls a frequency toward one half: by O(1/n), or by O(1/√n) for squared
    components, whose correlations are of second order in β. The same estimates from each half of
    the rows show the size of that pull, and Quenouille's jackknife removes its leading term.
    """

    predictors: DrawPredictors
    coefficients: DrawCoefficients
    link: Link = linear
    q: int = 1
    power: int = 1
    n: int = 400
    association: Callable[[Floats, Floats], Floats] = squared_multiple_correlation
    orders: tuple[Order, ...] = PAIRS
    law: Law = arctan

    def __call__(self, rng: Generator, repeats: int) -> dict[str, Outcomes]:
        X = self.predictors(rng, repeats, self.n)
        beta = self.coefficients(rng, X, self.q)
        y = self.link(rng, X.values @ beta, X.values)
        parts = (slice(None), slice(self.n // 2), slice(self.n // 2, None))
        strengths = np.array([self._strengths(X.values[:, rows], y[:, rows]) for rows in parts])
        growth = 2 ** (1 / self.power)
        outcomes = {}
        for order in self.orders:
            steps = [strengths[..., i] > strengths[..., j] for i, j in pairwise(order)]
            whole, *halves = np.all(steps, axis=0).astype(np.float64)
            corrected = (growth * whole - np.mean(halves, axis=0)) / (growth - 1)
            name = " > ".join(str(k + 1) for k in order)
            outcomes[name] = Outcomes(whole, corrected, self.law(X.eigenvalues, order))
        return outcomes

    def _strengths(self, X: Floats, y: Floats) -> Floats:
        """The association of y with each of the sample's first three components."""
        centred = X - np.full((1, X.shape[1]), 1 / X.shape[1]) @ X
        leading = np.linalg.eigh(centred.mT @ centred).eigenvectors[..., :-4:-1]
        scores = (leading.mT @ centred.mT) ** self.power
        return self.association(scores[..., None], y[:, None])


@dataclass(frozen=True)
class Hyperplane:
    """The normal that separates the top third of Y = X₁ + noise, among three correlated predictors.

    If it is unbiased for the direction of X₁, each other coordinate is as often positive as not.
    `curvature` bends X₂ against X₁, which breaks ellipticity.
    """

    curvature: float
    n: int = 200

    def __call__(self, rng: Generator, repeats: int) -> dict[str, Outcomes]:
        X = normal(rng, (repeats, self.n, 3)).cumsum(axis=2)
        X /= np.sqrt(rng.chisquare(8, (repeats, self.n, 1)) / 8)
        X[..., 1] += self.curvature * X[..., 0] ** 2
        y = X[..., 0] + normal(rng, (repeats, self.n))
        labels = np.where(y > np.quantile(y, 2 / 3, axis=1, keepdims=True), 1.0, -1.0)
        normals = np.array(list(map(self._normal, X, labels)))
        # A normal that vanishes leans neither way.
        positive, half = (1 + np.sign(normals)) / 2, np.full(repeats, 0.5)
        return {f"ψ{k + 1} > 0": Outcomes(positive[:, k], positive[:, k], half) for k in (1, 2)}

    @staticmethod
    def _normal(X: Floats, labels: Floats) -> Floats:
        whitening = whiten(X)
        return whitening.matrix @ solve_hinge(whitening.scores, labels, 1.0)[:-1]
