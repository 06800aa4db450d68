"""Hyperplanes under the check loss: share · r for a residual r > 0, else (share − 1) · r.

That is the loss of quantile regression, and the hinge is a case of it: the target is the label,
and the share is 1 for the label +1 and 0 for −1. A problem is an array of shape (3, n) that holds
the rows' targets, costs and shares.
"""

import numpy as np
from scipy.sparse import csr_array

from svmir.numeric.arrays import Floats, Indices
from svmir.solver.certificate import GAP, OBJECTIVE, TOLERANCE, certified
from svmir.solver.interior_point import WORK_ROWS, advance
from svmir.solver.rows import Rows
from svmir.solver.smoothing import Stage, narrowing_stages
from svmir.solver.starts import repays_a_rough_solution, start_blind, start_near
from svmir.solver.vertex import flatten_if_as_good

_ATTEMPTS, _ROUNDS = 9, 4
# Compiled code cannot be interrupted, so it returns after about this many multiplications.
_WORK_PER_CALL = 100_000_000


def solve_check(Z: Rows, problems: Floats) -> Floats:
    """For each problem, w followed by b. Costs are positive, and targets have about unit spread.

    Where no hyperplane does better than w = 0, w is exactly zero.
    """
    n, p = Z.shape
    size = 100 + 10 * p + int(np.sqrt(n))
    if n < 6 * size:
        return certified(_solve_whole(Z, problems))
    Z = Rows(np.ascontiguousarray(Z.base), Z.matrix)
    return certified(np.array([_solve_near_corner(Z, problem, size) for problem in problems]))


def interior_point(Z: Floats, problems: Floats, pull: Floats, tolerance: float) -> Floats:
    """A solution for each problem, from every row of Z. `pull` ends with the offset."""
    n, p = Z.shape
    room = _aligned(WORK_ROWS + p + 1 + 5 * len(problems), n)
    work, columns = room[:WORK_ROWS], room[WORK_ROWS : WORK_ROWS + p + 1]
    columns[:p], columns[p] = Z.T, 1.0
    iterates = room[WORK_ROWS + p + 1 :].reshape(-1, 5, n)
    states, solutions = np.zeros((2, len(problems), p + 3))
    if repays_a_rough_solution(problems, p):
        states[:, : p + 1] = start_near(columns, problems, iterates)
    else:
        start_blind(problems, p, iterates)
    count = 1 + _WORK_PER_CALL // (n * (p + 8) ** 2)
    for problem, iterate, state, best in zip(problems, iterates, states, solutions, strict=True):
        step = 0
        while not advance(
            columns, problem, pull, tolerance, step, count, iterate, work, state, best
        ):
            step += count
    return solutions


def _aligned(rows: int, n: int) -> Floats:
    """An empty matrix that starts on a cache line, which saves a tenth of a step."""
    spare = np.empty(rows * n + 8)
    start = -spare.__array_interface__["data"][0] % 64 // 8
    return spare[start : start + rows * n].reshape(rows, n)


def _solve_whole(Z: Rows, problems: Floats) -> Floats:
    solutions = interior_point(Z.mapped(Z.base), problems, np.zeros(Z.shape[1] + 2), TOLERANCE)
    flatten_if_as_good(problems, solutions)
    return solutions


def _solve_near_corner(Z: Rows, problem: Floats, size: int) -> Floats:
    """For long data: solve exactly for about `size` rows, holding the others' multipliers fixed."""
    previous, attempts = 2 * len(Z.base), 0
    for stage in narrowing_stages(Z, problem, size // 2):
        count = len(stage.band)
        # A band that stops shrinking holds rows exactly at the corner: ties, or a zero normal.
        if count <= size or 0.8 * previous < count:
            solution, attempts = _finish(Z, problem, stage, size), attempts + 1
            if solution is not None:
                return solution
            if attempts == _ATTEMPTS:
                break
        previous = count
    return _solve_whole(Z, problem[None])[0]


def _finish(Z: Rows, problem: Floats, stage: Stage, size: int) -> Floats | None:
    """The solution, if freeing the near rows closes the duality gap of the whole problem.

    Too many near rows are pooled in groups that share a multiplier. Like fixing a multiplier, that
    only restricts the dual problem, so its value is still a lower bound.
    """
    targets, costs, shares = problem
    rows = stage.band
    if len(rows) <= size:
        rows = np.abs(stage.residuals).argpartition(size)[:size]
    rows, starts = _pool(rows, shares, stage.residuals, size)
    fixed = stage.beta.copy()
    for _ in range(_ROUNDS):
        ends = np.append(starts, len(rows))
        members = csr_array((costs[rows], rows, ends), shape=(len(starts), len(costs)))
        totals = np.add.reduceat(costs[rows], starts)
        pooled = np.array([[members @ targets / totals, totals, shares[rows[starts]]]])
        fixed[rows] = 0.0
        pull = np.append(Z.mapped(fixed @ Z.base), [fixed.sum(), fixed @ targets])
        tolerance = TOLERANCE * len(starts) / len(costs)
        means = Z.mapped(members @ Z.base / totals[:, None])
        (solution,) = interior_point(means, pooled, pull, tolerance)
        if not solution[GAP] <= TOLERANCE * solution[OBJECTIVE]:
            return None
        normal, residuals = solution[:-3], targets - Z.fitted(solution[:OBJECTIVE])
        losses = costs * (shares - (residuals < 0)) * residuals
        whole = 0.5 * normal @ normal + losses.sum()
        solution[OBJECTIVE:] = whole, whole - solution[OBJECTIVE] + solution[GAP]
        flatten_if_as_good(problem[None], solution[None])
        if solution[GAP] <= 2 * TOLERANCE * solution[OBJECTIVE]:
            return solution
        # A fixed row adds to the gap only if it crossed the corner.
        excess = losses - fixed * residuals
        excess[rows] = 0.0
        crossed = np.flatnonzero(excess > TOLERANCE * whole / len(costs))
        if not len(crossed):
            return None
        crossed, more = _pool(crossed, shares, residuals, size)
        rows, starts = np.append(rows, crossed), np.append(starts, len(rows) + more)
    return None


def _pool(rows: Indices, shares: Floats, residuals: Floats, size: int) -> tuple[Indices, Indices]:
    """`rows` reordered, and where each of about `size` groups of like rows starts."""
    if len(rows) <= size:
        return rows, np.arange(len(rows))
    rows = rows[np.lexsort((residuals[rows], shares[rows]))]
    other_loss = np.diff(shares[rows], prepend=-1.0) != 0
    starts = np.flatnonzero(other_loss | (np.diff(residuals[rows], prepend=0.0) > 1e-13))
    return rows, np.union1d(starts[:: -(-len(starts) // size)], np.flatnonzero(other_loss))
