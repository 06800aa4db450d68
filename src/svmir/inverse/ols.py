"""Ordinary least squares as a dimension reduction, section 7.2.1."""

from typing import ClassVar

from svmir.core.base import TakesWeights
from svmir.core.relation import means_differ
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum, outer_product_spectrum
from svmir.core.whitened import CurvatureReducer
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats
from svmir.numeric.standardising import standardise_response


def ols_slope(whitening: Whitening, y: Floats) -> Floats:
    """E(ZY), the minimiser of (7.5)."""
    return (whitening.weigh(y) @ whitening.centred / len(y)) @ whitening.matrix


class OLS(TakesWeights, CurvatureReducer):
    """The direction of the least-squares slope.

    With elliptical X it lies in the central mean subspace whatever the link. It gives one
    direction only, and none that means anything for a symmetric link such as y = x².

    Parameters
    ----------
    n_components : 1, "auto" or None, default=None
        All three mean the one direction, but "auto" gives none if y is uncorrelated with X.
    covariance : {"auto", "classical"}, default="auto"
        As in `SAVE`.
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    components_ : ndarray of shape (1, p)
        A unit row on the scale of X.
    eigenvalues_ : ndarray of shape (p,)
        R², then zeros.

    References
    ----------
    Li, K.-C. and Duan, N. (1989). Regression analysis under link violation. Annals of Statistics
    17, 1009–1052.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(2000, 3))
    >>> OLS().fit(X, np.tanh(3 * X[:, 0] + 4 * X[:, 1])).components_[0, :2].round(1)
    array([0.6, 0.8])
    """

    _needs_numbers = True
    _tests: ClassVar = (means_differ,)

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        covariance: str = "auto",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.covariance = covariance
        self.wild_cells = wild_cells

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        y, _ = standardise_response(sample.response.values, sample.weights)
        return outer_product_spectrum(
            ols_slope(whitening, y)[None],
            "least squares gives one direction, and none if y is uncorrelated with X",
        )

    def _targets(self, whitening: Whitening, sample: Sample) -> Floats:
        return standardise_response(sample.response.values, sample.weights)[0][:, None]

    def _choose_dimension(self, whitening: Whitening, sample: Sample, spectrum: Spectrum) -> int:
        return 1
