"""Simulate data, estimate from it, and say whether each event of a theorem happened."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, permutations, product
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from reproduction.theorems.designs import (
    SPECTRUM,
    DrawCoefficients,
    DrawPredictors,
    Link,
    linear,
    normal,
)
from svmir.laws.association import squared_multiple_correlation
from svmir.laws.ordering import arctan_law, elliptical_law, joint_ordering_law
from svmir.numeric.arrays import Floats

Order = tuple[int, ...]
Law = Callable[[Floats, Order], Floats]

PAIRS = ((0, 1), (1, 2), (0, 2))
TRIPLES = tuple(permutations(range(3)))


class Outcomes(NamedTuple):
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


def theorem_6_as_printed(variances: Callable[[Floats], Floats]) -> Law:
    """The printed formula for uncorrelated g, whose `variances` follow from the eigenvalues."""

    def law(eigenvalues: Floats, order: Order) -> Floats:
        i, j = order
        ratio, spread = eigenvalues[:, i] / eigenvalues[:, j], variances(eigenvalues[0])
        # The scale of g_i / g_j, whose location is zero.
        scale = np.sqrt(spread[i] / spread[j])
        d1, d2 = 2 * scale * np.sqrt(ratio), scale**2 - ratio
        return 2 / np.pi * np.arctan(d1 / (d2 + np.hypot(d1, d2)))

    return law


def named(order: Order) -> str:
    return " > ".join(str(k + 1) for k in order)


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
        columns = np.ascontiguousarray(X.values.mT)
        strengths = np.array([self._strengths(columns[..., rows], y[:, rows]) for rows in parts])
        growth = 2 ** (1 / self.power)
        outcomes = {}
        for order in self.orders:
            steps = [strengths[..., i] > strengths[..., j] for i, j in pairwise(order)]
            whole, *halves = np.all(steps, axis=0).astype(np.float64)
            corrected = (growth * whole - np.mean(halves, axis=0)) / (growth - 1)
            outcomes[named(order)] = Outcomes(whole, corrected, self.law(X.eigenvalues, order))
        return outcomes

    def _strengths(self, columns: Floats, y: Floats) -> Floats:
        """The association of y with each of the sample's first three components."""
        centred = columns - columns @ np.full((y.shape[1], 1), 1 / y.shape[1])
        leading = np.linalg.eigh(centred @ centred.mT).eigenvectors[..., :-4:-1]
        scores = np.ascontiguousarray(leading.mT) @ centred
        scores **= self.power
        return self.association(scores[..., None], y[:, None])


@dataclass(frozen=True)
class ExactSquares:
    """Population correlations of Y = (β'X)^degree with the squared components of a normal X.

    A sample cannot show that two correlations are both zero, so the moments are integrated
    exactly, by Gauss and Hermite's rule.
    """

    degree: int
    random_spectrum: bool = False
    n: int = 0

    def __call__(self, rng: Generator, repeats: int) -> dict[str, Outcomes]:
        nodes, weights = np.polynomial.hermite_e.hermegauss(3)
        grid = np.array(list(product(range(3), repeat=len(SPECTRUM))))
        Z, mass = nodes[grid], (weights / weights.sum())[grid].prod(axis=1)
        eigenvalues, outcomes = np.tile(SPECTRUM, (repeats, 1)), {}
        if self.random_spectrum:
            eigenvalues = -np.sort(-rng.lognormal(size=eigenvalues.shape))
        y = (normal(rng, eigenvalues.shape) * np.sqrt(eigenvalues) @ Z.T) ** self.degree
        # Every standardised square has the same variance, so covariances order as correlations do.
        strengths = abs((y * mass) @ (Z**2 - 1)).round(10)
        for i, j in PAIRS:
            wins = (strengths[:, i] > strengths[:, j]).astype(np.float64)
            outcomes[named((i, j))] = Outcomes(wins, wins, arctan(eigenvalues, (i, j)))
        return outcomes
