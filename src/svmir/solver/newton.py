"""Newton's method for a smooth loss, on several problems at once."""

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.solver.certificate import TOLERANCE, certified
from svmir.solver.losses import SmoothLoss

MOST_STEPS = 500
_MOST_HALVINGS = 50
_BLOCK_CELLS = 200_000


def solve_smooth(Z: Floats, labels: Floats, costs: Floats, loss: SmoothLoss) -> Floats:
    """Minimise ½‖w‖² + Σ cost · loss(label (w'z + b)) for each row of `labels` and `costs`.

    Returns a row (w, b) for each. Where no hyperplane does better than w = 0, w is exactly zero.
    """
    count, p = len(labels), Z.shape[1]
    signed, totals = costs * labels, costs.sum(axis=1)
    surplus = signed.sum(axis=1)
    flat = np.zeros((count, p + 1))
    flat[:, p] = loss.intercept(totals + surplus, totals - surplus)

    def objectives(theta: Floats, margins: Floats) -> Floats:
        return 0.5 * np.vecdot(theta[:, :p], theta[:, :p]) + np.vecdot(costs, loss.value(margins))

    theta, margins = flat, labels * flat[:, p:]
    objective = flat_objective = objectives(theta, margins)
    gradient, diagonal = np.empty((count, p + 1)), np.arange(p + 1)
    for _ in range(MOST_STEPS):
        pulls, curvatures = loss.derivatives(margins)
        beta = signed * pulls
        gradient[:, :p], gradient[:, p] = theta[:, :p] - beta @ Z, -beta.sum(axis=1)
        if np.all(np.vecdot(gradient, gradient) <= TOLERANCE**2 * objective):
            break
        hessians = _grams(Z, costs * curvatures)
        # With every row past the margin the intercept has no curvature, and no gradient either.
        hessians[:, diagonal, diagonal] += np.append(np.ones(p), 1e-12 * min(totals.min(), 1.0))
        step = -np.linalg.solve(hessians, gradient[:, :, None])[:, :, 0]
        moved = labels * (step[:, :p] @ Z.T + step[:, p:])
        decrement, lengths = -np.vecdot(gradient, step), np.ones((count, 1))
        for _ in range(_MOST_HALVINGS):
            reached = objectives(theta + lengths * step, margins + lengths * moved)
            too_long = reached > objective * (1 + 1e-14) - 0.01 * lengths[:, 0] * decrement
            if not too_long.any():
                break
            lengths[too_long] /= 2
        theta, margins, objective = theta + lengths * step, margins + lengths * moved, reached
        if not np.any(decrement > 1e-3 * TOLERANCE * objective):
            break

    vanished = flat_objective <= objective * (1 + TOLERANCE)
    gaps = objective - _lower_bounds(Z, labels, costs, loss, margins)
    return certified(np.column_stack([np.where(vanished[:, None], flat, theta), objective, gaps]))


def _grams(Z: Floats, weights: Floats) -> Floats:
    """Σ weight · xx' for each row of `weights`, where x = (z, 1), a block of rows at a time."""
    p = Z.shape[1]
    grams, size = np.zeros((len(weights), p + 1, p + 1)), max(_BLOCK_CELLS // (p + 1), 4 * p)
    for start in range(0, len(Z), size):
        block = Z[start : start + size]
        columns = np.ones((p + 1, len(block)))
        columns[:p] = block.T
        scaled = np.sqrt(weights[:, None, start : start + size]) * columns
        grams += scaled @ scaled.mT
    return grams


def _lower_bounds(
    Z: Floats, labels: Floats, costs: Floats, loss: SmoothLoss, margins: Floats
) -> Floats:
    """The dual objective. The two sides must pull equally, so the stronger is scaled down."""
    pulls = loss.derivatives(margins)[0]
    total, surplus = np.vecdot(costs, pulls)[:, None], np.vecdot(costs * labels, pulls)[:, None]
    pulls *= (total - np.abs(surplus)) / (total + labels * surplus)
    normals = (costs * labels * pulls) @ Z
    return np.vecdot(costs, loss.dual(pulls)) - 0.5 * np.vecdot(normals, normals)
