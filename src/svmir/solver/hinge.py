"""One hyperplane, with a duality gap to certify it."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from svmir.numeric.arrays import Floats, Indices
from svmir.solver.interior_point import interior_point
from svmir.solver.smoothing import Stage, decision_values, narrowing_stages

# Duality gaps, relative to the objective: the aim, and the most that rounding may excuse.
TOLERANCE = 1e-10
WORST_TOLERANCE = 1e-6
_ATTEMPTS, _ROUNDS = 9, 4


class Solution(NamedTuple):
    """`theta` is (w, b). The minimum lies between `objective` − `gap` and `objective`."""

    theta: Floats
    objective: float
    gap: float


def solve_hinge(Z: Floats, labels: Floats, C: float) -> Floats:
    """Minimise ½‖w‖² + C Σ max(0, 1 − label (w'z + b)), and return w followed by b.

    `labels` are ±1, and both occur. Where no hyperplane does better than w = 0, w is exactly zero
    rather than the rounding noise that an iterative method ends on.
    """
    Z = np.ascontiguousarray(Z)
    solution = _solve_near_margin(Z, labels, C)
    if solution is None:
        theta, objective, gap = interior_point(
            Z, labels, np.full(len(Z), C), np.zeros(Z.shape[1] + 1), TOLERANCE, 0.0
        )
        solution = _zero_if_as_good(Solution(theta, objective, gap), labels, C)
    if not solution.gap <= WORST_TOLERANCE * solution.objective:
        raise ValueError(
            f"The support vector machine cannot be solved in double precision with C={C:g}. "
            "Choose a C nearer to 1."
        )
    return solution.theta


def _zero_if_as_good(solution: Solution, labels: Floats, C: float) -> Solution:
    # With w = 0 the best intercept sides with the larger class, and each other row loses 2.
    surplus = float(labels.sum())
    objective = C * (len(labels) - abs(surplus))
    if objective > solution.objective * (1 + TOLERANCE):
        return solution
    theta = np.zeros_like(solution.theta)
    theta[-1] = np.sign(surplus)
    return Solution(theta, objective, objective - (solution.objective - solution.gap))


def _solve_near_margin(Z: Floats, labels: Floats, C: float) -> Solution | None:
    """For long data: solve exactly for a few rows, holding the others' multipliers fixed."""
    n, p = Z.shape
    size = 100 + 10 * p + int(np.sqrt(n))
    if n < 6 * size:
        return None
    previous, attempts = 2 * n, 0
    for stage in narrowing_stages(Z, labels, C, size // 2):
        count = len(stage.band)
        # A band that stops shrinking holds rows exactly on the margin: ties, or a zero normal.
        if count <= size or 0.8 * previous < count:
            solution, attempts = _finish(Z, labels, C, stage, size), attempts + 1
            if solution is not None or attempts == _ATTEMPTS:
                return solution
        previous = count
    return None


def _finish(Z: Floats, labels: Floats, C: float, stage: Stage, size: int) -> Solution | None:
    """The solution, if freeing the near rows closes the duality gap of the whole problem.

    Too many near rows are pooled in groups that share a multiplier. Like fixing a multiplier, that
    only restricts the dual problem, so its value is still a lower bound.
    """
    rows = stage.band
    if len(rows) <= size:
        rows = np.abs(stage.shortfall).argpartition(size)[:size]
    rows, starts = _pool(rows, labels, stage.shortfall, size)
    for _ in range(_ROUNDS):
        fixed = stage.alpha.copy()
        fixed[rows] = 0.0
        signed = fixed * labels
        pull = np.append(signed @ Z, signed.sum())
        ends = np.append(starts, len(rows))
        counts = np.diff(ends)
        means = csr_array((np.repeat(1 / counts, counts), rows, ends), shape=(len(starts), len(Z)))
        tolerance = TOLERANCE * len(starts) / len(Z)
        theta, objective, gap = interior_point(
            means @ Z, labels[rows[starts]], C * counts, pull, tolerance, fixed.sum()
        )
        if not gap <= TOLERANCE * objective:
            return None
        shortfall = 1 - decision_values(Z, labels, theta)
        loss = C * np.maximum(shortfall, 0)
        whole = 0.5 * theta[:-1] @ theta[:-1] + loss.sum()
        solution = _zero_if_as_good(Solution(theta, whole, whole - objective + gap), labels, C)
        if solution.gap <= 2 * TOLERANCE * solution.objective:
            return solution
        # A fixed row adds to the gap only if it crossed the margin.
        excess = loss - fixed * shortfall
        excess[rows] = 0.0
        crossed = np.flatnonzero(excess > TOLERANCE * objective / len(Z))
        if not len(crossed):
            return None
        crossed, more = _pool(crossed, labels, shortfall, size)
        rows, starts = np.append(rows, crossed), np.append(starts, len(rows) + more)
    return None


def _pool(rows: Indices, labels: Floats, shortfall: Floats, size: int) -> tuple[Indices, Indices]:
    """`rows` reordered, and where each of about `size` groups of like rows starts."""
    if len(rows) <= size:
        return rows, np.arange(len(rows))
    rows = rows[np.lexsort((shortfall[rows], labels[rows]))]
    other_class = np.diff(labels[rows], prepend=0.0) != 0
    starts = np.flatnonzero(other_class | (np.diff(shortfall[rows], prepend=0.0) > 1e-13))
    return rows, np.union1d(starts[:: -(-len(starts) // size)], np.flatnonzero(other_class))
