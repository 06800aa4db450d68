"""Sliced inverse regression, section 7.2.2."""

import numpy as np

from svmir.core.sample import Sample
from svmir.core.slicing import SliceMoments, equal_slices
from svmir.core.spectrum import Spectrum, outer_product_spectrum
from svmir.core.whitened import WhitenedReducer
from svmir.covariance.whitening import Whitening


def sir_spectrum(moments: SliceMoments) -> Spectrum:
    """The eigenvectors of cov E(Z | slice)."""
    count = len(moments.shares)
    return outer_product_spectrum(
        np.sqrt(moments.shares)[:, None] * moments.means,
        f"the means of {count} slices span at most {count - 1} direction(s)",
    )


class SIR(WhitenedReducer):
    """Sliced inverse regression: the directions in which the slices' means differ.

    It is quick and accurate where y rises or falls along a direction. It is blind to a symmetric
    link such as y = x², and a few outlying rows of X can turn it.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction that the data determine, at most one fewer than the slices.
        "auto" chooses by `criterion`.
    n_slices : int, default=10
        Slices of a numeric response, formed as in R's dr. Classes are slices as they are.
    covariance : {"auto", "classical", "robust", "shrinkage"}, default="auto"
        As in `SVMIR`.
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        As in `SVMIR`.
    criterion : {"ladle", "bic"}, default="ladle"
    wild_cells : {"omit", "keep"}, default="omit"
        "omit" leaves out the rows that hold a cell absurdly far from the rest of its column, such
        as −9999, and lists those cells in `set_aside_` and the summary.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    eigenvalues_ : ndarray of shape (p,)
        Descending, on the whitened scale.

    References
    ----------
    Li, K.-C. (1991). Sliced inverse regression for dimension reduction. JASA 86, 316–327.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(2000, 3))
    >>> SIR(n_components=1).fit(X, np.exp(3 * X[:, 0] + 4 * X[:, 1])).components_[0, :2].round(1)
    array([0.6, 0.8])
    """

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        n_slices: int = 10,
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

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        return sir_spectrum(SliceMoments(whitening, equal_slices(sample.response, self.n_slices)))
