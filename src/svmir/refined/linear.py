"""The rival with a straight link: ridge regression under each law, for any number of columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.refined.fit import Problem
from svmir.refined.laws import Outcome, Rows
from svmir.refined.smooth import Smooth

_MOST_AXES = 600
_PASSES = 3


@dataclass(frozen=True)
class Axes:
    """X's leading principal axes (columns), and the rows' scores on them with their variances."""

    vectors: Floats
    scores: Floats
    variances: Floats

    @classmethod
    def of(cls, X: Floats, shares: Floats) -> Axes:
        roots, wide = np.sqrt(shares)[:, None], X.shape[1] > len(X)
        squares = X @ X.T * roots * roots.T if wide else (X.T * shares) @ X
        variances, vectors = np.linalg.eigh(squares)
        kept = np.flatnonzero(variances > 1e-12 * variances[-1])[::-1][:_MOST_AXES]
        variances, vectors = variances[kept], vectors[:, kept]
        if wide:
            vectors = X.T @ (vectors * roots / np.sqrt(variances))
        return cls(vectors, X @ vectors, variances)


@dataclass(frozen=True)
class Linear:
    """Each smooth function's coefficients on X, as columns.

    `shifts` says how far its value at each row would move if the row were left out.
    """

    slopes: Floats
    shifts: Floats
    outcomes: Sequence[Outcome]

    @property
    def rank(self) -> int:
        """The number of directions: K classes have K functions, which span only K − 1."""
        functions = sum(max(len(outcome.smooths) - 1, 1) for outcome in self.outcomes)
        smooths = [smooth for outcome in self.outcomes for smooth in outcome.smooths]
        fitted = [
            each.features[:, each.plane :]
            @ each.coefficients[each.plane :]
            * np.sqrt(each.channel.weights.mean())
            for each in smooths
        ]
        # A direction that moves the fit by less than a standard error in all is noise.
        return int(np.clip(np.sum(np.linalg.svd(fitted, compute_uv=False) > 1), 1, functions))

    @property
    def score(self) -> float:
        return sum(outcome.score for outcome in self.outcomes)


def fit_linear(problem: Problem, axes: Axes) -> Linear:
    plane = 1 + problem.given.shape[1]
    features = np.column_stack([np.ones(len(problem.X)), problem.given, axes.scores])
    rows, outcomes = Rows(features, plane, problem.counts, straight=True), []
    for law in problem.laws:
        outcome = law.fit(rows, None)
        for _ in range(_PASSES):
            last, outcome = outcome, law.fit(rows, outcome)
            if abs(last.score - outcome.score) < 0.5:
                break
        outcomes.append(outcome)
    slopes = [smooth.coefficients[plane:] for outcome in outcomes for smooth in outcome.smooths]
    smooths = [smooth for outcome in outcomes for smooth in outcome.smooths]
    shifts = [_shifts(smooth, problem.counts) for smooth in smooths]
    return Linear(axes.vectors @ np.transpose(slopes), np.transpose(shifts), outcomes)


def _shifts(smooth: Smooth, counts: Floats) -> Floats:
    # The intercept's share of the change is left out: it would tell each row's own response.
    plane, root = smooth.plane, smooth.inverse_root
    doubts = np.einsum(
        "ij,ij->i", smooth.features @ root, smooth.features[:, plane:] @ root[plane:]
    )
    pulls = smooth.channel.weights / np.maximum(counts, 1) * smooth.residuals
    return -doubts * pulls / (1 - smooth.leverage(counts))
