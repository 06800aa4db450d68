"""Newton's method on a hinge with a rounded corner, to find which rows lie near the margin.

Within `width` of the margin the loss is made quadratic, so a row's multiplier is
C · clip(½ + shortfall / (2 width), 0, 1). Only those rows curve the objective, and a step costs
one pass over Z where an interior-point step costs p.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.dense import cholesky, cholesky_solve, weighted_gram
from svmir.numeric.jit import compiled

MOST_STEPS = 80
_NARROWING, _COLLAPSE = 4.0, 16
# A step that moves the band's rows by less than this share of its width ends a stage.
_SETTLED = 0.15


@dataclass(frozen=True)
class Stage:
    """The near-minimiser at one width. `band` lists the rows within it, `alpha` the multipliers."""

    shortfall: Floats
    alpha: Floats
    band: Indices


def decision_values(Z: Floats, labels: Floats, theta: Floats) -> Floats:
    """label (w'z + b) for every row."""
    values = Z @ theta[:-1]
    values += theta[-1]
    values *= labels
    return values


def narrowing_stages(Z: Floats, labels: Floats, C: float, fewest: int) -> Iterator[Stage]:
    """Stages at ever smaller widths, each a few times fewer rows down to `fewest`."""
    n, p = Z.shape
    theta, pull, alpha, shortfall = np.zeros(p + 1), np.zeros(p + 1), np.zeros(n), np.ones(n)
    near = np.empty(n, dtype=np.intp)
    # At this width every row is in the band, and the first step is least squares.
    width, settled, band = 1.5, False, near[:0]

    def band_within(width: float) -> Indices:
        return near[: _update_multipliers(Z, labels, C, shortfall, width, alpha, pull, near)]

    for step in range(MOST_STEPS):
        before, band = len(band), band_within(width)
        if len(band) < min(before / _COLLAPSE, fewest):
            # From near w = 0 one step can cross a long, almost flat valley, and leave the band
            # far too narrow for the new scale.
            rank = min(before, 8 * fewest, n - 1)
            width = float(np.partition(np.abs(shortfall), rank)[rank])
            band = band_within(width)
        elif settled:
            yield Stage(shortfall, alpha, band)
            width *= min(max(1 / _NARROWING, fewest / max(len(band), 1)), 0.7)
            band = band_within(width)
        sample = band[:: 1 + len(band) // (3 * fewest)]
        curvature = C / (2 * width) * max(len(band), 1) / max(len(sample), 1)
        direction = _newton_direction(Z, sample, curvature, theta, pull)
        moved = decision_values(Z, labels, direction)
        slope, bend = float(theta[:-1] @ direction[:-1]), float(direction[:-1] @ direction[:-1])
        length = _line_search(shortfall, moved, C, width, slope, bend)
        theta += length * direction
        moved *= length
        shortfall -= moved
        movement = moved[sample]
        settled = step == 0 or float(movement @ movement) < len(sample) * (_SETTLED * width) ** 2


@compiled
def _update_multipliers(
    Z: Floats,
    labels: Floats,
    C: float,
    shortfall: Floats,
    width: float,
    alpha: Floats,
    pull: Floats,
    near: Indices,
) -> int:
    """Update `alpha` and `pull` = Σ α label (z, 1); list the band in `near` and return its size."""
    n, p = Z.shape
    rate, changed, count = 0.5 / width, 0, 0
    # Listing rows first keeps the branch out of the loop, and leaves most of Z unread.
    for i in range(n):
        near[np.uint64(changed)] = i
        changed += C * min(max(0.5 + rate * shortfall[i], 0.0), 1.0) != alpha[i]
    for k in range(changed):
        row = np.uint64(near[k])
        new = C * min(max(0.5 + rate * shortfall[row], 0.0), 1.0)
        change = (new - alpha[row]) * labels[row]
        alpha[row] = new
        for j in range(p):
            pull[j] += change * Z[row, j]
        pull[p] += change
    for i in range(n):
        near[np.uint64(count)] = i
        count += abs(shortfall[i]) < width
    return count


def _newton_direction(
    Z: Floats, sample: Indices, curvature: float, theta: Floats, pull: Floats
) -> Floats:
    p = Z.shape[1]
    columns = np.ones((p + 1, len(sample)))
    columns[:p] = Z[sample].T
    hessian = np.empty((p + 1, p + 1))
    weighted_gram(columns, np.full(len(sample), curvature), hessian)
    # An empty band leaves the intercept without curvature; the line search then sets the scale.
    hessian.flat[:: p + 2] += np.append(np.ones(p), 0.0 if len(sample) else curvature)
    direction = pull.copy()
    direction[:p] -= theta[:p]
    cholesky(hessian, 1e-15)
    cholesky_solve(hessian, direction)
    return direction


@compiled
def _line_search(
    shortfall: Floats, moved: Floats, C: float, width: float, slope: float, bend: float
) -> float:
    """The step at which the objective's slope, piecewise linear and rising, crosses zero."""
    low, high, length, rate = 0.0, 1e30, 1.0, 0.5 / width
    for _ in range(40):
        pulled, curved = 0.0, 0.0
        for i in range(len(shortfall)):
            share = min(max(0.5 + rate * (shortfall[i] - length * moved[i]), 0.0), 1.0)
            pulled += share * moved[i]
            curved += moved[i] * moved[i] if share * (1.0 - share) > 0.0 else 0.0
        derivative = slope + length * bend - C * pulled
        if derivative > 0:
            high = length
        else:
            low = length
        proposal = length - derivative / (bend + C * rate * curved + 1e-300)
        if abs(proposal - length) < 0.05 * length:
            return proposal
        length = (
            proposal
            if low < proposal < min(high, 4 * length)
            else min((low + high) / 2, 4 * length)
        )
    return low
