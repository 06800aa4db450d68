"""The support vector machine and quantile regression, as cases of the check loss."""

import numpy as np

from svmir.numeric.arrays import Floats, Mask
from svmir.solver.piecewise import solve_check
from svmir.solver.rows import Rows


def solve_hinge(Z: Floats | Rows, labels: Floats, C: float | Floats) -> Floats:
    """Minimise ½‖w‖² + Σ C max(0, 1 − label (w'z + b)), and return w followed by b.

    `labels` are ±1, and both occur. `C` is one positive cost, or one for each row. A row of labels
    for each of several problems gives a row for each.
    """
    planes = _solve(Z, labels, C, np.atleast_2d(labels > 0))
    return planes if labels.ndim > 1 else planes[0]


def solve_quantile(Z: Floats | Rows, y: Floats, levels: Floats, C: float | Floats) -> Floats:
    """For each level τ, minimise ½‖w‖² + Σ C r (τ − 1[r < 0]), where r = y − w'z − b."""
    return _solve(Z, y, C, levels[:, None])


def _solve(Z: Floats | Rows, targets: Floats, C: float | Floats, shares: Floats | Mask) -> Floats:
    problems = np.empty((len(shares), 3, targets.shape[-1]))
    problems[:, 0], problems[:, 1], problems[:, 2] = targets, C, shares
    return solve_check(Z if isinstance(Z, Rows) else Rows(Z), problems)
