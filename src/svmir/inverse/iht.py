"""Iterative Hessian transformation, section 7.2.5."""

from typing import ClassVar

import numpy as np

from svmir.core.base import TakesWeights
from svmir.core.parameters import one_of
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum, outer_product_spectrum
from svmir.core.whitened import CurvatureReducer
from svmir.covariance.whitening import Whitening
from svmir.inverse.ols import ols_slope
from svmir.inverse.phd import hessian_weights, ranked_by_magnitude, weighted_moment
from svmir.numeric.arrays import Floats
from svmir.numeric.standardising import standardise_response


def iht_spectrum(slope: Floats, hessian: Floats) -> Spectrum:
    """The principal directions of β, Hβ, …, H^(p−1) β, Corollary 7.2.3."""
    eigenvalues, vectors = ranked_by_magnitude(hessian)
    # Shrinking H changes no span, and keeps its high powers from drowning β or overflowing.
    eigenvalues = eigenvalues / max(abs(eigenvalues[0]), 1.0)
    powers = np.vander(eigenvalues, increasing=True).T
    return outer_product_spectrum(
        (powers * (slope @ vectors)) @ vectors.T,
        "further powers of the Hessian take the least-squares slope nowhere new",
    )


class IHT(TakesWeights, CurvatureReducer):
    """Iterative Hessian transformation: the least-squares slope, turned again and again.

    It finds a trend and the curvature tied to it, and asks only that X be elliptical. It misses
    a direction that the slope never reaches, such as x₂ in y = x₁ + x₂², and any that moves the
    variance of y alone. y is standardised, and the Hessian is shrunk to norm 1 if it is larger.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction that the data determine. "auto" chooses by `criterion`.
    hessian : {"residual", "response"}, default="residual"
        As in `PHD`.
    criterion : {"ladle", "bic"}, default="ladle"
    covariance : {"auto", "classical"}, default="auto"
        As in `SAVE`.
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    eigenvalues_ : ndarray of shape (p,)
        Descending, for whitened X and standardised y.

    References
    ----------
    Cook, R. D. and Li, B. (2002). Dimension reduction for conditional mean in regression. Annals
    of Statistics 30, 455–474.

    Examples
    --------
    >>> import numpy as np
    >>> from svmir import subspace_distance
    >>> X = np.random.default_rng(0).normal(size=(2000, 4))
    >>> model = IHT(n_components=2).fit(X, X[:, 0] * (X[:, 1] + 1))
    >>> subspace_distance(model.components_, np.eye(4)[:2]) < 0.2
    True
    """

    _needs_numbers = True
    _sees_means = False

    _rules: ClassVar = {"hessian": one_of("residual", "response")}

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        hessian: str = "residual",
        criterion: str = "ladle",
        covariance: str = "auto",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.hessian = hessian
        self.criterion = criterion
        self.covariance = covariance
        self.wild_cells = wild_cells

    def _targets(self, whitening: Whitening, sample: Sample) -> Floats:
        return standardise_response(sample.response.values, sample.weights)[0][:, None]

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        y, _ = standardise_response(sample.response.values, sample.weights)
        hessian = weighted_moment(whitening, hessian_weights(whitening, y, self.hessian))
        return iht_spectrum(ols_slope(whitening, y), hessian)
