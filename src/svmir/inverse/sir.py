"""Sliced inverse regression, section 7.2.2."""

from collections.abc import Sequence

import numpy as np

from svmir.core.sample import Sample
from svmir.core.slicing import SliceMoments
from svmir.core.spectrum import Spectrum, outer_product_spectrum
from svmir.covariance.whitening import Whitening
from svmir.inverse.sliced import SlicedReducer


def sir_spectrum(moments: SliceMoments) -> Spectrum:
    """The eigenvectors of cov E(Z | slice)."""
    count = len(moments.shares)
    return outer_product_spectrum(
        np.sqrt(moments.shares)[:, None] * moments.means,
        f"the means of {count} slices span at most {count - 1} direction(s)",
    )


class SIR(SlicedReducer):
    """Sliced inverse regression: the directions in which the slices' means differ.

    It is quick and accurate where y rises or falls along a direction. It is blind to a symmetric
    link such as y = x², and a few outlying rows of X can turn it.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction that the data determine, at most one fewer than the slices.
        "auto" keeps none unless a permutation test finds that y depends on X, and otherwise
        chooses by `criterion`.
    n_slices : int or a sequence of them, default=10
        Slices of a numeric response, formed as in R's dr. Under 40 rows there are fewer, with
        four rows each. Classes are slices as they are. Several responses share one number out
        among them, so that 9 is 3 × 3, or take a number each.
    covariance : {"auto", "classical", "robust", "shrinkage"}, default="auto"
        What whitens X: the sample covariance, the reweighted MCD on 75% of the rows, or Ledoit
        and Wolf's shrinkage of the correlations. "auto" is classical with five rows or more to a
        column. With fewer it phases in a ridge, chosen by how well it accounts for y.
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        "auto" takes floats and counts as numbers; ordered categories as ordered classes; and
        text, booleans, other categories and integers that look like codes as unordered classes.
    criterion : {"ladle", "bic"}, default="ladle"
        Count the directions that stay put in resamples, or those whose eigenvalues are large.
    given : names or positions of columns, optional
        Columns, which may hold text, whose values divide the rows into groups. The directions are
        those that matter within the groups (Chiaromonte, Cook and Li 2002).
    pool : bool, default=True
        Whether the groups share one covariance, or each is whitened by its own.
    as_in_dr : bool, default=False
        Get the numbers of R's dr where they are open to doubt. It applies row weights to the
        uncentred X and then again to the moments, adds SIR's groups up whatever their sizes, and
        lets the units of X affect `pool=False`.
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

    _adds_groups = True

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        n_slices: int | Sequence[int] = 10,
        covariance: str = "auto",
        response: str = "auto",
        criterion: str = "ladle",
        given: Sequence[str | int] | str | int | None = None,
        pool: bool = True,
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

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        blocks, slices = [np.zeros((0, whitening.rank))], 0
        for weight, moments, axes in self._parts(whitening, sample):
            rows = np.sqrt(weight * moments.shares)[:, None] * moments.means
            blocks.append(rows if axes is None else rows @ axes.T)
            slices += len(rows)
        if not slices:
            return Spectrum(np.zeros(1), blocks[0].T, "y is constant within each group")
        limit = f"the means of {slices} slices span at most {slices - len(blocks) + 1} direction(s)"
        return outer_product_spectrum(np.concatenate(blocks), limit)
