"""Kernel dimension reduction, section 7.2.11."""

from dataclasses import replace
from typing import ClassVar

import numpy as np

from svmir.core.folds import held_out_rows
from svmir.core.ordering import canonical_order
from svmir.core.parameters import NONE, POSITIVE
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.slicing import SliceMoments, equal_slices
from svmir.core.spectrum import Spectrum
from svmir.core.whitened import LocalReducer
from svmir.covariance.whitening import Whitening
from svmir.forward.conditional_covariance import Contrast, gaussian_factor
from svmir.inverse.dr import dr_spectrum
from svmir.inverse.sir import sir_spectrum
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import TooLargeError
from svmir.numeric.standardising import standardise_response

MOST_ROWS, MOST_CLASSES, MOST_AUTOMATIC = 20_000, 100, 5
_FOLDS = 3
_ROUGH, _FINE = 1e-5, 1e-10
# A further direction must lower the held-out error by this share to be worth taking.
_WORTHWHILE = 0.02


def response_features(response: Response) -> Floats:
    """Centred F with FF' = G_Y, of total variance 1.

    The kernel is Gaussian on the ranks of y, so that no outlier dominates; or equality of classes.
    """
    _, codes, counts = np.unique(response.values, return_inverse=True, return_counts=True)
    if not response.unordered:
        ranks, _ = standardise_response((counts.cumsum() - counts / 2)[codes])
        features = gaussian_factor(np.unique(ranks)[:, None], 1e-6)[codes]
    elif len(counts) <= MOST_CLASSES:
        features = np.eye(len(counts))[codes]
    else:
        raise TooLargeError(
            f"KDR is limited to {MOST_CLASSES} classes, not {len(counts)}. Merge some, or use DR."
        )
    features -= features.mean(axis=0)
    return features / np.sqrt(features.var(axis=0).sum() or 1.0)


def starting_bases(whitening: Whitening, response: Response) -> list[Floats]:
    """The directions of DR and of SIR, each completed to a basis of Z."""
    moments = SliceMoments(whitening, equal_slices(response, 5))
    second = dr_spectrum(moments).vectors
    first = np.hstack([sir_spectrum(moments).vectors, second])
    return [np.linalg.qr(vectors, mode="complete").Q for vectors in (second, first)]


def search(contrast: Contrast, starts: list[Floats], count: int, tolerance: float) -> Floats:
    """The best of the local minima reached from `starts`."""
    rough = [contrast.descend(start[:, :count], _ROUGH) for start in starts]
    _, basis = min(rough, key=lambda found: found[0])
    return contrast.descend(basis, tolerance)[1] if tolerance < _ROUGH else basis


class KDR(LocalReducer):
    """Kernel dimension reduction: the subspace that leaves y least dependent on the rest of X.

    It assumes nothing of the distribution of X, and finds directions that move the mean, the
    variance or any other feature of y. The search starts from `DR` and `SIR`, and can stop in a
    local minimum when both are lost, as with a rapidly oscillating link in many columns. It
    refuses more than 20,000 rows. The kernel on y is Gaussian in its ranks. Gram matrices have
    rank 300 at most, which is approximate past three directions.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        The fit depends on it. None is 2, or 1 if X has one independent column. "auto" adds
        directions, up to 5, while they lower the error of a three-fold cross-validation.
    bandwidth : float, default=1.5
        Of the Gaussian kernel on the projected, whitened rows.
    ridge : float or None, default=None
        The ε of the contrast. None is 0.5 / n.
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        As in `SIR`.
    covariance : {"auto", "classical"}, default="auto"
        As in `SAVE`.
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    eigenvalues_ : ndarray of shape (p,)
        The mean squared slope of the kernel regression along each direction, then zeros.
    contrast_ : float
        The minimum reached: from 0 if the directions determine y, to 1 if they say nothing of it.

    References
    ----------
    Fukumizu, K., Bach, F. R. and Jordan, M. I. (2009). Kernel dimension reduction in regression.
    Annals of Statistics 37, 1871–1905.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).exponential(size=(300, 3))
    >>> model = KDR(n_components=1).fit(X, (3 * X[:, 0] + 4 * X[:, 1] - 7) ** 2)
    >>> model.components_[0, :2].round(1)
    array([0.6, 0.8])
    """

    _rules: ClassVar = {"bandwidth": POSITIVE, "ridge": POSITIVE | NONE}

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        bandwidth: float = 1.5,
        ridge: float | None = None,
        response: str = "auto",
        covariance: str = "auto",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.bandwidth = bandwidth
        self.ridge = ridge
        self.response = response
        self.covariance = covariance
        self.wild_cells = wild_cells

    def _whiten(self, sample: Sample) -> Whitening:
        X = sample.X
        if len(X) > MOST_ROWS:
            raise TooLargeError(
                f"KDR is limited to {MOST_ROWS} rows; X has {len(X)}. Fit a random sample of the "
                "rows, or use DR or MAVE."
            )
        return super()._whiten(sample)

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        contrast, whitening, response = self._contrast(whitening, sample.response)
        if self.n_components == "auto":
            count = _cross_validate(contrast, whitening, response)
        else:
            wanted = 2 if self.n_components is None else self.n_components
            count = min(int(wanted), whitening.rank)
        basis = search(contrast, starting_bases(whitening, response), count, _FINE)
        value, _, slopes = contrast.evaluate(basis)
        _, singular, rotation = np.linalg.svd(slopes.reshape(-1, count), full_matrices=False)
        return Spectrum(singular**2 / len(slopes), basis @ rotation.T, fitted={"contrast_": value})

    def _contrast(
        self, whitening: Whitening, response: Response
    ) -> tuple[Contrast, Whitening, Response]:
        """The contrast, with the rows in the canonical order, which its pivots follow."""
        ridge = 0.5 / len(response.values) if self.ridge is None else self.ridge
        order = canonical_order(whitening, response)
        whitening, response = whitening.take(order), response.take(order)
        contrast = Contrast(whitening.scores, response_features(response), self.bandwidth, ridge)
        return contrast, whitening, response

    def _strength(self, whitening: Whitening, sample: Sample) -> float:
        contrast, whitening, response = self._contrast(whitening, sample.response)
        starts = starting_bases(whitening, response)
        return -min(contrast.descend(start[:, :1], _ROUGH)[0] for start in starts)

    def _choose_dimension(self, whitening: Whitening, sample: Sample, spectrum: Spectrum) -> int:
        return spectrum.determined


def _cross_validate(contrast: Contrast, whitening: Whitening, response: Response) -> int:
    folds = []
    for out in held_out_rows(whitening, response, _FOLDS):
        rows = np.flatnonzero(~out)
        features = contrast.features - contrast.features[rows].mean(axis=0)
        training = replace(contrast, Z=contrast.Z[rows], features=features[rows])
        starts = starting_bases(whitening.take(rows), response.take(rows))
        folds.append((training, starts, contrast.Z[out], features[out]))
    most, least = min(MOST_AUTOMATIC, whitening.rank), np.inf
    for count in range(1, most + 1):
        error = sum(
            training.held_out_error(search(training, starts, count, _ROUGH), Z, features)
            for training, starts, Z, features in folds
        )
        if error > (1 - _WORTHWHILE) * least:
            return count - 1
        least = error
    return most
