"""Sliced average variance estimation, section 7.2.3."""

import numpy as np

from svmir.core.sample import Sample
from svmir.core.slicing import SliceMoments
from svmir.core.spectrum import Spectrum, symmetric_spectrum
from svmir.covariance.whitening import Whitening
from svmir.inverse.second_moments import SecondMomentReducer


def save_spectrum(moments: SliceMoments) -> Spectrum:
    """The eigenvectors of E[(I − var(Z | slice))²], Theorem 7.2.4."""
    rank = moments.whitening.rank
    gaps = np.sqrt(moments.shares)[:, None, None] * (np.eye(rank) - moments.covariances)
    stacked = gaps.reshape(-1, rank)
    return symmetric_spectrum(stacked.T @ stacked)


class SAVE(SecondMomentReducer):
    """Sliced average variance estimation: the directions in which the slices' variances differ.

    It finds symmetric links that `SIR` misses. It needs many rows in each slice, is weak on a
    linear trend, and is led astray by outliers and by binary predictors.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction that the data determine. "auto" chooses by `criterion`.
    n_slices : int, default=5
        Slices of a numeric response, formed as in R's dr. Classes are slices as they are.
    covariance : {"classical", "robust"}, default="classical"
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        As in `SVMIR`.
    criterion : {"ladle", "bic"}, default="ladle"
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

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        return save_spectrum(self._moments(whitening, sample.response))
