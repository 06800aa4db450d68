"""Which of an SVMIR's normals are strong enough for intervals.

The hinge stretches even a faint difference between two sides until rows reach the margin, so a
weak normal is far from linear in the data. The other losses have no such limit.
"""

import numpy as np

from svmir.core.base import LinearReducer
from svmir.inference.intervals import is_steady
from svmir.machines.hyperplanes import hinge_losses
from svmir.machines.svmir import SVMIR, Machines
from svmir.numeric.arrays import Floats, Mask
from svmir.solver.rows import Rows


def firm_normals(found: Machines, Z: Floats, loss: str, weights: Floats | None = None) -> Mask:
    """A normal of strength t errs by about 1 / t of its length in each direction.

    Judging by its own standard error would pick out the samples in which that came out too small.
    """
    firm: Mask = np.abs(found.planes[:, :-1]).max(axis=1) > 0
    for k in np.flatnonzero(firm).tolist() if loss == "hinge" else ():
        firm[k] = is_steady(np.eye(Z.shape[1]) / strength(found, k, Z, weights) ** 2)
    return firm


def is_lone_hinge(fit: LinearReducer) -> bool:
    """Whether the direction is the one hinge hyperplane's normal, and so as firm as that."""
    return isinstance(fit, SVMIR) and fit.loss == "hinge" and len(fit.normals_) == 1


def strength(found: Machines, k: int, Z: Floats, weights: Floats | None) -> float:
    """The t statistic of hyperplane k's gain in hinge loss over the best that has no normal."""
    ((labels, costs, flat, fitted),) = hinge_losses(
        Rows(Z), found.slices, found.pairs[k : k + 1], found.planes[k : k + 1], weights
    )
    gains = flat - fitted
    variance = 1e-300
    for side in (labels > 0, labels < 0):
        mean = np.average(gains[side], weights=costs[side])
        variance += np.sum((costs[side] * (gains[side] - mean)) ** 2)
    return float(min(costs @ gains / np.sqrt(variance), 1e6))
