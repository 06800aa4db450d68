"""An order of the rows that no shuffle or affine map of X changes, and samples from it."""

import numpy as np

from svmir.core.response import Response
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Indices
from svmir.numeric.blockwise import squared_lengths
from svmir.numeric.duplicates import in_a_tie


def canonical_order(whitening: Whitening, response: Response, *others: Response) -> Indices:
    """Rows by response, then by Mahalanobis distance, then (in symmetric designs) by X itself."""
    y = response.values
    if others:
        table = np.column_stack([each.values for each in (response, *others)])
        y = np.unique(table, axis=0, return_inverse=True)[1].ravel().astype(np.float64)
    order = y.argsort()
    if np.diff(y[order]).all():
        return order
    distances = squared_lengths(whitening.centred, 0.0, whitening.matrix).round(6)
    order = np.lexsort((distances, y))
    # Sorting on every column is slow, so it is kept for the rows that are still tied.
    tied = in_a_tie(y[order], distances[order])
    rows = order[tied]
    order[tied] = rows[np.lexsort((*whitening.centred[rows].T, distances[rows], y[rows]))]
    return order


def evenly_spaced(n: int, most: int) -> Indices:
    count = min(n, most)
    return (2 * np.arange(count) + 1) * n // (2 * count)
