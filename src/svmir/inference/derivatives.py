"""Gradient, Hessian and influence function of one hyperplane, section 9.3.

The objective is (9.2), ψ'Σψ + cost · E max(0, 1 − label (ψ'x + b)), and θ is ψ followed by b.
Its `cost` is 2n times `SVMIR`'s C, and b has the sign of `intercepts_`, opposite to the text's.
A label of 0 marks a row that is in neither slice: it counts toward Σ and n, and has no loss.
The functions that take `terms` and `curvatures` serve any loss.
"""

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.solver.losses import SMOOTH_LOSSES

# The solver leaves the rows that hold up the margin about this close to it.
ON_MARGIN = 1e-6


def shortfalls(theta: Floats, X: Floats, labels: Floats) -> Floats:
    """1 − label (ψ'x + b): positive inside the margin, and −∞ for a row that is not compared."""
    return np.where(labels == 0, -np.inf, 1 - labels * (X @ theta[:-1] + theta[-1]))


def loss_gradients(
    theta: Floats, X: Floats, labels: Floats, cost: float, loss: str = "hinge"
) -> Floats:
    """The derivative of each row's cost · loss, of shape (n, p + 1).

    A row on the hinge's margin counts as inside it, where it would fall if left out of the fit.
    """
    margins = labels * (X @ theta[:-1] + theta[-1])
    if loss == "hinge":
        return times_rows(-cost * labels * (margins < 1 + ON_MARGIN), X)
    return times_rows(-cost * labels * SMOOTH_LOSSES[loss].derivatives(margins)[0], X)


def loss_curvatures(theta: Floats, X: Floats, labels: Floats, loss: str = "hinge") -> Floats:
    """The second derivative of each row's loss in its decision value."""
    if loss == "hinge":
        # Each side has a window of its own, or a rare one would have hardly a row in it.
        gaps = shortfalls(theta, X, labels)
        sides = [np.where(labels == side, gaps, -np.inf) for side in (1, -1)]
        return corner_density(sides[0], len(theta)) + corner_density(sides[1], len(theta))
    margins = labels * (X @ theta[:-1] + theta[-1])
    return np.abs(labels) * SMOOTH_LOSSES[loss].derivatives(margins)[1]


def times_rows(factors: Floats, X: Floats) -> Floats:
    """factor · (x, 1) for each row."""
    return np.column_stack([factors[:, None] * X, factors])


def corner_density(gaps: Floats, parameters: int) -> Floats:
    """Epanechnikov weights, whose mean estimates the density of `gaps` at zero.

    The window holds about m^(4/5) rows, the usual rate, if m lie on the emptier side. It is tied
    to m, and not to the spread of all rows, because the density changes over that side's extent.
    """
    distances = np.abs(gaps[np.isfinite(gaps)])
    inside = np.count_nonzero(gaps > -ON_MARGIN)
    wanted = int(min(inside, len(distances) - inside) ** 0.8) + 2 * parameters
    nearest = min(wanted, len(distances) - 1)
    width = max(float(np.partition(distances, nearest)[nearest]), ON_MARGIN)
    weights = 0.75 * np.maximum(1 - (gaps / width) ** 2, 0) / width
    # The fit drew some rows onto the corner. They count as they would if spread over the window.
    return np.where(np.abs(gaps) > ON_MARGIN, weights, weights / 2)


def gradient(theta: Floats, X: Floats, labels: Floats, cost: float) -> Floats:
    """Equation (9.16), whose first term is 2Σψ: the text drops Σ."""
    return _with_penalty(loss_gradients(theta, X, labels, cost), theta, X).mean(axis=0)


def hessian(theta: Floats, X: Floats, labels: Floats, cost: float) -> Floats:
    """Equation (9.22), with the density at the margin estimated by `corner_density`."""
    return _hessian(X, cost * loss_curvatures(theta, X, labels))


def influence(
    theta: Floats, X: Floats, labels: Floats, cost: float, extra: Floats | None = None
) -> Floats:
    """Rows whose mean is, to first order, the error of θ̂: Theorem 9.3.3, of shape (n, p + 1).

    The theorem takes Σ and the slices as known. Here Σ is estimated, and `extra` is what each
    row adds to the gradient by moving anything else, such as the dividing points.
    """
    terms = loss_gradients(theta, X, labels, cost) + (0.0 if extra is None else extra)
    return influence_of(terms, cost * loss_curvatures(theta, X, labels), theta, X)


def influence_of(
    terms: Floats, curvatures: Floats, theta: Floats, X: Floats, leave_out: bool = False
) -> Floats:
    """`influence`, given each row's term of the loss's gradient and its curvature.

    With `leave_out`, a row counts as it would against a fit without it, as in the jackknife.
    """
    terms = _with_penalty(terms, theta, X)
    inverse = np.linalg.pinv(_hessian(X, curvatures), hermitian=True)
    rows = (terms.mean(axis=0) - terms) @ inverse
    if leave_out:
        points = times_rows(np.sqrt(curvatures / len(X)), X)
        rows /= np.maximum(1 - np.vecdot(points @ inverse, points), 1e-6)[:, None]
    return rows


def _with_penalty(terms: Floats, theta: Floats, X: Floats) -> Floats:
    """Add to each row its (x − x̄)(x − x̄)', which is its share of the estimated Σ."""
    centred = X - X.mean(axis=0)
    terms[:, :-1] += 2 * centred * (centred @ theta[:-1])[:, None]
    return terms


def _hessian(X: Floats, curvatures: Floats) -> Floats:
    near = curvatures > 0
    rows = times_rows(np.sqrt(curvatures[near] / len(X)), X[near])
    matrix = rows.T @ rows
    matrix[:-1, :-1] += 2 * np.cov(X, rowvar=False, ddof=0)
    return matrix
