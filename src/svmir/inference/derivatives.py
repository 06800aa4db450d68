"""Gradient, Hessian and influence function of one hyperplane, section 9.3.

The objective is (9.2), ψ'Σψ + cost · E max(0, 1 − label (ψ'x + b)), and θ is ψ followed by b.
Its `cost` is 2n times `SVMIR`'s C, and b has the sign of `intercepts_`, opposite to the text's.
A label of 0 marks a row that is in neither slice: it counts toward Σ and n, and has no loss.
"""

import numpy as np

from svmir.numeric.arrays import Floats

# The solver leaves the rows that hold up the margin about this close to it.
ON_MARGIN = 1e-6


def shortfalls(theta: Floats, X: Floats, labels: Floats) -> Floats:
    """1 − label (ψ'x + b): positive inside the margin, and −∞ for a row that is not compared."""
    return np.where(labels == 0, -np.inf, 1 - labels * (X @ theta[:-1] + theta[-1]))


def loss_gradients(theta: Floats, X: Floats, labels: Floats, cost: float) -> Floats:
    """The derivative of each row's cost · hinge, of shape (n, p + 1).

    A row on the margin counts as inside it, which is where it would fall if left out of the fit.
    """
    pull = -cost * labels * (shortfalls(theta, X, labels) > -ON_MARGIN)
    return np.column_stack([pull[:, None] * X, pull])


def row_gradients(theta: Floats, X: Floats, labels: Floats, cost: float) -> Floats:
    """Each row's term of the gradient, with (x − x̄)(x − x̄)' as its share of the estimated Σ."""
    centred = X - X.mean(axis=0)
    terms = loss_gradients(theta, X, labels, cost)
    terms[:, :-1] += 2 * centred * (centred @ theta[:-1])[:, None]
    return terms


def gradient(theta: Floats, X: Floats, labels: Floats, cost: float) -> Floats:
    """Equation (9.16), whose first term is 2Σψ: the text drops Σ."""
    return row_gradients(theta, X, labels, cost).mean(axis=0)


def margin_window(gaps: Floats, parameters: int) -> float:
    """The half-width around the margin that holds about m^(4/5) rows, if m are inside it.

    That is the usual rate for a density. It is tied to m, and not to the spread of all rows,
    because the density changes within the margin's width however far the other rows lie.
    """
    distances = np.abs(gaps[np.isfinite(gaps)])
    wanted = int(np.count_nonzero(gaps > -ON_MARGIN) ** 0.8) + 2 * parameters
    nearest = min(wanted, len(distances) - 1)
    return float(np.partition(distances, nearest)[nearest])


def hessian(theta: Floats, X: Floats, labels: Floats, cost: float) -> Floats:
    """Equation (9.22), with the density at the margin estimated by an Epanechnikov kernel."""
    gaps = shortfalls(theta, X, labels)
    width = margin_window(gaps, len(theta))
    near = np.abs(gaps) < width
    weights = 0.75 * (1 - (gaps[near] / width) ** 2) / (width * len(X))
    rows = np.column_stack([X[near], np.ones(len(weights))])
    matrix = cost * (rows.T * weights) @ rows
    matrix[:-1, :-1] += 2 * np.cov(X, rowvar=False, ddof=0)
    return matrix


def influence(
    theta: Floats, X: Floats, labels: Floats, cost: float, extra: Floats | None = None
) -> Floats:
    """Rows whose mean is, to first order, the error of θ̂: Theorem 9.3.3, of shape (n, p + 1).

    The theorem takes Σ and the slices as known. Here Σ is estimated, and `extra` is what each
    row adds to the gradient by moving anything else, such as the dividing points.
    """
    terms = row_gradients(theta, X, labels, cost)
    if extra is not None:
        terms += extra
    terms -= terms.mean(axis=0)
    return terms @ -np.linalg.inv(hessian(theta, X, labels, cost))
