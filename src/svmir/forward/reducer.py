"""What the forward-regression estimators share: their settings and the choice of dimension."""

from dataclasses import replace

import numpy as np

from svmir.core.directions import Directions
from svmir.core.ordering import canonical_order, evenly_spaced
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum
from svmir.core.whitened import CurvatureReducer, LocalReducer
from svmir.covariance.whitening import Columns, Whitening
from svmir.forward.iterations import SEARCH_ROWS, bandwidth
from svmir.forward.regression import MOST_FEATURES, Regression, check_size, response_columns
from svmir.forward.windows import MOST_ANCHORS, leave_one_out_error
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import TooLargeError

MOST_CHOSEN = 10
MOST_CLASSES = 50


class ForwardReducer(CurvatureReducer):
    """A method whose directions depend on how many are sought, so that it chooses as it fits."""

    _averages_y = True

    def __init__(
        self,
        n_components: int | str | None = "auto",
        *,
        response: str = "auto",
        covariance: str = "auto",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.response = response
        self.covariance = covariance
        self.wild_cells = wild_cells

    @property
    def _is_automatic(self) -> bool:
        return self.n_components in ("auto", None)

    def _check_classes(self, response: Response, count: int) -> None:
        if response.unordered and count > MOST_CLASSES:
            raise TooLargeError(
                f"{type(self).__name__} takes at most {MOST_CLASSES} classes, and y has {count}. "
                "Merge classes, or use SIR."
            )

    def _find(self, sample: Sample) -> Directions:
        if sample.response.ordered:
            # Ordered classes are fitted through their ranks.
            sample = replace(sample, responses=(Response(sample.response.values),))
        return super()._find(sample)

    def _whiten(self, sample: Sample) -> Whitening:
        n, p = sample.X.shape
        if p > MOST_FEATURES and n > 4 * p:
            # A few rows can show at once that there are too many independent columns.
            few = sample.X[evenly_spaced(n, 3 * MOST_FEATURES)]
            if np.ptp(few, axis=0).any() and Columns.of(few).rank > MOST_FEATURES:
                raise TooLargeError(
                    f"{type(self).__name__} takes at most {MOST_FEATURES} independent columns, "
                    f"and X has more among its {p:,}. Use RefinedSVMIR, or reduce X first."
                )
        return super()._whiten(sample)

    def _dimension(self, whitening: Whitening) -> int | None:
        """The number of directions to seek, or None if it is to be chosen."""
        d = None
        if self.n_components is not None and self.n_components != "auto":
            d = min(int(self.n_components), whitening.rank)
        check_size(type(self).__name__, whitening, d or 1)
        return d

    def _choose_dimension(self, whitening: Whitening, sample: Sample, spectrum: Spectrum) -> int:
        return spectrum.determined


class LocalLinearReducer(ForwardReducer, LocalReducer):
    """A forward method on local-linear fits. A subclass supplies `_directions`."""

    def _directions(self, sample: Regression, d: int) -> Spectrum:
        raise NotImplementedError

    def _targets(self, whitening: Whitening, sample: Sample) -> Floats:
        return response_columns(sample.response)

    def _strength(self, whitening: Whitening, sample: Sample) -> float:
        regression = _regression(whitening, sample.response).thinned(SEARCH_ROWS)
        basis = self._directions(regression, 1).vectors[:, :1]
        return -_cross_validate(regression, basis) if basis.size else -np.inf

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        response = sample.response
        d = self._dimension(whitening)
        regression = _regression(whitening, response)
        if d is not None:
            return _leading(self._directions(regression, d), d)
        searched = regression.thinned(SEARCH_ROWS)
        spectra: list[Spectrum] = []
        errors: list[float] = []
        for d in range(1, min(whitening.rank, MOST_CHOSEN) + 1):
            spectra.append(_leading(self._directions(searched, d), d))
            if spectra[-1].determined < d:
                break
            errors.append(_cross_validate(searched, spectra[-1].vectors))
            if d > 1 and errors[-1] >= errors[-2]:
                break
        if not errors:
            return spectra[0]
        d = int(np.argmin(errors)) + 1
        best = (
            spectra[d - 1]
            if searched is regression
            else _leading(self._directions(regression, d), d)
        )
        return replace(best, fitted={"cv_errors_": np.array(errors)})


def _regression(whitening: Whitening, response: Response) -> Regression:
    order = canonical_order(whitening, response)
    return Regression(whitening.scores_of(order), response_columns(response.take(order)))


def dimension_charge(rows: int, sample: Regression, d: int) -> float:
    """What a log mean squared error is charged for directions fitted to the same rows.

    It is Hannan and Quinn's 2 log log n for each of the d(p − d) parameters of a subspace.
    """
    p, responses = sample.Z.shape[1], max(sample.Y.shape[1] - 1, 1)
    # Past p / 2 the count falls, though a further direction never makes overfitting harder.
    parameters = sum(max(p - 2 * k + 1, 1) for k in range(1, d + 1))
    return float(2 * np.log(np.log(max(rows, 16))) * parameters / (rows * responses))


def _cross_validate(sample: Regression, basis: Floats) -> float:
    n, d = len(sample.Z), basis.shape[1]
    error = min(leave_one_out_error(sample, basis, c * bandwidth(n, d)) for c in (1, 1.5, 2.25))
    # Below this the error is the bias of the windows, which says nothing of the dimension.
    return max(error, 1e-4) * float(np.exp(dimension_charge(min(n, MOST_ANCHORS), sample, d)))


def _leading(spectrum: Spectrum, d: int) -> Spectrum:
    return replace(spectrum, vectors=spectrum.vectors[:, :d])
