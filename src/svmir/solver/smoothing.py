"""Newton's method on a check loss with a rounded corner, to find which rows lie near the corner.

Within `width` of it the loss is made quadratic, so a row's multiplier is
cost · (share − ½ + clip(residual / (2 width), −½, ½)). Only those rows curve the objective, and a
step costs one pass over Z where an interior-point step costs p.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.dense import cholesky, cholesky_solve, weighted_gram
from svmir.numeric.jit import compiled
from svmir.solver.rows import Rows

MOST_STEPS = 80
_NARROWING, _COLLAPSE = 4.0, 16
# A step that moves the band's rows by less than this share of its width ends a stage.
_SETTLED = 0.15


@dataclass(frozen=True)
class Stage:
    """The near-minimiser at one width. `band` lists the rows within it, `beta` the multipliers."""

    residuals: Floats
    beta: Floats
    band: Indices


def narrowing_stages(Z: Rows, problem: Floats, fewest: int) -> Iterator[Stage]:
    """Stages at ever smaller widths, each a few times fewer rows down to `fewest`."""
    n, p = Z.shape
    theta, beta, residuals = np.zeros(p + 1), np.zeros(n), problem[0].copy()
    near, changes, pull = np.empty(n, dtype=np.intp), np.empty(n), np.zeros(Z.base.shape[1] + 1)
    # At this width most rows are in the band, and the first step is nearly least squares.
    width, settled, band = 1.5, False, near[:0]

    def band_within(width: float) -> Indices:
        return near[
            : _update_multipliers(Z.base, problem, residuals, width, beta, pull, near, changes)
        ]

    for step in range(MOST_STEPS):
        before, band = len(band), band_within(width)
        if len(band) < min(before / _COLLAPSE, fewest):
            # From near w = 0 one step can cross a long, almost flat valley, and leave the band
            # far too narrow for the new scale.
            rank = min(before, 8 * fewest, n - 1)
            width = float(np.partition(np.abs(residuals), rank)[rank])
            band = band_within(width)
        elif settled:
            yield Stage(residuals, beta, band)
            width *= min(max(1 / _NARROWING, fewest / max(len(band), 1)), 0.7)
            band = band_within(width)
        sample, masses = np.empty(3 * fewest, dtype=np.intp), np.empty(3 * fewest)
        count = _sample_by_cost(band, problem[1], sample, masses)
        sample, curvatures = sample[:count], masses[:count] / (2 * width)
        descent = np.append(Z.mapped(pull[:-1]) - theta[:-1], pull[-1])
        direction = _newton_direction(Z.mapped(Z.base[sample]), curvatures, descent)
        moved = Z.fitted(direction)
        slope, bend = float(theta[:-1] @ direction[:-1]), float(direction[:-1] @ direction[:-1])
        length = _line_search(problem, residuals, moved, width, slope, bend)
        theta += length * direction
        moved *= length
        residuals -= moved
        movement = moved[sample]
        settled = step == 0 or float(movement @ movement) < count * (_SETTLED * width) ** 2


@compiled
def _update_multipliers(
    Z: Floats,
    problem: Floats,
    residuals: Floats,
    width: float,
    beta: Floats,
    pull: Floats,
    near: Indices,
    changes: Floats,
) -> int:
    """Update `beta` and `pull` = Σ β (z, 1); list the band in `near` and return its size."""
    n, p = Z.shape
    cost, share, rate, changed, count = problem[1], problem[2], 0.5 / width, 0, 0
    for i in range(n):
        new = _multiplier(cost[i], share[i], rate * residuals[i])
        changes[i], beta[i] = new - beta[i], new
    # Listing rows first keeps the branch out of the loop, and leaves most of Z unread.
    for i in range(n):
        near[np.uint64(changed)] = i
        changed += changes[i] != 0.0
    for k in range(0, changed, 2):
        first, second = np.uint64(near[k]), np.uint64(near[min(k + 1, changed - 1)])
        one, other = changes[first], changes[second] * (k + 1 < changed)
        for j in range(p):
            pull[j] += one * Z[first, j] + other * Z[second, j]
        pull[p] += one + other
    for i in range(n):
        near[np.uint64(count)] = i
        count += abs(residuals[i]) < width
    return count


@compiled
def _multiplier(cost: float, share: float, position: float) -> float:
    return cost * min(max(share - 0.5 + position, share - 1.0), share)


@compiled
def _sample_by_cost(band: Indices, costs: Floats, sample: Indices, masses: Floats) -> int:
    """Rows at even steps of the band's total cost, each with the cost that it stands for.

    Even steps of the rows could miss a rare class that carries half of the cost.
    """
    total = 0.0
    for row in band:
        total += costs[np.uint64(row)]
    stride = 0.0 if len(band) <= len(sample) else total / (len(sample) - 1)
    count, mass = 0, 0.0
    for row in band:
        mass += costs[np.uint64(row)]
        if mass >= stride:
            sample[count], masses[count] = row, mass
            count, mass = count + 1, 0.0
    return count


def _newton_direction(rows: Floats, curvatures: Floats, descent: Floats) -> Floats:
    p = rows.shape[1]
    columns = np.ones((p + 1, len(rows)))
    columns[:p] = rows.T
    hessian = np.empty((p + 1, p + 1))
    weighted_gram(columns, curvatures, hessian)
    # An empty band leaves the intercept without curvature; the line search then sets the scale.
    hessian.flat[:: p + 2] += np.append(np.ones(p), 0.0 if len(rows) else 1.0)
    cholesky(hessian, 1e-15)
    cholesky_solve(hessian, descent)
    return descent


@compiled
def _line_search(
    problem: Floats, residuals: Floats, moved: Floats, width: float, slope: float, bend: float
) -> float:
    """The step at which the objective's slope, piecewise linear and rising, crosses zero."""
    cost, share = problem[1], problem[2]
    low, high, length, rate = 0.0, 1e30, 1.0, 0.5 / width
    for _ in range(40):
        pulled, curved = 0.0, 0.0
        for i in range(len(residuals)):
            position = rate * (residuals[i] - length * moved[i])
            pulled += _multiplier(cost[i], share[i], position) * moved[i]
            curved += cost[i] * moved[i] * moved[i] * (abs(position) < 0.5)
        derivative = slope + length * bend - pulled
        if derivative > 0:
            high = length
        else:
            low = length
        proposal = length - derivative / (bend + rate * curved + 1e-300)
        if abs(proposal - length) < 0.05 * length:
            return proposal
        length = (
            proposal
            if low < proposal < min(high, 4 * length)
            else min((low + high) / 2, 4 * length)
        )
    return low
