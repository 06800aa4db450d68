"""Directions with their link, and the marginal likelihood by which fits compete."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmir.numeric.arrays import Floats, Indices
from svmir.refined.laws import Law, Outcome, Rows
from svmir.refined.smooth import Smooth
from svmir.refined.space import Design, Space


@dataclass(frozen=True)
class Problem:
    """Centred predictors X, the columns `given`, and a law for each response.

    Each row counts `counts` times. The link may have up to `centres` bumps.
    """

    X: Floats
    given: Floats
    counts: Floats
    laws: Sequence[Law]
    centres: int = 60
    # If X holds principal scores, the axes (columns) along which they lie.
    axes: Floats | None = None

    def along(self, axes: Floats | None) -> Problem:
        return self if axes is None else replace(self, X=self.X @ axes, axes=axes)

    @cached_property
    def shares(self) -> Floats:
        return self.counts / self.counts.sum()


@dataclass(frozen=True)
class Loadings:
    """Directions on some `columns` of X, whose indices are uncorrelated with variance 1.

    Attributes
    ----------
    basis : ndarray of shape (columns, d)
    prior : ndarray of shape (d, d)
        Under the prior, a row of the basis is a standard normal row times this.
    selects : bool
        Whether columns may enter and leave.
    charge, spent : float
        What the marginal likelihood charges for the basis, and its degrees of freedom.
    """

    columns: Indices
    basis: Floats
    prior: Floats
    selects: bool = False
    charge: float = 0.0
    spent: float = 0.0

    @property
    def d(self) -> int:
        return self.basis.shape[1]

    def indices(self, X: Floats) -> Floats:
        return (X if len(self.columns) == X.shape[1] else X[:, self.columns]) @ self.basis

    def padded(self, p: int) -> Floats:
        basis = np.zeros((p, self.d))
        basis[self.columns] = self.basis
        return basis


@dataclass(frozen=True)
class Fit:
    problem: Problem
    loadings: Loadings
    design: Design
    outcomes: Sequence[Outcome]

    @property
    def smooths(self) -> list[Smooth]:
        return [smooth for outcome in self.outcomes for smooth in outcome.smooths]

    @property
    def own_indices(self) -> Floats:
        """The indices of the directions, without the given columns."""
        return self.design.indices[:, : self.loadings.d]

    def differs_from(self, other: Fit) -> bool:
        cosines = (self.own_indices.T * self.problem.shares) @ other.own_indices
        return bool(np.sum(cosines**2) < self.loadings.d - 0.03)

    @property
    def basis(self) -> Floats:
        """The directions (columns) on the table's own columns."""
        basis = self.loadings.padded(self.problem.X.shape[1])
        return basis if self.problem.axes is None else self.problem.axes @ basis

    @property
    def score(self) -> float:
        """Minus twice the log marginal likelihood, as of the last `linked`. Lower is better."""
        return sum(outcome.score for outcome in self.outcomes) + self.loadings.charge

    @property
    def misfit(self) -> float:
        return sum(smooth.misfit for smooth in self.smooths)

    def on(self, design: Design) -> Fit:
        """The same channels and penalties on other features."""
        outcomes = [
            replace(outcome, smooths=[smooth.on(design.features) for smooth in outcome.smooths])
            for outcome in self.outcomes
        ]
        return replace(self, design=design, outcomes=outcomes)

    def relinked(self, metric: Floats | None = None) -> Fit:
        metric = self.design.space.metric if metric is None else metric
        return linked(self.problem, self.loadings, metric, self.outcomes)

    def converged(self) -> Fit:
        """Go on with Fisher scoring, which a rare class or a steep link makes slow."""
        fit = self
        for _ in range(12):
            fit, last = fit.relinked(), fit.score
            if abs(last - fit.score) < 0.3:
                break
        return fit

    def tuned(self, rounds: int = 3) -> Fit:
        """Move the link's length scales while the marginal likelihood rises."""
        fit, step = self, 0.6
        for _ in range(rounds if self.design.plane > 1 else 0):
            trial = fit.relinked(fit.design.stretched(fit.smooths, step))
            gain = fit.score - trial.score
            fit, step = (trial, step) if gain > 0 else (fit, step / 2)
            if abs(gain) < 0.7:
                break
        return fit


def best_of(*fits: Fit | None) -> Fit:
    return min(filter(None, fits), key=lambda fit: fit.score)


def linked(
    problem: Problem, loadings: Loadings, metric: Floats, last: Sequence[Outcome | None] = ()
) -> Fit:
    """Fit the link over `loadings`, going on from the `last` outcomes if there are any."""
    indices = np.hstack([loadings.indices(problem.X), problem.given])
    design = Design(Space.over(indices, metric, problem.centres), indices)
    rows = Rows(design.features, design.plane, problem.counts, loadings.spent / len(problem.laws))
    outcomes = [law.fit(rows, last[k] if last else None) for k, law in enumerate(problem.laws)]
    return Fit(problem, loadings, design, outcomes)


def whitener(indices: Floats, shares: Floats) -> Floats:
    """The symmetric map that makes centred indices uncorrelated, which turns them least."""
    return symmetric_inverse_root((indices.T * shares) @ indices)


def symmetric_inverse_root(squares: Floats) -> Floats:
    values, axes = np.linalg.eigh(squares)
    return (axes / np.sqrt(np.maximum(values, 1e-12 * values.max(initial=1e-100)))) @ axes.T
