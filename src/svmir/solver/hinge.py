"""The support vector machine and quantile regression, as cases of the check loss."""

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.solver.piecewise import solve_check


def solve_hinge(Z: Floats, labels: Floats, C: float | Floats) -> Floats:
    """Minimise ½‖w‖² + Σ C max(0, 1 − label (w'z + b)), and return w followed by b.

    `labels` are ±1, and both occur. `C` is one positive cost, or one for each row. A row of labels
    for each of several problems gives a row for each.
    """
    return _solve(Z, labels, C, labels > 0, labels.shape)


def solve_quantile(Z: Floats, y: Floats, levels: Floats, C: float | Floats) -> Floats:
    """For each level τ, minimise ½‖w‖² + Σ C r (τ − 1[r < 0]), where r = y − w'z − b."""
    return _solve(Z, y, C, levels[:, None], (len(levels), len(y)))


def _solve(
    Z: Floats, targets: Floats, C: float | Floats, shares: np.ndarray, shape: tuple[int, ...]
) -> Floats:
    problems = np.empty((*shape[:-1], 3, len(Z)))
    problems[..., 0, :], problems[..., 1, :], problems[..., 2, :] = targets, C, shares
    return solve_check(Z, problems) if len(shape) > 1 else solve_check(Z, problems[None])[0]
