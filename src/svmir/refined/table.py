"""The sample as the search sees it: rows in an order of their own, and standardised columns."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmir.core.ordering import evenly_spaced
from svmir.core.repeats import independent
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.numeric.arrays import Floats, Indices, Mask
from svmir.numeric.blockwise import map_blocks, project
from svmir.numeric.duplicates import in_a_tie, sorted_rows
from svmir.refined.fit import Problem
from svmir.refined.laws import Law
from svmir.refined.readings import decorrelated, laws_for
from svmir.refined.remote import remoteness

_ROUNDING = 4 * np.finfo(np.float64).eps
_MEASURED_ROWS = 10_000


class Table:
    """Rows are numbered in that order. `columns` are those of X that vary and are not given.

    `laws` holds the candidates for each response, over all rows.
    """

    def __init__(self, sample: Sample) -> None:
        self._sample, data = sample, independent(replace(sample, origins=None))
        counts = np.ones(len(data.X)) if data.weights is None else _evidence(data.weights)
        self.mean, self.scale = _moments(sample.X, sample.weights)
        varies = self.scale > _ROUNDING * np.abs(self.mean)
        self.columns = data.free[varies[data.free]]
        if not len(self.columns):
            raise ValueError("Every column of X is constant, so there is no direction to find.")
        self._X, self._order = (
            data.X,
            _order(data, self.mean, varies / np.where(varies, self.scale, 1)),
        )
        self._origins = self._order if data.origins is None else data.origins[self._order]
        self.conditions = bool(len(data.given))
        self.counts = counts[self._order]
        self.responses = [response.take(self._order) for response in data.responses]
        self._given = _given_columns(data, varies)[self._order]

        self.remoteness = remoteness(data.X, self.columns, self._order)[self._order]
        (self.core,) = np.nonzero(self.remoteness <= 1)
        if any(_rare_when_near(each, self.core) for each in self.responses):
            self.remoteness[:], self.core = 0.0, np.arange(len(counts))
        measured = self.core[evenly_spaced(len(self.core), _MEASURED_ROWS)]
        self._origin, near = _moments(self._raw(measured), self.counts[measured])
        # A rare indicator may be constant on those rows.
        self.units = np.where(
            near > 1e-6 * self.scale[self.columns], near, self.scale[self.columns]
        )
        if len(self.responses) > 1:
            self.responses = decorrelated(self.responses, self.rows(measured), measured)
        self.laws = [laws_for(response, self.counts) for response in self.responses]

    def rows(self, rows: Indices) -> Floats:
        X = self._raw(rows)
        X -= self._origin
        X /= self.units
        return X

    def problem(self, rows: Indices, laws: Sequence[Law], trust: Floats | float = 1.0) -> Problem:
        taken = [law.take(rows) for law in laws]
        return Problem(self.rows(rows), self._given[rows], self.counts[rows] * trust, taken)

    def thinned(self, most: int) -> Indices:
        """At most `most` core rows, spread over the first response. Rare classes stay whole."""
        if len(self.core) <= most:
            return self.core
        response = self.responses[0].take(self.core)
        ranked = self.core[sorted_rows(np.column_stack([self.core, response.values]))]
        if not response.unordered:
            return np.sort(ranked[evenly_spaced(len(ranked), most)])
        # Log odds only shift when classes are thinned unequally.
        sizes, taken = np.unique(response.values, return_counts=True)[1], []
        for k, members in enumerate(sorted(np.split(ranked, sizes.cumsum()[:-1]), key=len)):
            taken.append(members[evenly_spaced(len(members), most // (len(sizes) - k))])
            most -= len(taken[-1])
        return np.sort(np.concatenate(taken))

    def restore(self, values: NDArray[Any]) -> NDArray[Any]:
        """Values for the table's rows, as values for the sample's."""
        restored = np.zeros((len(self._sample.X), *values.shape[1:]), values.dtype)
        restored[self._origins] = values
        if self._sample.distinct is None:
            return restored
        first, kinds = self._sample.distinct
        return restored[first[kinds]]

    def _raw(self, rows: Indices) -> Floats:
        if len(self.columns) == self._X.shape[1]:
            return self._X.take(self._order[rows], axis=0)
        return self._X[self._order[rows, None], self.columns]


def _evidence(weights: Floats) -> Floats:
    """Weights that add up to Kish's effective size, which one much repeated row does not set."""
    capped = np.minimum(weights, 5 * np.median(weights))
    return weights * max(capped.sum() / (capped @ capped), 1.0)


def _moments(X: Floats, weights: Floats | None) -> tuple[Floats, Floats]:
    shares = np.full(len(X), 1 / len(X)) if weights is None else weights / weights.sum()
    # Subtracting a row first leaves a constant column exactly so, whatever its offset.
    mean = X[0] + sum(map_blocks(lambda rows: shares[rows] @ (X[rows] - X[0]), len(X)))
    scale = np.sqrt(sum(map_blocks(lambda rows: shares[rows] @ (X[rows] - mean) ** 2, len(X))))
    if not np.isfinite(scale).all():
        raise ValueError("X has values too large to square in double precision. Rescale it.")
    return mean, scale


def _order(sample: Sample, mean: Floats, weights: Floats) -> Indices:
    """By distance from the mean, which no units, signs or shuffles change; then by the rest."""
    X = sample.X
    squares = map_blocks(lambda rows: (X[rows] - mean) ** 2 @ weights**2, len(X))
    distances = np.concatenate(squares).round(7)
    order = distances.argsort()
    tied = in_a_tie(distances[order])
    rows, slant = np.sort(order[tied]), weights * np.random.default_rng(0).normal(size=len(mean))
    tilt = project(X, mean, slant[:, None], rows)[:, 0].round(7)
    responses = (each.values[rows] for each in sample.responses)
    order[tied] = rows[np.lexsort((*responses, tilt, distances[rows]))]
    return order


def _given_columns(sample: Sample, varies: Mask) -> Floats:
    """Numbers as they are and labels as indicators, all standardised."""
    blocks = [np.zeros((len(sample.X), 0))]
    for j in sample.given[varies[sample.given]]:
        block = sample.X[:, [j]]
        if j in sample.labelled:
            block = block == np.unique(block)[1:]
        block = block - block.mean(axis=0)
        blocks.append(block / block.std(axis=0))
    return np.hstack(blocks)


def _rare_when_near(response: Response, core: Indices) -> bool:
    """Whether being remote is itself what tells a class, or the only values that differ."""
    near = response.values[core]
    if response.classes is None:
        return bool(np.ptp(near) == 0)
    sizes = np.bincount(response.values.astype(np.intp))
    return bool(
        ((2 * np.bincount(near.astype(np.intp), minlength=len(sizes)) < sizes) & (sizes > 2)).any()
    )
