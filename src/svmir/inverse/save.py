"""Sliced average variance estimation, section 7.2.3."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from svmir.core.parameters import one_of
from svmir.core.slicing import SliceMoments
from svmir.core.spectrum import Spectrum, symmetric_spectrum
from svmir.core.whitened import CurvatureReducer
from svmir.inverse.sliced import SlicedReducer
from svmir.numeric.arrays import Floats


def save_spectrum(moments: SliceMoments) -> Spectrum:
    """The eigenvectors of E[(I − var(Z | slice))²], Theorem 7.2.4."""
    return symmetric_spectrum(moments.mean_square())


class SAVE(SlicedReducer, CurvatureReducer):
    """Sliced average variance estimation: the directions in which the slices' variances differ.

    It finds symmetric links that `SIR` misses. It needs many rows in each slice, is weak on a
    linear trend, and is led astray by outliers and by binary predictors.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction that the data determine. "auto" chooses by `criterion`.
    n_slices : int or a sequence of them, default=5
        As in `SIR`.
    covariance : {"auto", "classical", "robust"}, default="auto"
        "auto" is classical with three rows or more to a column. With fewer it works within the
        leading principal components and the direction of a ridge regression.
    response, criterion
        As in `SIR`.
    given, pool, as_in_dr
        As in `SIR`, but `pool` is False: otherwise a group with a covariance of its own would
        pass for signal.
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    eigenvalues_ : ndarray of shape (p,)
        Descending, on the whitened scale.

    References
    ----------
    Cook, R. D. and Weisberg, S. (1991). Discussion of Li (1991). JASA 86, 328–332.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(2000, 3))
    >>> SAVE(n_components=1).fit(X, (3 * X[:, 0] + 4 * X[:, 1]) ** 2).components_[0, :2].round(1)
    array([0.6, 0.8])
    """

    _rules: ClassVar = {"covariance": one_of("auto", "classical", "robust")}

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        n_slices: int | Sequence[int] = 5,
        covariance: str = "auto",
        response: str = "auto",
        criterion: str = "ladle",
        given: Sequence[str | int] | str | int | None = None,
        pool: bool = False,
        as_in_dr: bool = False,
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.n_slices = n_slices
        self.covariance = covariance
        self.response = response
        self.criterion = criterion
        self.given = given
        self.pool = pool
        self.as_in_dr = as_in_dr
        self.wild_cells = wild_cells

    def _candidate(self, moments: SliceMoments) -> Floats:
        if self.as_in_dr and (weights := moments.whitening.weights) is not None:
            weights = weights / weights.mean()
            # dr's weighted variance is the plain one of the rows times the roots of the weights.
            rows = moments.whitening.centred * np.sqrt(weights)[:, None]
            plain = replace(
                moments, whitening=replace(moments.whitening, centred=rows, weights=None)
            )
            return plain.mean_square(shares=moments.shares)
        return moments.mean_square()
