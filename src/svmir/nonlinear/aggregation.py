"""SIR in neighbourhoods, added up: the local estimators of section 7.3.2."""

from dataclasses import replace

import numpy as np
from scipy.linalg import solve_triangular

from svmir.core.ordering import canonical_order, evenly_spaced
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.slicing import SliceMoments, equal_slices
from svmir.core.spectrum import Spectrum, symmetric_spectrum
from svmir.core.whitened import WhitenedReducer
from svmir.covariance.whitening import Whitening, whiten
from svmir.inverse.sir import sir_spectrum
from svmir.numeric.arrays import Floats, Indices

MOST_CENTRES, MOST_NEIGHBOURS = 100, 2000
_ROWS_PER_COLUMN = 4
_TIE = 1e-9
_LIMIT = "SIR finds no more in any neighbourhood"


def neighbourhoods(points: Floats, centres: Indices, share: float) -> list[Indices]:
    """The rows nearest each centre, and all that tie with the farthest of them."""
    n, columns = points.shape
    size = min(max(min(round(share * n), MOST_NEIGHBOURS), _ROWS_PER_COLUMN * columns), n)
    lengths = np.einsum("ij,ij->i", points, points)
    found = []
    for centre in centres:
        squared = lengths - 2 * (points @ points[centre])
        bound = np.partition(squared, size - 1)[size - 1]
        found.append(np.flatnonzero(squared <= bound + _TIE * (1 + abs(bound))))
    return found


def invariant_spectrum(
    features: Floats, regions: list[Indices], response: Response, n_slices: int
) -> Spectrum:
    """SIR's two matrices, between the slices and in total, each summed over the neighbourhoods.

    Summing before inverting matters: in one neighbourhood the features are nearly collinear. The
    whole sample counts as one more neighbourhood, which keeps the total positive definite.
    """
    weights, centres, contrasts = np.zeros(len(features)), [], []
    for rows in [*regions, np.arange(len(features))]:
        local, values = features[rows], response.take(rows)
        if np.ptp(values.values) > 0:
            slices = equal_slices(values, n_slices)
            weights[rows] += 1 / len(rows)
            centres.append(local.mean(axis=0))
            local -= centres[-1]
            sums = [local[slices == number].sum(axis=0) for number in range(slices.max() + 1)]
            contrasts.append(sums / np.sqrt(np.bincount(slices) * len(rows))[:, None])
    means = np.array(centres)
    root = np.linalg.cholesky((features.T * weights) @ features - means.T @ means)
    between = solve_triangular(root, np.vstack(contrasts).T, lower=True)
    found = symmetric_spectrum(between @ between.T, _LIMIT)
    return replace(found, vectors=np.linalg.qr(solve_triangular(root.T, found.vectors)).Q)


def nonlinear_spectrum(
    features: Floats, Z: Floats, regions: list[Indices], response: Response, n_slices: int
) -> Spectrum:
    """The mean of (7.28), with each lifted direction weighted by its local eigenvalue alone."""
    total = np.zeros((features.shape[1], features.shape[1]))
    for rows in regions:
        values = response.take(rows)
        if np.ptp(values.values) > 0 and np.ptp(Z[rows], axis=0).max() > _TIE:
            local = whiten(Z[rows])
            found = sir_spectrum(SliceMoments(local, equal_slices(values, n_slices)))
            # The neighbourhood's least-squares slopes stand for the derivative of φ in (7.26).
            slopes = features[rows].T @ local.scores / len(rows)
            lifted = np.linalg.pinv(slopes).T @ found.vectors
            lifted *= np.sqrt(found.eigenvalues[: found.determined] / np.sum(lifted**2, axis=0))
            total += lifted @ lifted.T
    return symmetric_spectrum(total / len(regions), _LIMIT)


class AggregatedSIR(WhitenedReducer):
    """Either aggregation, for features of which the first `n_linear` are the columns of X."""

    def __init__(
        self,
        n_components: int | str | None,
        *,
        estimation: str,
        n_linear: int,
        share: float,
        n_slices: int,
        response: str,
        criterion: str,
    ) -> None:
        self.n_components = n_components
        self.estimation = estimation
        self.n_linear = n_linear
        self.share = share
        self.n_slices = n_slices
        self.response = response
        self.criterion = criterion

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        response = sample.response
        linear = whiten(whitening.centred[:, : self.n_linear])
        Z, features = linear.scores, whitening.scores
        centres = canonical_order(linear, response)[evenly_spaced(len(Z), MOST_CENTRES)]
        regions = neighbourhoods(Z, centres, self.share)
        if self.estimation == "invariant":
            return invariant_spectrum(features, regions, response, self.n_slices)
        return nonlinear_spectrum(features, Z, regions, response, self.n_slices)
