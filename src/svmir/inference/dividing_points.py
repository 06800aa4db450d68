"""What estimating the dividing points adds to a hyperplane's gradient.

A sample quantile at level τ errs by the mean of (τ − 1[y ≤ q]) / f(q), and moving it carries
rows into the slice below at the rate f(q). The density cancels, and leaves that mean times the
change in gradient of a row that crosses.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmir.core.response import Response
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
    gradients: Callable[[Indices, Floats], Floats],
    slices: Indices,
    slice_labels: Floats,
    points: list[DividingPoint],
) -> Floats | float:
    """Each row's term, up to a constant. `slice_labels` gives each slice's −1, 0 or 1.

    `gradients` takes rows, and the labels to give them.
    """
    by_slice: Floats | float = 0.0
    for point in points:
        labels = slice_labels[point.below : point.below + 2]
        if labels[0] != labels[1]:
            lower, upper = (
                gradients(point.neighbours, np.full(len(point.neighbours), label)).mean(axis=0)
                for label in labels
            )
            by_slice += np.outer(np.arange(len(slice_labels)) <= point.below, upper - lower)
    return by_slice[slices] if isinstance(by_slice, np.ndarray) else 0.0
