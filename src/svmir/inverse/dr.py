"""Directional regression, section 7.2.10."""

from collections.abc import Sequence
from typing import ClassVar

from svmir.core.parameters import one_of
from svmir.core.slicing import SliceMoments
from svmir.core.spectrum import Spectrum, symmetric_spectrum
from svmir.core.whitened import CurvatureReducer
from svmir.inverse.sliced import SlicedReducer
from svmir.numeric.arrays import Floats


def dr_spectrum(moments: SliceMoments, expanded: bool = False) -> Spectrum:
    """The eigenvectors of E[(2I − A(Y, Ỹ))²] / 2, with A from (7.21).

    That is E[(E(ZZ' | Y) − I)²] + M² + tr(M) M, where M = cov E(Z | Y). With `expanded` the first
    term is E[E²(ZZ' | Y)] − I, as Li and Wang (2007) write it. The two are equal only if the
    slices' second moments average to I, which a divisor of n_h − 1 or a robust Σ breaks; the
    expanded matrix may then be indefinite, so it is returned with I added.
    """
    return symmetric_spectrum(_dr_matrix(moments, expanded))


def _dr_matrix(moments: SliceMoments, expanded: bool) -> Floats:
    between = (moments.means.T * moments.shares) @ moments.means
    second = moments.mean_square(with_means=True, less=0.0 if expanded else 1.0)
    return second + between @ between + between.trace() * between


class DR(SlicedReducer, CurvatureReducer):
    """Directional regression: the slices' means and second moments together.

    It is nearly as good as `SIR` on a trend and as `SAVE` on a symmetric link. Like both it
    rests on sample moments, so outliers turn it, and it misses rapidly oscillating links.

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

    _rules: ClassVar = {"covariance": one_of("auto", "classical", "robust")}

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        n_slices: int | Sequence[int] = 5,
        covariance: str = "auto",
        response: str = "auto",
        criterion: str = "ladle",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.n_slices = n_slices
        self.covariance = covariance
        self.response = response
        self.criterion = criterion
        self.wild_cells = wild_cells

    def _candidate(self, moments: SliceMoments) -> Floats:
        return _dr_matrix(moments, expanded=False)
