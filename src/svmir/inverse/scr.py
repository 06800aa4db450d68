"""Simple contour regression, section 7.2.9."""

from typing import ClassVar

import numpy as np

from svmir.core.ordering import evenly_spaced
from svmir.core.parameters import SHARE
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum
from svmir.core.whitened import CurvatureReducer
from svmir.covariance.whitening import Whitening
from svmir.inverse.contour_ranking import contour_spectrum, flattest, scatter
from svmir.numeric.arrays import Floats

_MOST_ORDER_STATISTICS = 500
_ROWS_PER_BLOCK = 2048


def contour_width(ordered: Floats, share: float) -> float:
    """The c of (7.17): a quantile of |ỹ − y| among evenly spaced order statistics."""
    sample = ordered[evenly_spaced(len(ordered), _MOST_ORDER_STATISTICS)]
    return flattest((sample[:, None] - sample)[np.tri(len(sample), k=-1, dtype=bool)], share)


def scr_spectrum(whitening: Whitening, response: Response, share: float) -> Spectrum:
    """With y sorted a row's partners are a run of rows, so running sums replace the pairs."""
    order = response.values.argsort()
    y = response.values[order] - response.values[order[len(order) // 2]]
    width = contour_width(y, share)
    ends = y.searchsorted(y + (width if response.classes is None else 0.0), side="right")
    # Counting the runs that end before a row keeps partnership mutual, whatever the rounding.
    starts = np.bincount(ends, minlength=len(y) + 1).cumsum()[:-1]

    n = len(y)
    blocks = [slice(start, start + _ROWS_PER_BLOCK) for start in range(0, n, _ROWS_PER_BLOCK)]
    sums, total = np.zeros((n + 1, whitening.rank)), np.zeros((whitening.rank, whitening.rank))
    before, after = sums[:-1], sums[1:]
    for rows in blocks:
        Z = whitening.centred.take(order[rows], axis=0) @ whitening.matrix
        after[rows] = Z.cumsum(axis=0) + before[rows.start]
    for rows in blocks:
        runs = sums.take(ends[rows], axis=0) - sums.take(starts[rows], axis=0)
        total += scatter(after[rows] - before[rows], ends[rows] - starts[rows], runs)
    return contour_spectrum(total, int(np.sum(ends - starts - 1)) // 2, n)


class SCR(CurvatureReducer):
    """Simple contour regression: the directions in which rows with nearly equal y differ least.

    It finds trends and bowls alike, in time n log n. Where the link rises and falls repeatedly,
    distant rows share a y without sharing a contour, and it fails: use `GCR` there.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction. "auto" chooses by `criterion`.
    share : float, default=0.1
        The share of all pairs, those closest in y, taken to lie along a contour. Tied pairs are
        all taken. With classes, the pairs are those within a class. The cut-off is judged among
        at most 500 order statistics.
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        As in `SIR`.
    criterion : {"ladle", "bic"}, default="ladle"
    covariance : {"auto", "classical"}, default="auto"
        As in `SAVE`.
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    contour_variances_ : ndarray
        The eigenvalues λ of K(c) in (7.17), ascending. Near 2, a direction says nothing of y.
    eigenvalues_ : ndarray of shape (p,)
        The squared share by which each λ falls short of its value over all pairs; descending.

    References
    ----------
    Li, B., Zha, H. and Chiaromonte, F. (2005). Contour regression: a general approach to
    dimension reduction. Annals of Statistics 33, 1580–1616.

    Examples
    --------
    >>> import numpy as np
    >>> from svmir import subspace_distance
    >>> X = np.random.default_rng(0).normal(size=(2000, 4))
    >>> model = SCR(n_components=2).fit(X, X[:, 0] + X[:, 1] ** 2)
    >>> subspace_distance(model.components_, np.eye(4)[:2]) < 0.15
    True
    """

    _rules: ClassVar = {"share": SHARE}

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        share: float = 0.1,
        response: str = "auto",
        criterion: str = "ladle",
        covariance: str = "auto",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.share = share
        self.response = response
        self.criterion = criterion
        self.covariance = covariance
        self.wild_cells = wild_cells

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        return scr_spectrum(whitening, sample.response, self.share)
