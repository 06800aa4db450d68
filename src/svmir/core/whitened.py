"""Linear methods that rank the directions of the whitened predictors."""

from svmir.core.base import LinearReducer
from svmir.core.dimension import choose_dimension
from svmir.core.directions import Directions
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum
from svmir.covariance.whitening import Whitening, whiten
from svmir.numeric.arrays import Floats


class WhitenedReducer(LinearReducer):
    """A method that works on Z, the whitened predictors. A subclass supplies `_spectrum`."""

    def _find(self, sample: Sample) -> Directions:
        whitening = self._whiten(sample)
        spectrum = self._spectrum(whitening, sample)
        if self.n_components == "auto" and spectrum.determined:
            count = self._choose_dimension(whitening, sample, spectrum)
        elif self.n_components == "auto":
            count = 0
        else:
            count = self._count_components(spectrum)
        rows = spectrum.vectors[:, :count].T @ whitening.matrix.T
        return Directions(
            whitening.mean,
            whitening.scale,
            rows,
            spectrum.eigenvalues,
            spectrum.fitted,
        )

    def _whiten(self, sample: Sample) -> Whitening:
        return whiten(sample.X, getattr(self, "covariance", "classical"), weights=sample.weights)

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        """Rank the directions of Z, without changing the estimator."""
        raise NotImplementedError

    def _choose_dimension(self, whitening: Whitening, sample: Sample, spectrum: Spectrum) -> int:
        def refit(resample: Sample) -> Floats:
            # Repeated rows lower the rank, which must not turn shrinkage off.
            shrunk = whitening.covariance == "shrinkage"
            again = (
                whiten(resample.X, "shrinkage", weights=resample.weights)
                if shrunk
                else self._whiten(resample)
            )
            return again.matrix @ self._spectrum(again, resample).vectors

        criterion = getattr(self, "criterion", "ladle")
        return choose_dimension(criterion, refit, whitening, sample, spectrum)
