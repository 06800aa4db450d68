"""What SIR, SAVE and DR share: slices of several responses, within the groups of given columns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from svmir.core.base import TakesWeights
from svmir.core.parameters import FLAG, Rule, whole
from svmir.core.sample import Sample
from svmir.core.slicing import SliceMoments, rows_by_number, sample_slices
from svmir.core.spectrum import Spectrum, symmetric_spectrum
from svmir.core.whitened import WhitenedReducer
from svmir.covariance.whitening import Whitening, whiten
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import TooLargeError

FEWEST_ROWS_IN_A_GROUP = 4
_SINGULAR = 1e-10

COUNTS = Rule(
    "one such for each response",
    lambda value: isinstance(value, list | tuple) and all(map(whole(2).accepts, value)),
)


class SlicedReducer(TakesWeights, WhitenedReducer):
    """A method whose candidate matrix is a mean over slices. A subclass supplies `_candidate`."""

    n_slices: int | Sequence[int]
    _rules: ClassVar = {"n_slices": whole(2) | COUNTS, "pool": FLAG, "as_in_dr": FLAG}
    _several_responses = True
    # Whether dr adds up the groups' matrices, where the theory weights them by their sizes.
    _adds_groups: ClassVar[bool] = False

    def _candidate(self, moments: SliceMoments) -> Floats:
        raise NotImplementedError

    def _whiten(self, sample: Sample) -> Whitening:
        if len(sample.given):
            sizes = np.bincount(sample.groups, sample.weights)
            if sizes[sizes >= FEWEST_ROWS_IN_A_GROUP].sum() < sizes.sum() / 2:
                raise TooLargeError(
                    f"The given columns divide {len(sample.X):,} rows into {len(sizes):,} groups, "
                    f"too small to slice. {type(self).__name__} takes each of their values as a "
                    "group: cut a number into bins with pandas.qcut, or use RefinedSVMIR."
                )
        whitening = super()._whiten(sample)
        if sample.weights is None or len(sample.given) or not getattr(self, "as_in_dr", False):
            return whitening
        # dr whitens the uncentred rows times the roots of their weights, and weights them again.
        theirs = whiten(sample.X * np.sqrt(sample.weights / sample.weights.mean())[:, None])
        return replace(
            whitening, centred=theirs.centred, matrix=theirs.matrix, well_conditioned=False
        )

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        total = np.zeros((whitening.rank, whitening.rank))
        for weight, moments, axes in self._parts(whitening, sample):
            candidate = weight * self._candidate(moments)
            total += candidate if axes is None else axes @ candidate @ axes.T
        return symmetric_spectrum(total)

    def _parts(
        self, whitening: Whitening, sample: Sample
    ) -> Iterator[tuple[float, SliceMoments, Floats | None]]:
        """For each slicing of each group: its weight, its moments, and its own axes within Z."""
        as_in_dr = getattr(self, "as_in_dr", False)
        if not len(sample.given):
            slicings = sample_slices(sample, self.n_slices)
            yield from (
                (1 / len(slicings), SliceMoments(whitening, each), None) for each in slicings
            )
            return
        for rows in rows_by_number(sample.groups):
            group, local, axes = sample.take(rows), whitening.take(rows), None
            if all(np.ptp(response.values) == 0 for response in group.responses):
                continue
            if not getattr(self, "pool", True):
                local, axes = _whiten_group(local, whitening, as_in_dr)
            slicings = sample_slices(group, self.n_slices)
            weight = (1.0 if as_in_dr and self._adds_groups else group.size / sample.size) / len(
                slicings
            )
            if local.rank:
                yield from ((weight, SliceMoments(local, each), axes) for each in slicings)


def _whiten_group(local: Whitening, pooled: Whitening, as_in_dr: bool) -> tuple[Whitening, Floats]:
    """A group's own whitening, and the directions of the pooled Z that its columns stand for."""
    covariance = np.atleast_2d(np.cov(local.scores.T, aweights=local.weights, ddof=0))
    variances, axes = np.linalg.eigh(covariance)
    axes, variances = axes[:, variances > _SINGULAR], variances[variances > _SINGULAR]
    own = replace(local, matrix=local.matrix @ axes / np.sqrt(variances), well_conditioned=False)
    if as_in_dr:
        # dr matches the groups by symmetric roots in the units of X: the polar factors of the maps.
        axes = _polar(pooled.matrix).T @ _polar(own.matrix)
    return own, axes


def _polar(matrix: Floats) -> Floats:
    left, _, right = np.linalg.svd(matrix, full_matrices=False)
    return left @ right
