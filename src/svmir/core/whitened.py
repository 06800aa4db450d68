"""Linear methods that rank the directions of the whitened predictors."""

from copy import copy
from dataclasses import replace
from typing import ClassVar

from svmir.core.base import LinearReducer, TakesWeights
from svmir.core.bounds import above_shuffles, bounds_from_means
from svmir.core.crowding import whiten_again, whiten_sample, within_groups
from svmir.core.dimension import bic_dimension, ladle_dimension
from svmir.core.directions import Directions
from svmir.core.ordering import canonical_order
from svmir.core.parameters import one_of
from svmir.core.relation import LEVEL, Test, beats_permutations, means_differ, spreads_differ
from svmir.core.repeats import independent
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum
from svmir.core.targets import smooth_targets
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats, Indices


class WhitenedReducer(LinearReducer):
    """A method that works on Z, the whitened predictors. A subclass supplies `_spectrum`.

    As it stands, it is for a method that sees y through the means of Z.
    """

    # The tests for a relation that the method can see. They share `LEVEL`.
    _tests: ClassVar[tuple[Test, ...]] = (means_differ,)
    _needs_white: ClassVar[bool] = False

    def _find(self, sample: Sample) -> Directions:
        whitening = self._whiten(sample)
        spectrum = self._spectrum(whitening, sample)
        if not self._is_automatic:
            count = self._count_components(spectrum)
        elif spectrum.determined:
            count = self._count_automatically(whitening, sample, spectrum)
        else:
            count = 0
        rows = spectrum.leading(count, whitening).T @ whitening.matrix.T
        fitted = {"covariance_": whitening.covariance, **spectrum.fitted}
        # Unit directions of a Z that is white over the whole sample have variance 1 already.
        white = whitening.well_conditioned and not len(sample.given)
        return Directions(
            whitening.mean, whitening.scale, rows, spectrum.eigenvalues, fitted, standardised=white
        )

    @property
    def _is_automatic(self) -> bool:
        return self.n_components == "auto"

    def _whiten(self, sample: Sample) -> Whitening:
        return whiten_sample(sample, getattr(self, "covariance", "classical"), self._needs_white)

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        """Rank the directions of Z, without changing the estimator."""
        raise NotImplementedError

    def _count_automatically(self, whitening: Whitening, sample: Sample, spectrum: Spectrum) -> int:
        judged = independent(sample)
        if not isinstance(self, TakesWeights) and judged.weights is not None:
            judged = replace(judged, weights=None)
        if judged is not sample:
            centred = within_groups(judged) - (0 if len(judged.given) else whitening.mean)
            whitening = replace(whitening, centred=centred, weights=judged.weights)
        if not self._sees_relation(whitening, judged):
            return 0
        return self._choose_dimension(whitening, judged, spectrum)

    def _sees_relation(self, whitening: Whitening, sample: Sample) -> bool:
        whitening = _blind(whitening, sample)
        order, targets = (
            canonical_order(whitening, *sample.responses),
            self._targets(whitening, sample),
        )
        level = LEVEL / len(self._tests)
        if any(test(whitening, targets, order, sample.groups, level) for test in self._tests):
            return True
        return whitening.covariance == "classical" and self._fits_better(whitening, sample, order)

    def _targets(self, whitening: Whitening, sample: Sample) -> Floats:
        """The functions of y whose relation to Z the method can see."""
        return smooth_targets(sample)

    def _fits_better(self, whitening: Whitening, sample: Sample, order: Indices) -> bool:
        """Whether the method finds a relation that the moments miss."""
        return False

    def _choose_dimension(self, whitening: Whitening, sample: Sample, spectrum: Spectrum) -> int:
        """How many directions to keep, given that there is at least one."""

        def refit(resample: Sample) -> Floats:
            again = whiten_again(resample, whitening)
            return again.matrix @ self._spectrum(again, resample).vectors

        by_bic = bic_dimension(spectrum.eigenvalues[: spectrum.determined], sample.size)
        if getattr(self, "criterion", "ladle") == "bic" or spectrum.determined == 1:
            return by_bic
        fewest, most = (min(each, spectrum.determined) for each in self._bounds(whitening, sample))
        if fewest >= most:
            return fewest
        weighs = isinstance(self, TakesWeights) and whitening.covariance != "robust"
        chosen = ladle_dimension(refit, whitening, sample, spectrum, by_bic, weighs)
        return min(max(chosen, fewest), most)

    def _bounds(self, whitening: Whitening, sample: Sample) -> tuple[int, int]:
        """The fewest and the most directions that the evidence allows."""
        whitening = _blind(whitening, sample)
        return bounds_from_means(whitening, sample, canonical_order(whitening, *sample.responses))


def _blind(whitening: Whitening, sample: Sample) -> Whitening:
    """A whitening chosen without y in view, which favours y no more than its permutations."""
    saw_y = whitening.ridge or whitening.covariance == "components"
    return whiten_sample(sample, "shrinkage") if saw_y else whitening


class CurvatureReducer(WhitenedReducer):
    """A method that sees symmetric links too, and for which var(Z) must be the identity."""

    _rules: ClassVar = {"covariance": one_of("auto", "classical")}
    _tests: ClassVar[tuple[Test, ...]] = (means_differ, spreads_differ)
    _needs_white = True
    # Whether a direction in which E(Z | y) varies is one that the method should keep.
    _sees_means: ClassVar[bool] = True

    def _bounds(self, whitening: Whitening, sample: Sample) -> tuple[int, int]:
        def eigenvalues(each: Sample) -> Floats:
            return self._spectrum(whitening, each).eigenvalues

        if whitening.covariance == "components":
            # Among so many columns, second moments say too little to add a direction.
            return super()._bounds(whitening, sample)
        fewest = super()._bounds(whitening, sample)[0] if self._sees_means else 1
        order = canonical_order(whitening, *sample.responses)
        return fewest, above_shuffles(eigenvalues, sample, order)


class LocalReducer(CurvatureReducer):
    """A method that also sees what no two moments show, such as an oscillation.

    A subclass supplies `_strength`, which is put to a permutation test when the moments fail.
    """

    def _find(self, sample: Sample) -> Directions:
        if not self._is_automatic or (once := independent(sample)).weights is None:
            return super()._find(sample)
        # In a cross-validation a row's copy would vouch for it, so copies are left out of that.
        chosen = super()._find(replace(once, weights=None))
        if not len(chosen.rows):
            return chosen
        found = copy(self).set_params(n_components=len(chosen.rows))._find(sample)
        return replace(found, fitted=chosen.fitted | found.fitted)

    def _strength(self, whitening: Whitening, sample: Sample) -> float:
        """How well the best single direction accounts for y."""
        raise NotImplementedError

    def _fits_better(self, whitening: Whitening, sample: Sample, order: Indices) -> bool:
        def strength(rows: Indices) -> float:
            return self._strength(whitening, sample.with_responses_of(rows))

        return beats_permutations(strength, order, sample.groups, level=0.005)
