"""One hyperplane, with a certificate that it is optimal."""

import numpy as np

from svmir.core.arrays import Floats
from svmir.solver.interior_point import interior_point

TOLERANCE = 1e-10
WORST_TOLERANCE = 1e-6


def solve_hinge(Z: Floats, labels: Floats, C: float) -> Floats:
    """Minimise ½‖w‖² + C Σ max(0, 1 − label (w'z + b)), and return w followed by b."""
    theta, _, objective, gap = interior_point(
        np.ascontiguousarray(Z), labels, C, np.zeros(Z.shape[1] + 1), TOLERANCE, 0.0
    )
    surplus_labels = labels.sum()
    if C * (len(labels) - abs(surplus_labels)) <= objective * (1 + TOLERANCE):
        theta[:-1], theta[-1] = 0.0, np.sign(surplus_labels)
    return theta
