"""Exact finishes for the problem of `interior_point`, and the duality gap that judges them.

At the minimum a few rows, at most p + 1 unless some are tied, have no residual. Every other
multiplier is at a bound. So once those rows are known, one linear system gives the answer.
"""

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.numeric.dense import cholesky, cholesky_solve, combine_rows, row_products, weighted_gram
from svmir.numeric.jit import compiled
from svmir.solver.certificate import GAP, INTERCEPT, OBJECTIVE, TOLERANCE

_GUESSES = 5
# A multiplier this near a bound leaves the intercept free, and a vertex would take an extreme one.
_INSIDE = 1e-9


@compiled
def largest(values: Floats) -> float:
    """The largest value, or 0. Positive floats order as their bits do, and those vectorise."""
    bits, most = values.view(np.int64), 0
    for i in range(len(bits)):
        most = max(most, bits[i])
    return np.int64(most).view(np.float64)


@compiled
def certify(
    columns: Floats,
    problem: Floats,
    pull: Floats,
    theta: Floats,
    beta: Floats,
    residual: Floats,
    solution: Floats,
) -> float:
    """The relative duality gap of θ and β. They replace `solution` if its gap is wider."""
    p, n = len(columns) - 1, columns.shape[1]
    cost, share, pulled, rooms = problem[1], problem[2], np.empty(p + 1), np.empty(n)
    objective, gap, freest = pull[-1] - pull[p] * theta[p], 0.0, 0
    for i in range(n):
        upper, lower = cost[i] * share[i], cost[i] * (share[i] - 1.0)
        objective += max(upper * residual[i], lower * residual[i])
        gap += max((upper - beta[i]) * residual[i], (lower - beta[i]) * residual[i])
    for i in range(n):
        rooms[i] = min(cost[i] * share[i] - beta[i], beta[i] + cost[i] * (1.0 - share[i]))
    most_room = largest(rooms)
    while freest < n - 1 and rooms[freest] < most_room:
        freest += 1
    # The dual bound needs Σβ = 0. The freest multiplier takes up what rounding has left of that
    # sum; if it cannot, the sum counts against the gap.
    row_products(columns, beta, pulled)
    shift = pulled[p] + pull[p]
    if abs(shift) < most_room:
        gap += abs(shift * residual[freest])
    else:
        gap, shift = gap + abs(shift) * (1.0 + abs(theta[p])), 0.0
    for j in range(p):
        objective += theta[j] * (0.5 * theta[j] - pull[j])
        gap += 0.5 * (theta[j] - pulled[j] - pull[j] + shift * columns[j, freest]) ** 2
    if gap < solution[GAP]:
        solution[OBJECTIVE], solution[GAP] = objective, gap
        for j in range(p + 1):
            solution[j] = theta[j]
    return gap / abs(objective)


@compiled
def try_vertex(
    columns: Floats, problem: Floats, pull: Floats, iterate: Floats, work: Floats, solution: Floats
) -> float:
    """Guess the rows with no residual from the iterate, and correct the guess.

    Returns the relative gap, or 1 if no guess held.
    """
    p, n = len(columns) - 1, columns.shape[1]
    targets, cost, share = problem[0], problem[1], problem[2]
    alpha, room, above, below = iterate[0], iterate[1], iterate[2], iterate[3]
    side, beta, residual = work[1], work[2], work[3]
    for i in range(n):
        side[i] = (room[i] < cost[i] * above[i]) * 1.0 - (alpha[i] < cost[i] * below[i])
    free, rows = np.empty(n + 1, dtype=np.intp), np.empty((p + 1, p + 1))
    theta, ones, gram = np.empty(p + 1), np.ones(p + 1), np.empty((p + 1, p + 1))
    for _ in range(_GUESSES):
        count = 0
        for i in range(n):
            free[np.uint64(count)] = i
            count += side[i] == 0.0
        if not 0 < count <= p + 1:
            break
        for i in range(n):
            beta[i] = cost[i] * abs(side[i]) * (share[i] + 0.5 * (side[i] - 1.0))
        row_products(columns, beta, theta)
        multipliers, by_intercept = np.empty(count), np.ones(count)
        for k in range(count):
            row = np.uint64(free[k])
            wanted = targets[row]
            for j in range(p + 1):
                rows[k, j] = columns[j, row]
                wanted -= rows[k, j] * (theta[j] + pull[j])
            multipliers[k] = wanted
        weighted_gram(rows[:count], ones, gram)
        if cholesky(gram[:count], 1e-13):
            break
        cholesky_solve(gram[:count], multipliers)
        cholesky_solve(gram[:count], by_intercept)
        excess, response = theta[p] + pull[p], 0.0
        for k in range(count):
            excess, response = excess + multipliers[k], response + by_intercept[k]
        for k in range(count):
            beta[free[k]] = multipliers[k] - excess / response * by_intercept[k]
            for j in range(p):
                theta[j] += beta[free[k]] * rows[k, j]
        for j in range(p):
            theta[j] += pull[j]
        theta[p] = excess / response
        combine_rows(theta, columns, residual)

        wrong = 0
        for i in range(n):
            residual[i] = targets[i] - residual[i]
            crossed = side[i] * residual[i] < 0.0
            side[i] = 0.0 if crossed else side[i]
            wrong += crossed
        for i in free[:count]:
            position = beta[i] / cost[i] + 1.0 - share[i]
            side[i] = (position > 1.0 - _INSIDE) * 1.0 - (position < _INSIDE)
            wrong += side[i] != 0.0
        if wrong == 0:
            return certify(columns, problem, pull, theta, beta, residual, solution)
    return 1.0


@compiled
def flatten_if_as_good(problems: Floats, solutions: Floats) -> None:
    """Make w exactly zero where that does as well, rather than leave rounding noise in it."""
    for k in range(len(problems)):
        problem, solution = problems[k], solutions[k]
        targets, cost, share = problem[0], problem[1], problem[2]
        # With w = 0 the objective is piecewise linear in b, with its corners at the targets.
        level = targets[0]
        for target in targets:
            if abs(target - solution[INTERCEPT]) < abs(level - solution[INTERCEPT]):
                level = target
        objective = 0.0
        for i in range(len(targets)):
            residual = targets[i] - level
            objective += cost[i] * max(share[i] * residual, (share[i] - 1.0) * residual)
        if objective <= solution[OBJECTIVE] * (1 + TOLERANCE):
            for j in range(len(solution) + INTERCEPT):
                solution[j] = 0.0
            solution[GAP] += objective - solution[OBJECTIVE]
            solution[INTERCEPT], solution[OBJECTIVE] = level, objective
