"""Slices of the response, and the moments of the predictors within them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmir.core.response import Response
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats, Indices


def equal_slices(response: Response, n_slices: int) -> Indices:
    """Number the rows' slices from 0, as R's dr does.

    A slice closes once it holds n // n_slices rows and every row tied with the last; more than
    two rows left over form a further slice. Classes, and the values of a response with no more
    than `n_slices` of them, are slices as they are.
    """
    ordered = np.sort(response.values)
    bounds = _few_values(ordered, response, n_slices)
    if bounds is None:
        size, taken, tops = len(ordered) // n_slices, 0, []
        while taken < len(ordered) - 2:
            tops.append(ordered[min(taken + size, len(ordered)) - 1])
            taken = int(ordered.searchsorted(tops[-1], side="right"))
        bounds = np.array(tops[:-1]) if len(tops) > 1 else ordered[ordered < ordered[-1]][-1:]
    return _slice_numbers(response.values, bounds)


def quantile_slices(response: Response, n_slices: int) -> Indices:
    """Number the rows' slices from 0, dividing at the sample quantiles as in section 9.2.

    Dividing points that coincide through ties count once.
    """
    ordered = np.sort(response.values)
    bounds = _few_values(ordered, response, n_slices)
    if bounds is None:
        # The interpolated quantile divides the rows just as the order statistic below it does.
        below = (len(ordered) - 1) * np.arange(1, n_slices) // n_slices
        last_below_top = ordered.searchsorted(ordered[-1]) - 1
        bounds = np.array(sorted(set(ordered[np.minimum(below, last_below_top)].tolist())))
    return _slice_numbers(response.values, bounds)


def _few_values(ordered: Floats, response: Response, n_slices: int) -> Floats | None:
    """Every value but the largest, if each is to be a slice of its own."""
    changes = ordered[1:] != ordered[:-1]
    if response.classes is not None or np.count_nonzero(changes) < n_slices:
        return ordered[:-1][changes]
    return None


def _slice_numbers(values: Floats, bounds: Floats) -> Indices:
    if len(bounds) > 64 or len(values) < 1000:
        return bounds.searchsorted(values)
    # Counting beats a binary search, whose branches the processor cannot predict.
    numbers = np.zeros(len(values), dtype=np.int8)
    for bound in bounds:
        numbers += values > bound
    return numbers.astype(np.intp)


@dataclass(frozen=True)
class SliceMoments:
    """Moments of the whitened predictors Z in each slice, each computed when first used."""

    whitening: Whitening
    slices: Indices
    ddof: int = 0

    @cached_property
    def sizes(self) -> Indices:
        return np.bincount(self.slices)

    @cached_property
    def shares(self) -> Floats:
        return self.sizes / len(self.slices)

    @cached_property
    def means(self) -> Floats:
        """E(Z | slice), of shape (slices, rank)."""
        centred, count = self.whitening.centred, len(self.sizes)
        if len(self.slices) * count <= 20_000:
            membership = (np.arange(count)[:, None] == self.slices).astype(np.float64)
        else:
            from scipy.sparse import csc_array

            starts = np.arange(len(self.slices) + 1)
            membership = csc_array((np.ones(len(self.slices)), self.slices, starts))
        return (membership @ centred / self.sizes[:, None]) @ self.whitening.matrix

    @cached_property
    def covariances(self) -> Floats:
        """var(Z | slice) with divisor n_h − ddof, of shape (slices, rank, rank)."""
        # The smallest integer type turns the stable sort into a radix sort.
        order = self.slices.astype(np.min_scalar_type(len(self.sizes))).argsort(kind="stable")
        rows, matrix = self.whitening.factors
        ends = self.sizes.cumsum().tolist()
        squares = np.empty((len(ends), rows.shape[1], rows.shape[1]))
        for square, start, end in zip(squares, [0, *ends], ends, strict=False):
            block = rows.take(order[start:end], axis=0)
            np.matmul(block.T, block, out=square)
        if matrix is not None:
            squares = matrix.T @ squares @ matrix
        sizes = self.sizes[:, None, None]
        squares -= sizes * self.means[:, :, None] * self.means[:, None, :]
        return squares / np.maximum(sizes - self.ddof, 1)
