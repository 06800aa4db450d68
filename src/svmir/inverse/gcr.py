"""General contour regression, section 7.2.9."""

from typing import ClassVar

import numpy as np
from scipy.spatial.distance import pdist, squareform
from scipy.special import chdtri

from svmir.core.parameters import NONE, POSITIVE, SHARE
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum
from svmir.core.whitened import LocalReducer
from svmir.covariance.whitening import Whitening
from svmir.inverse.contour_ranking import contour_spectrum, flattest, scatter
from svmir.inverse.tubes import NO_LINE, tube_variances
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import TooLargeError
from svmir.numeric.standardising import standardise_response

MOST_ROWS = 3000
_SHARE_IN_A_TUBE = 0.01
_ZERO_VARIANCE = 1e-14


def default_radius(p: int) -> float:
    """The radius of a tube that holds about 1% of a normal sample.

    A row's offset from the midpoint of two others has variance 3/2 in each of p − 1 directions.
    """
    return float(np.sqrt(1.5 * chdtri(max(p - 1, 1), 1 - _SHARE_IN_A_TUBE)))


def gcr_spectrum(Z: Floats, y: Floats, share: float, radius: float) -> Spectrum:
    """The eigenvectors of G(c) in (7.18), for standardised `y`."""
    variances = tube_variances(squareform(pdist(Z, "sqeuclidean")), y, radius)
    bound = flattest(variances[variances < NO_LINE], share) + _ZERO_VARIANCE
    chosen = squareform(variances <= bound).astype(np.float64)
    return contour_spectrum(
        scatter(Z, chosen.sum(axis=1), chosen @ Z), int(chosen.sum()) // 2, len(Z)
    )


class GCR(LocalReducer):
    """General contour regression: the directions across the lines along which y varies least.

    Unlike `SCR` it is not misled by a link that rises and falls, and it tolerates X that is not
    elliptical. With many columns a tube is either empty or wide, and that advantage fades. Time
    grows as n³, so it refuses more than 3,000 rows.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction. "auto" chooses by `criterion`.
    share : float, default=0.1
        The share of all pairs, those whose tubes vary least in y, taken to lie along a contour.
    radius : float or None, default=None
        Of the tube around the line through two whitened rows. None gives one that would hold
        about 1% of a normal sample.
    criterion : {"ladle", "bic"}, default="ladle"
        The ladle refits 30 times.
    covariance : {"auto", "classical"}, default="auto"
        As in `SAVE`.
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    contour_variances_, eigenvalues_ : ndarray
        As in `SCR`, for G(c) in (7.18).

    References
    ----------
    Li, B., Zha, H. and Chiaromonte, F. (2005). Contour regression: a general approach to
    dimension reduction. Annals of Statistics 33, 1580–1616.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(400, 3))
    >>> model = GCR(n_components=1).fit(X, np.cos(3 * (0.6 * X[:, 0] + 0.8 * X[:, 1])))
    >>> model.components_[0, :2].round(1)
    array([0.6, 0.8])
    """

    _needs_numbers = True

    _rules: ClassVar = {"share": SHARE, "radius": POSITIVE | NONE}

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        share: float = 0.1,
        radius: float | None = None,
        criterion: str = "ladle",
        covariance: str = "auto",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.share = share
        self.radius = radius
        self.criterion = criterion
        self.covariance = covariance
        self.wild_cells = wild_cells

    def _whiten(self, sample: Sample) -> Whitening:
        X = sample.X
        if len(X) > MOST_ROWS:
            raise TooLargeError(
                f"GCR takes time n³ and is limited to {MOST_ROWS} rows; X has {len(X)}. Fit a "
                "random sample of the rows, or use SCR, DR or MAVE."
            )
        return super()._whiten(sample)

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        radius = default_radius(whitening.rank) if self.radius is None else self.radius
        y, _ = standardise_response(sample.response.values)
        return gcr_spectrum(whitening.scores, y, self.share, float(radius))

    def _strength(self, whitening: Whitening, sample: Sample) -> float:
        return float(self._spectrum(whitening, sample).eigenvalues[0])
