"""Principal Hessian directions, section 7.2.4."""

from dataclasses import replace
from typing import ClassVar

import numpy as np

from svmir.core.base import TakesWeights
from svmir.core.parameters import one_of
from svmir.core.relation import spreads_differ
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum
from svmir.core.whitened import CurvatureReducer
from svmir.covariance.whitening import Whitening
from svmir.inverse.ols import ols_slope
from svmir.numeric.arrays import Floats
from svmir.numeric.axes import COLLINEARITY_TOLERANCE
from svmir.numeric.signs import TIED
from svmir.numeric.standardising import standardise_response

_NUMBERS_PER_BLOCK = 2**15


def hessian_weights(whitening: Whitening, y: Floats, hessian: str) -> Floats:
    """Centred `y` itself for "response", its least-squares residuals for "residual"."""
    if hessian == "response":
        return y
    return y - whitening.centred @ (whitening.matrix @ ols_slope(whitening, y))


def weighted_moment(whitening: Whitening, weights: Floats) -> Floats:
    """E(weight ZZ'), a block of rows at a time so that the weighted copy stays in the cache."""
    rows, matrix = whitening.factors
    (n, p), weights = rows.shape, whitening.weigh(weights)
    total, step = np.zeros((p, p)), max(_NUMBERS_PER_BLOCK // p, 512)
    for start in range(0, n, step):
        block = rows[start : start + step]
        total += block.T @ (block * weights[start : start + step, None])
    return (total if matrix is None else matrix.T @ total @ matrix) / n


def ranked_by_magnitude(symmetric: Floats) -> tuple[Floats, Floats]:
    """Signed eigenvalues and their vectors (columns), the largest in absolute value first."""
    eigenvalues, vectors = np.linalg.eigh(symmetric)
    # Of two that differ in sign alone, as at a saddle, the positive one comes first.
    order = np.argsort(-np.abs(eigenvalues) - TIED**1.5 * eigenvalues, kind="stable")
    return eigenvalues[order], vectors[:, order]


class PHD(TakesWeights, CurvatureReducer):
    """Principal Hessian directions: those along which the mean of y curves most.

    It finds bowls, ridges and saddles. It is blind to a linear trend and to a change in the
    variance alone, and it needs X to be close to normal.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction that the data determine. "auto" chooses by `criterion`.
    hessian : {"residual", "response"}, default="residual"
        E(eZZ') with e the least-squares residual, or with e the centred y: "phdres" and "phdy"
        of R's dr.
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
        Absolute values, descending, in the units of y: curving down counts as curving up does.
    signed_eigenvalues_ : ndarray of shape (p,)
        The same with their signs, as R prints them.

    References
    ----------
    Li, K.-C. (1992). On principal Hessian directions for data visualization and dimension
    reduction. JASA 87, 1025–1039.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(5000, 3))
    >>> model = PHD(n_components=1).fit(X, -((0.6 * X[:, 0] + 0.8 * X[:, 1]) ** 2))
    >>> model.components_[0, :2].round(1), round(model.signed_eigenvalues_[0])
    (array([0.6, 0.8]), -2)
    """

    _needs_numbers = True
    _sees_means = False
    _tests: ClassVar = (spreads_differ,)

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

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        y, deviation = standardise_response(sample.response.values, sample.weights)
        weights = hessian_weights(whitening, y, self.hessian)
        eigenvalues, vectors = ranked_by_magnitude(weighted_moment(whitening, weights))
        count = np.count_nonzero(np.abs(eigenvalues) > COLLINEARITY_TOLERANCE)
        signed = np.zeros(len(whitening.mean))
        signed[:count] = deviation * eigenvalues[:count]
        return Spectrum(
            np.abs(signed[: whitening.rank]),
            vectors[:, :count],
            "y has no curvature in the others (a linear trend needs OLS, SIR or IHT)",
            {"signed_eigenvalues_": signed},
            signed,
        )

    def _count_components(self, spectrum: Spectrum) -> int:
        # That an exactly linear y has no curvature is an answer, not a failure.
        if self.n_components is None:
            return spectrum.determined
        return super()._count_components(spectrum)

    def _targets(self, whitening: Whitening, sample: Sample) -> Floats:
        y, _ = standardise_response(sample.response.values, sample.weights)
        return hessian_weights(whitening, y, self.hessian)[:, None]

    def _choose_dimension(self, whitening: Whitening, sample: Sample, spectrum: Spectrum) -> int:
        # The criteria expect the eigenvalues of HH' (7.8), free of the units of y.
        y, deviation = standardise_response(sample.response.values, sample.weights)
        squared = replace(spectrum, eigenvalues=(spectrum.eigenvalues / deviation) ** 2)
        return super()._choose_dimension(
            whitening, replace(sample, responses=(Response(y),)), squared
        )
