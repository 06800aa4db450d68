"""Slices of the response, and the moments of the predictors within them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from scipy.sparse import csc_array

from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats, Indices

# A slice of a small sample, or a cell of several responses, holds about this many rows or more.
_FEWEST_ROWS = 4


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
        # Python reads single numbers from the buffer several times faster than from the array.
        numbers = ordered.data
        while taken < len(numbers) - 2:
            tops.append(numbers[min(taken + size, len(numbers)) - 1])
            taken = bisect_right(numbers, tops[-1])
        bounds = np.array(tops[:-1]) if len(tops) > 1 else ordered[ordered < ordered[-1]][-1:]
    return _slice_numbers(response.values, bounds)


def quantile_slices(response: Response, n_slices: int, weights: Floats | None = None) -> Indices:
    """Number the rows' slices from 0, dividing at the sample quantiles as in section 9.2.

    Dividing points that coincide through ties count once. A row counts `weights` times.
    """
    ordered = np.sort(response.values)
    bounds = _few_values(ordered, response, n_slices)
    if bounds is None:
        # The interpolated quantile divides the rows just as the order statistic below it does.
        size = len(ordered) if weights is None else weights.sum()
        below: list[Any] = [(size - 1) * cut // n_slices for cut in range(1, n_slices)]
        if weights is not None:
            below = (
                weights[response.values.argsort()].cumsum().searchsorted(below, "right").tolist()
            )
        numbers = ordered.data
        last_below_top = bisect_left(numbers, numbers[-1]) - 1
        bounds = np.array(sorted({numbers[min(place, last_below_top)] for place in below}))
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


def sample_slices(sample: Sample, n_slices: int | Sequence[int]) -> list[Indices]:
    """Slices of one or more responses, as R's dr forms them, with a few rows in each.

    Rows count once whatever their weight, as in dr, and so do repeated rows, which keeps the two
    alike. Each response divides the slices of the one before; a single `n_slices` is shared out
    among them. Where that would leave too few rows in a cell, each response gets slices of its own.
    """
    responses, which = sample.responses, None
    if sample.distinct is not None:
        first, which = sample.distinct
        responses = tuple(response.take(first) for response in responses)
    rows = len(responses[0].values)
    size = max(rows, int(sample.size))
    most = max(size // (_FEWEST_ROWS if size < 10 * _FEWEST_ROWS else 2), 2)
    if isinstance(n_slices, Integral):
        apart = [int(n_slices)] * len(responses)
        nested = [math.ceil(apart[0] ** (1 / len(responses)) - 1e-9)] * len(responses)
    else:
        apart = nested = list(n_slices)  # type: ignore[arg-type]
        if len(nested) != len(responses):
            raise ValueError(
                f"n_slices has {len(nested)} entries, but y has {len(responses)} columns."
            )
    cells = math.prod(
        count if each.classes is None else len(each.classes)
        for each, count in zip(responses, nested, strict=True)
    )
    if len(responses) > 1 and cells * _FEWEST_ROWS <= size:
        slicings = [_nested_slices(responses, nested)]
    else:
        pairs = zip(responses, apart, strict=True)
        slicings = [equal_slices(each, min(count, most)) for each, count in pairs]
    return slicings if which is None else [slices[which] for slices in slicings]


def _nested_slices(responses: Sequence[Response], counts: Sequence[int]) -> Indices:
    cells = np.zeros(len(responses[0].values), dtype=np.intp)
    for response, count in zip(responses, counts, strict=True):
        taken = 0
        for rows in rows_by_number(cells):
            cells[rows] = taken + equal_slices(response.take(rows), count)
            taken = int(cells[rows].max()) + 1
    return cells


def rows_by_number(numbers: Indices) -> list[Indices]:
    """The rows numbered 0, then those numbered 1, and so on."""
    sizes = np.bincount(numbers)
    # The smallest integer type turns the stable sort into a radix sort.
    order = numbers.astype(np.min_scalar_type(len(sizes))).argsort(kind="stable")
    ends = sizes.cumsum().tolist()
    return [order[start:end] for start, end in zip([0, *ends], ends, strict=False)]


@dataclass(frozen=True)
class SliceMoments:
    """Moments of the whitened predictors Z in each slice, each computed when first used."""

    whitening: Whitening
    slices: Indices
    ddof: int = 0

    @cached_property
    def sizes(self) -> NDArray[Any]:
        """The rows in each slice, or their total weight."""
        return np.bincount(self.slices, self.whitening.weights)

    @cached_property
    def shares(self) -> Floats:
        return self.sizes / self.sizes.sum()

    @cached_property
    def means(self) -> Floats:
        """E(Z | slice), of shape (slices, rank)."""
        centred, count, weights = self.whitening.centred, len(self.sizes), self.whitening.weights
        weights = np.ones(len(self.slices)) if weights is None else weights
        if len(self.slices) * count <= 20_000:
            membership = (np.arange(count)[:, None] == self.slices) * weights
        else:
            membership = csc_array((weights, self.slices, np.arange(len(self.slices) + 1)))
        return (membership @ centred / self.sizes[:, None]) @ self.whitening.matrix

    @cached_property
    def covariances(self) -> Floats:
        """var(Z | slice) with divisor n_h − ddof, of shape (slices, rank, rank)."""
        rows, matrix = self.whitening.factors
        squares = np.empty((len(self.sizes), rows.shape[1], rows.shape[1]))
        for square, members in zip(squares, rows_by_number(self.slices), strict=True):
            block = rows.take(members, axis=0)
            if self.whitening.weights is not None:
                block *= np.sqrt(self.whitening.weights[members, None])
            np.matmul(block.T, block, out=square)
        if matrix is not None:
            squares = matrix.T @ squares @ matrix
        sizes = self.sizes[:, None, None]
        squares -= sizes * self.means[:, :, None] * self.means[:, None, :]
        return squares / (np.maximum(sizes - self.ddof, 1) if self.ddof else sizes)

    def mean_square(
        self, with_means: bool = False, less: float = 1.0, shares: Floats | None = None
    ) -> Floats:
        """E[(V − less × I)²] with V = var(Z | slice) or, `with_means`, E(ZZ' | slice).

        Other `shares` of the slices stand for their own both in the mean and in V's divisor.
        """
        rank, shares = self.whitening.rank, self.shares if shares is None else shares
        if len(self.sizes) * rank > max(len(self.slices), 100_000 // rank):
            return self._mean_square_by_rows(with_means, less, shares)
        moments = self.covariances
        if with_means:
            moments = moments + self.means[:, :, None] * self.means[:, None, :]
        gaps = moments * (self.shares / shares)[:, None, None] - less * np.eye(rank)
        stacked = (np.sqrt(shares)[:, None, None] * gaps).reshape(-1, rank)
        return stacked.T @ stacked

    def _mean_square_by_rows(self, with_means: bool, less: float, shares: Floats) -> Floats:
        """The same without a matrix for each slice: V = B'B, so V² = B'(BB')B for few rows B."""
        weights, total = self.whitening.weights, less**2 * np.eye(self.whitening.rank)
        members, step = rows_by_number(self.slices), max(len(self.sizes) // 8, 1)
        divisors = np.maximum(
            (self.sizes - self.ddof) * (shares / self.shares), np.finfo(float).tiny
        )
        for start in range(0, len(members), step):
            roots, images = [], []
            for number, rows in enumerate(members[start : start + step], start):
                counts = np.ones(len(rows)) if weights is None else weights[rows]
                B = self.whitening.scores[rows] - (0 if with_means else self.means[number])
                roots.append(B := B * np.sqrt(counts / divisors[number])[:, None])
                images.append(shares[number] * (np.linalg.multi_dot([B, B.T, B]) - 2 * less * B))
            total += np.vstack(roots).T @ np.vstack(images)
        return total
