"""Mehrotra's predictor-corrector method for the hinge problem, one small Cholesky a step.

With a_i = label_i (z_i, 1) and θ = (w, b), it minimises ½‖w‖² − pull'θ + Σ C_i max(0, 1 − a_i'θ).
`pull` is Σ α_j a_j over rows that were left out with their multipliers fixed. The conditions are

    (w, 0) = pull + Σ α_i a_i,    a_i'θ + loss_i − surplus_i = 1,
    α_i surplus_i = 0,            (C_i − α_i) loss_i = 0,

with α, C − α, loss and surplus all non-negative.
"""

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.numeric.dense import cholesky, cholesky_solve, combine_rows, row_products, weighted_gram
from svmir.numeric.jit import compiled

MOST_STEPS = 600
_LOST_PIVOT = 1e-15


@compiled
def interior_point(
    Z: Floats, labels: Floats, cost: Floats, pull: Floats, tolerance: float, offset: float
) -> tuple[Floats, float, float]:
    """Return θ, the objective (plus `offset`) and the duality gap at the best step.

    Stops when the gap is below `tolerance` times the objective, or after MOST_STEPS.
    """
    n, p = len(Z), int(Z.shape[1])
    A = np.empty((p + 1, n))
    positive_cost, negative_cost = 0.0, 0.0
    for i in range(n):
        for j in range(p):
            A[j, i] = labels[i] * Z[i, j]
        A[p, i] = labels[i]
        positive_cost += cost[i] * (labels[i] > 0)
        negative_cost += cost[i] * (labels[i] < 0)

    work = np.empty((15, n))
    alpha, room, loss, surplus, margin = work[0], work[1], work[2], work[3], work[4]
    weight, target, moved, d_alpha, d_loss = work[5], work[6], work[7], work[8], work[9]
    d_surplus, by_alpha, by_room, aim_surplus = work[10], work[11], work[12], work[13]
    aim_loss = work[14]
    theta, d_theta, best_theta = np.zeros(p + 1), np.empty(p + 1), np.zeros(p + 1)
    normal_matrix = np.empty((p + 1, p + 1))
    best_gap, best_objective, previous, cautious_steps = 1e300, 0.0, 1e300, 0

    # Multipliers that balance between the classes satisfy the intercept's condition already.
    balance = min(positive_cost, negative_cost) or positive_cost + negative_cost
    for i in range(n):
        alpha[i] = 0.5 * cost[i] * balance / (positive_cost if labels[i] > 0 else negative_cost)
        room[i] = cost[i] - alpha[i]
        surplus[i], loss[i], margin[i] = 1.0, 1.0, 0.0

    for step in range(MOST_STEPS):
        complementarity, hinge, gap = 0.0, 0.0, 0.0
        for i in range(n):
            by_alpha[i], by_room[i] = 1.0 / alpha[i], 1.0 / room[i]
            weight[i] = 1.0 / (loss[i] * by_room[i] + surplus[i] * by_alpha[i])
            complementarity += alpha[i] * surplus[i] + room[i] * loss[i]
            shortfall = 1.0 - margin[i]
            hinge += cost[i] * max(shortfall, 0.0)
            gap += room[i] * max(shortfall, 0.0) + alpha[i] * max(-shortfall, 0.0)
        objective = offset + hinge - pull[p] * theta[p]
        for j in range(p):
            objective += theta[j] * (0.5 * theta[j] - pull[j])
        if gap < 1e-6 * abs(objective) or step == MOST_STEPS - 1:
            row_products(A, alpha, d_theta)
            # The dual bound needs Σ α label = 0. The freest row's multiplier takes up what
            # rounding has left of that sum; if it cannot, the sum counts against the gap.
            freest = 0
            for i in range(n):
                if weight[i] > weight[freest]:
                    freest = i
            shift = (d_theta[p] + pull[p]) * labels[freest]
            if abs(shift) < min(alpha[freest], room[freest]):
                gap += abs(shift * (1.0 - margin[freest]))
            else:
                gap += abs(shift) * (1.0 + abs(theta[p]))
                shift = 0.0
            for j in range(p):
                gap += 0.5 * (theta[j] - d_theta[j] - pull[j] + shift * A[j, freest]) ** 2
            if gap < best_gap:
                best_gap, best_objective = gap, objective
                for j in range(p + 1):
                    best_theta[j] = theta[j]
            # Once complementarity is far below the gap, what is left of the gap is rounding.
            if min(gap, 1e3 * complementarity) <= tolerance * abs(objective):
                break
        if not 1e-100 < complementarity < 1e100:
            break

        # On a quadratic problem the corrector can cycle. So late steps may not raise
        # complementarity, and when they fail to lower it, two plain path-following steps, kept
        # well inside the boundary, restore progress.
        is_late = complementarity < 0.05 * abs(objective)
        cautious_steps -= 1
        if is_late and cautious_steps < 0 and complementarity > 0.9 * previous:
            cautious_steps = 2
        previous = complementarity
        to_boundary, correction = (0.9, 0.0) if cautious_steps > 0 else (0.998, 1.0)

        weighted_gram(A, weight, normal_matrix)
        for j in range(p):
            normal_matrix[j, j] += 1.0
        cholesky(normal_matrix, _LOST_PIVOT)

        for i in range(n):
            aim_surplus[i], aim_loss[i] = 0.0, 0.0
        for is_predictor in (True, False):
            for i in range(n):
                target[i] = 1.0 - margin[i] + aim_surplus[i] - aim_loss[i]
                moved[i] = alpha[i] + weight[i] * target[i]
            row_products(A, moved, d_theta)
            for j in range(p):
                d_theta[j] += pull[j] - theta[j]
            d_theta[p] += pull[p]
            cholesky_solve(normal_matrix, d_theta)
            combine_rows(d_theta, A, moved)
            for i in range(n):
                d_alpha[i] = weight[i] * (target[i] - moved[i])
            for i in range(n):
                d_surplus[i] = aim_surplus[i] - surplus[i] * (1.0 + d_alpha[i] * by_alpha[i])
            for i in range(n):
                d_loss[i] = aim_loss[i] - loss[i] * (1.0 - d_alpha[i] * by_room[i])
            steepest = 1e-9
            for i in range(n):
                multiplier = max(-d_alpha[i] * by_alpha[i], d_alpha[i] * by_room[i])
                slack = max(-d_surplus[i] / surplus[i], -d_loss[i] / loss[i])
                steepest = max(steepest, max(multiplier, slack))
            length = min(1.0, to_boundary / steepest)
            # Along the step, complementarity is a parabola with this slope and bend.
            slope, bend = 0.0, 0.0
            for i in range(n):
                slope += alpha[i] * d_surplus[i] + room[i] * d_loss[i]
                slope += d_alpha[i] * (surplus[i] - loss[i])
                bend += d_alpha[i] * (d_surplus[i] - d_loss[i])
            if not is_predictor:
                if is_late and slope + 2 * length * bend > 0:
                    length = -0.5 * slope / bend if slope < 0 else 0.0
                break
            reached = complementarity + length * (slope + length * bend)
            share = (reached / complementarity) ** 3 if correction else 0.2
            centre = share * complementarity / (2 * n)
            for i in range(n):
                aim_surplus[i] = (centre - correction * d_alpha[i] * d_surplus[i]) * by_alpha[i]
            for i in range(n):
                aim_loss[i] = (centre + correction * d_alpha[i] * d_loss[i]) * by_room[i]

        for j in range(p + 1):
            theta[j] += length * d_theta[j]
        for i in range(n):
            alpha[i] += length * d_alpha[i]
            room[i] -= length * d_alpha[i]
        for i in range(n):
            surplus[i] += length * d_surplus[i]
            loss[i] += length * d_loss[i]
        for i in range(n):
            margin[i] += length * moved[i]
    return best_theta, best_objective, best_gap
