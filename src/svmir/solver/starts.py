"""Where `interior_point` starts: an iterate for each problem, strictly inside its bounds.

An iterate has the rows alpha, room, above, below and the residuals. A start only saves steps:
the solution and its certificate are the same from any.
"""

import numpy as np
from numpy.typing import NDArray

from svmir.numeric.arrays import Floats
from svmir.numeric.dense import combine_rows
from svmir.numeric.jit import compiled

Singles = NDArray[np.float32]

_PENALTY, _RELAXATION = 0.15, np.float32(1.8)


@compiled
def start_blind(problems: Floats, p: int, iterates: Floats) -> None:
    """From θ = 0."""
    n = problems.shape[2]
    for k in range(len(problems)):
        targets, cost, share = problems[k, 0], problems[k, 1], problems[k, 2]
        up, down = 0.0, 0.0
        for i in range(n):
            up, down = up + cost[i] * share[i], down + cost[i] * (1.0 - share[i])
        # Multipliers that balance meet the intercept's condition already. The more columns there
        # are to a row, the fewer rows end on the wrong side, and the smaller they start.
        balance = (min(up, down) or up + down) * max(0.5 - 0.5 * p / n, 0.1)
        rise, fall = balance / (up or 1.0), balance / (down or 1.0)
        for i in range(n):
            iterates[k, 0, i] = cost[i] * (share[i] * rise + (1.0 - share[i]) * (1.0 - fall))
            iterates[k, 1, i] = cost[i] * (share[i] * (1.0 - rise) + (1.0 - share[i]) * fall)
            iterates[k, 2, i], iterates[k, 3, i] = max(targets[i], 1.0), max(-targets[i], 1.0)
            iterates[k, 4, i] = targets[i]


def repays_a_rough_solution(problems: Floats, p: int) -> bool:
    """With few columns a step is cheap anyway, and at extreme costs ADMM gets nowhere."""
    return p >= 40 and len(problems) > 3 and 0.005 <= float(np.median(problems[:, 1, 0])) <= 20


def start_near(columns: Floats, problems: Floats, iterates: Floats) -> Floats:
    """From a rough solution, which is returned: a few rounds of ADMM (Boyd et al. 2011, §6.1).

    A round is two matrix products for all the problems at once, in single precision. Together
    they cost about one interior-point step, and save about four.
    """
    p, penalty = len(columns) - 1, _PENALTY * np.sqrt(np.median(problems[:, 1, 0]))
    ridge = np.diag(np.append(np.full(p, 1 / penalty), 0.0))
    to_theta = (columns.T @ np.linalg.inv(columns @ columns.T + ridge)).astype(np.float32)
    to_fitted, single = columns.astype(np.float32), problems.astype(np.float32)
    aims, mixed = single[:, 0].copy(), np.zeros_like(single[:, 0])
    for _ in range(20 + p // 2):
        theta = aims @ to_theta
        np.matmul(theta, to_fitted, out=aims)
        _next_aims(single, np.float32(1 / penalty), mixed, aims)
    thetas = theta.astype(np.float64)
    _step_inside(columns, problems, thetas, mixed, penalty, iterates)
    return thetas


@compiled
def _next_aims(problems: Singles, reach: np.float32, mixed: Singles, fitted: Singles) -> None:
    """`mixed` is β / penalty + residual, and `fitted` becomes what θ should fit next."""
    for k in range(len(problems)):
        targets, cost, share = problems[k, 0], problems[k, 1], problems[k, 2]
        state, values = mixed[k], fitted[k]
        for i in range(len(targets)):
            upper = reach * cost[i] * share[i]
            lower, now = upper - reach * cost[i], state[i]
            now += _RELAXATION * (min(max(now, lower), upper) + targets[i] - values[i] - now)
            beta = min(max(now, lower), upper)
            state[i], values[i] = now, targets[i] + beta + beta - now


@compiled
def _step_inside(
    columns: Floats,
    problems: Floats,
    thetas: Floats,
    mixed: Singles,
    penalty: float,
    iterates: Floats,
) -> None:
    """Lift each product of a multiplier and its slack to a level that follows the duality gap."""
    n = problems.shape[2]
    for k in range(len(problems)):
        targets, cost, share = problems[k, 0], problems[k, 1], problems[k, 2]
        alpha, room, above, below = iterates[k, 0], iterates[k, 1], iterates[k, 2], iterates[k, 3]
        residual, level = iterates[k, 4], 0.0
        combine_rows(thetas[k], columns, residual)
        for j in range(len(columns) - 1):
            level += 0.0015 * thetas[k, j] ** 2
        for i in range(n):
            lower, r = cost[i] * (share[i] - 1.0), targets[i] - residual[i]
            beta = min(max(penalty * mixed[k, i], lower), lower + cost[i])
            loss = max((lower + cost[i]) * r, lower * r)
            alpha[i], residual[i] = beta - lower, r
            level += 0.003 * loss + 3.0 * (loss - beta * r)
        level = max(level / (2 * n), 1e-12 * cost[0])
        for i in range(n):
            margin, r = 2.0 * np.sqrt(level / cost[i]), residual[i]
            low = max(alpha[i], level / (max(-r, 0.0) + margin))
            high = max(cost[i] - alpha[i], level / (max(r, 0.0) + margin))
            scale = cost[i] / (low + high)
            alpha[i], room[i] = low * scale, high * scale
        for i in range(n):
            r = residual[i]
            slack = level / (alpha[i] if r > 0.0 else room[i])
            above[i], below[i] = max(r, 0.0) + slack, max(-r, 0.0) + slack
