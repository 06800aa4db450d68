"""Where the descent starts: directions from methods that are blind to different things."""

from functools import cached_property

import numpy as np

from svmir.core.response import Response
from svmir.core.slicing import SliceMoments, quantile_slices
from svmir.covariance.whitening import Whitening
from svmir.forward.iterations import structure_adaptive
from svmir.forward.regression import Regression
from svmir.inverse.dr import dr_spectrum
from svmir.inverse.save import save_spectrum
from svmir.machines.svmir import comparisons, fit_hyperplanes, svmir_spectrum
from svmir.numeric.arrays import Floats


class Starts:
    """Candidate bases for a white sample, whose rows belong to `response`."""

    def __init__(self, sample: Regression, response: Response) -> None:
        self.response = response
        Y = sample.Y
        if Y.shape[1] == 1:
            low, high = np.quantile(Y, [0.1, 0.9])
            Y = Y.clip(low - (high - low) / 4, high + (high - low) / 4) if low < high else Y
        self.sample = Regression(sample.Z, (Y - Y.mean(axis=0)) / (Y.std() or 1.0))

    def fresh(self, d: int, every: bool) -> list[Floats]:
        """From SVMIR and DR; with `every`, from SAVE and structure-adaptive estimation too."""
        rankings = self._inverse_regressions[:2]
        if every:
            adaptive = structure_adaptive(self.sample, d, steps=4)
            rankings = [*self._inverse_regressions, adaptive.vectors]
        return [completed(vectors, self._inverse_regressions[1], d) for vectors in rankings]

    def extended(self, basis: Floats, residuals: Floats) -> list[Floats]:
        """`basis` with the direction in which the residuals bend most, and that of their slopes."""
        Z, d = self.sample.Z, basis.shape[1]
        outside = np.linalg.svd(basis)[0][:, d:]
        others = Z @ outside
        limit = np.quantile(np.abs(residuals), 0.95)
        residuals = residuals.clip(-limit, limit)
        hessians = np.hstack([(others.T * (r - r.mean())) @ others for r in residuals.T])
        indices = Z @ basis
        factors = np.hstack([np.ones((len(Z), 1)), indices, np.abs(indices) - np.sqrt(2 / np.pi)])
        slopes = np.hstack([(others.T * r) @ factors for r in residuals.T])
        leading = (np.linalg.svd(matrix, False)[0][:, :1] for matrix in (hessians, slopes))
        return [np.hstack([basis, outside @ direction]) for direction in leading]

    @cached_property
    def _inverse_regressions(self) -> list[Floats]:
        Z, p = self.sample.Z, self.sample.Z.shape[1]
        slices = np.unique(quantile_slices(self.response, 5), return_inverse=True)[1]
        if not slices.any():
            return [np.eye(p)] * 3
        scheme = "lvr" if self.response.classes is None else "ova"
        planes = fit_hyperplanes(Z, slices, comparisons(int(slices.max()) + 1, scheme), C=1.0)
        moments = SliceMoments(Whitening(np.zeros(p), np.ones(p), Z, np.eye(p)), slices)
        spectra = svmir_spectrum(planes[:, :-1]), dr_spectrum(moments), save_spectrum(moments)
        return [spectrum.vectors for spectrum in spectra]


def completed(vectors: Floats, spares: Floats, d: int) -> Floats:
    """An orthonormal basis of the first d of `vectors`, filled up from `spares` if need be."""
    return np.linalg.qr(np.hstack([vectors, spares, np.eye(len(vectors))])[:, :d])[0]
