"""What estimating the dividing points adds to a hyperplane's gradient.

A sample quantile at level τ errs by the mean of (τ − 1[y ≤ q]) / f(q), and moving it carries
rows into the slice below at the rate f(q). The density cancels, and leaves that mean times the
change in gradient of a row that crosses.
"""

from dataclasses import dataclass

import numpy as np

from svmir.core.response import Response
from svmir.inference.derivatives import loss_gradients
from svmir.numeric.arrays import Floats, Indices


@dataclass(frozen=True)
class DividingPoint:
    """The top of slice `below`, with the rows whose responses are nearest to it."""

    below: int
    neighbours: Indices


def estimated_points(response: Response, slices: Indices, n_slices: int) -> list[DividingPoint]:
    """The dividing points that would move from one sample to the next.

    Those between classes do not, nor does one held by more ties than its rank's error spans.
    """
    y, n = response.values, len(slices)
    if response.classes is not None or len(np.unique(y)) <= n_slices:
        return []
    ordered, sizes, points = np.sort(y), np.bincount(slices), []
    for below, end in enumerate(sizes.cumsum()[:-1]):
        ties = end - ordered.searchsorted(ordered[end - 1])
        if ties <= max(1, 4 * np.sqrt(end * (n - end) / n)):
            reach = int(np.ceil(sizes[below : below + 2].min() ** 0.8 / 2))
            near = (y >= ordered[end - reach]) & (y <= ordered[end + reach - 1])
            points.append(DividingPoint(below, np.flatnonzero(near)))
    return points


def dividing_terms(
    theta: Floats,
    X: Floats,
    slices: Indices,
    slice_labels: Floats,
    cost: float,
    points: list[DividingPoint],
) -> Floats:
    """Each row's term, up to a constant. `slice_labels` gives each slice's −1, 0 or 1."""
    by_slice = np.zeros((len(slice_labels), len(theta)))
    for point in points:
        rows = X[point.neighbours]
        lower, upper = (
            loss_gradients(theta, rows, np.full(len(rows), label), cost).mean(axis=0)
            for label in slice_labels[point.below : point.below + 2]
        )
        by_slice[: point.below + 1] -= lower - upper
    return by_slice[slices]
