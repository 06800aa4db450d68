"""Directional regression, section 7.2.10."""

import numpy as np

from svmir.core.sample import Sample
from svmir.core.slicing import SliceMoments
from svmir.core.spectrum import Spectrum, symmetric_spectrum
from svmir.covariance.whitening import Whitening
from svmir.inverse.second_moments import SecondMomentReducer


def dr_spectrum(moments: SliceMoments, expanded: bool = False) -> Spectrum:
    """The eigenvectors of E[(2I − A(Y, Ỹ))²] / 2, with A from (7.21).

    That is E[(E(ZZ' | Y) − I)²] + M² + tr(M) M, where M = cov E(Z | Y). With `expanded` the first
    term is E[E²(ZZ' | Y)] − I, as Li and Wang (2007) write it. The two are equal only if the
    slices' second moments average to I, which a divisor of n_h − 1 or a robust Σ breaks; the
    expanded matrix may then be indefinite, so it is returned with I added.
    """
    rank, means = moments.whitening.rank, moments.means
    second = moments.covariances + means[:, :, None] * means[:, None, :]
    if not expanded:
        second -= np.eye(rank)
    stacked = (np.sqrt(moments.shares)[:, None, None] * second).reshape(-1, rank)
    between = (means.T * moments.shares) @ means
    return symmetric_spectrum(stacked.T @ stacked + between @ between + between.trace() * between)


class DR(SecondMomentReducer):
    """Directional regression: the slices' means and second moments together.

    It is nearly as good as `SIR` on a trend and as `SAVE` on a symmetric link. Like both it
    rests on sample moments, so outliers turn it, and it misses rapidly oscillating links.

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
    Li, B. and Wang, S. (2007). On directional regression for dimension reduction. JASA 102,
    997–1008.

    Examples
    --------
    >>> import numpy as np
    >>> from svmir import subspace_distance
    >>> X = np.random.default_rng(0).normal(size=(2000, 4))
    >>> model = DR(n_components=2).fit(X, X[:, 0] + X[:, 1] ** 2)
    >>> subspace_distance(model.components_, np.eye(4)[:2]) < 0.15
    True
    """

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        return dr_spectrum(self._moments(whitening, sample.response))
