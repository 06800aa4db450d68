"""Mehrotra's predictor-corrector method for the check loss, one small Cholesky factor a step.

With x_i = (z_i, 1) in `columns` and residuals r_i = target_i − x_i'θ, it minimises

    ½‖w‖² − pull'θ + offset + Σ cost_i (share_i max(r_i, 0) + (1 − share_i) max(−r_i, 0)).

`pull` and `offset` come from rows that were left out with their multipliers fixed. A multiplier
β_i lies `alpha` over its lower bound and `room` under its upper, which are cost_i apart. Then

    (w, 0) = pull + Σ β_i x_i,    r_i = above_i − below_i,    alpha_i below_i = room_i above_i = 0.
"""

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.numeric.dense import cholesky, cholesky_solve, combine_rows, row_products, weighted_gram
from svmir.numeric.jit import compiled
from svmir.solver.vertex import certify, largest, try_vertex

MOST_STEPS = 600
WORK_ROWS = 9
_LOST_PIVOT = 1e-15
_NEAR_VERTEX = 0.01


@compiled
def advance(
    columns: Floats,
    problem: Floats,
    pull: Floats,
    tolerance: float,
    first: int,
    count: int,
    iterate: Floats,
    work: Floats,
    state: Floats,
    solution: Floats,
) -> bool:
    """Take `count` steps from step `first`, keeping the best in `solution`. True once finished.

    `problem` holds the targets, costs and shares, and `pull` ends with the offset. `iterate`
    and `state` (θ, then two records of progress) come from `starts`, and pass from call to call.
    """
    p, n = len(columns) - 1, columns.shape[1]
    cost, share = problem[1], problem[2]
    alpha, room, above, below, residual = iterate[0], iterate[1], iterate[2], iterate[3], iterate[4]
    weight, aim, moved, d_alpha, d_above = work[0], work[1], work[2], work[3], work[4]
    d_below, by_alpha, by_room, beta = work[5], work[6], work[7], work[8]
    theta, d_theta, normal_matrix = state[: p + 1], np.empty(p + 1), np.empty((p + 1, p + 1))

    if first == 0:
        state[-2], state[-1], solution[-2], solution[-1] = 1e300, 0.0, 0.0, 1e300

    for step in range(first, first + count):
        for i in range(n):
            by_alpha[i], by_room[i] = 1.0 / alpha[i], 1.0 / room[i]
            weight[i] = 1.0 / (above[i] * by_room[i] + below[i] * by_alpha[i])
        complementarity, size = 0.0, pull[-1] - pull[p] * theta[p]
        for i in range(n):
            beta[i] = share[i] * alpha[i] - (1.0 - share[i]) * room[i]
            complementarity += alpha[i] * below[i] + room[i] * above[i]
            size += cost[i] * max(share[i] * residual[i], (share[i] - 1.0) * residual[i])
        for j in range(p):
            size += theta[j] * (0.5 * theta[j] - pull[j])
        progress = complementarity / abs(size)
        if progress < 1e-6 or step == MOST_STEPS:
            gap = certify(columns, problem, pull, theta, beta, residual, solution)
            # Once complementarity is far below the gap, what is left of the gap is rounding.
            if min(gap, 1e3 * progress) <= tolerance or step == MOST_STEPS:
                return True
        if not 1e-100 < complementarity < 1e100:
            return True
        if (
            progress < _NEAR_VERTEX
            and try_vertex(columns, problem, pull, iterate, work, solution) <= tolerance
        ):
            return True

        # On a quadratic problem the corrector can cycle. So late steps may not raise
        # complementarity, and when they fail to lower it, two plain path-following steps, kept
        # well inside the boundary, restore progress.
        is_late, cautious_steps = progress < 0.05, state[-1] - 1.0
        if is_late and cautious_steps < 0 and complementarity > 0.9 * state[-2]:
            cautious_steps = 2.0
        state[-2], state[-1] = complementarity, cautious_steps
        to_boundary, correction = (0.9, 0.0) if cautious_steps > 0 else (0.9995, 1.0)

        weighted_gram(columns, weight, normal_matrix)
        for j in range(p):
            normal_matrix[j, j] += 1.0
        cholesky(normal_matrix, _LOST_PIVOT)

        # The predictor aims at zero complementarity. Along it, that is (1 − length) times today's
        # plus length² times `bend`, and each slack changes by a share that its multiplier fixes.
        for i in range(n):
            moved[i] = beta[i] + weight[i] * residual[i]
        _solve_step(columns, normal_matrix, pull, theta, d_theta, moved)
        bend = 0.0
        for i in range(n):
            change = weight[i] * (residual[i] - moved[i])
            rising, falling = change * by_alpha[i], change * by_room[i]
            aim[i] = max(max(-rising, 1.0 + rising), max(falling, 1.0 - falling))
            d_below[i], d_above[i] = rising * (1.0 + rising), falling * (1.0 - falling)
            bend += change * (above[i] * (1.0 - falling) - below[i] * (1.0 + rising))
        length = min(1.0, to_boundary / max(largest(aim), 1e-9))
        reached = 1.0 - length + length**2 * bend / complementarity
        centre = (reached**4 if correction else 0.2) * complementarity / (2 * n)

        # The corrector aims at the centre, and allows for the predictor's bend.
        for i in range(n):
            d_below[i] = centre * by_alpha[i] + correction * below[i] * d_below[i]
            d_above[i] = centre * by_room[i] - correction * above[i] * d_above[i]
        for i in range(n):
            aim[i] = residual[i] + d_below[i] - d_above[i]
            moved[i] = beta[i] + weight[i] * aim[i]
        _solve_step(columns, normal_matrix, pull, theta, d_theta, moved)
        for i in range(n):
            d_alpha[i] = weight[i] * (aim[i] - moved[i])
        for i in range(n):
            d_below[i] -= below[i] * (1.0 + d_alpha[i] * by_alpha[i])
            d_above[i] -= above[i] * (1.0 - d_alpha[i] * by_room[i])
        slope, bend = 0.0, 0.0
        for i in range(n):
            multiplier = max(-d_alpha[i] * by_alpha[i], d_alpha[i] * by_room[i])
            aim[i] = max(multiplier, max(-d_below[i] / below[i], -d_above[i] / above[i]))
            slope += alpha[i] * d_below[i] + room[i] * d_above[i]
            slope += d_alpha[i] * (below[i] - above[i])
            bend += d_alpha[i] * (d_below[i] - d_above[i])
        length = min(1.0, to_boundary / max(largest(aim), 1e-9))
        if is_late and slope + 2 * length * bend > 0:
            length = -0.5 * slope / bend if slope < 0 else 0.0

        for j in range(p + 1):
            theta[j] += length * d_theta[j]
        for i in range(n):
            alpha[i] += length * d_alpha[i]
            room[i] -= length * d_alpha[i]
        for i in range(n):
            below[i] += length * d_below[i]
            above[i] += length * d_above[i]
        for i in range(n):
            residual[i] -= length * moved[i]
    return False


@compiled
def _solve_step(
    columns: Floats, factor: Floats, pull: Floats, theta: Floats, d_theta: Floats, moved: Floats
) -> None:
    """From the multipliers aimed at in `moved`, θ's step. `moved` becomes the fitted values'."""
    p = len(columns) - 1
    row_products(columns, moved, d_theta)
    for j in range(p):
        d_theta[j] += pull[j] - theta[j]
    d_theta[p] += pull[p]
    cholesky_solve(factor, d_theta)
    combine_rows(d_theta, columns, moved)
