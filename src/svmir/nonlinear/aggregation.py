"""SIR in neighbourhoods, added up: the local estimators of section 7.3.2."""

from collections.abc import Iterator

import numpy as np

from svmir.core.arrays import Floats, Indices
from svmir.core.base import LinearReducer, check_count, check_positive
from svmir.core.response import Response
from svmir.core.slicing import SliceMoments, equal_slices
from svmir.core.spectrum import Spectrum, symmetric_spectrum
from svmir.core.whitening import Whitening, whiten
from svmir.local.sample import canonical_order, evenly_spaced
from svmir.methods.sir import sir_spectrum

MOST_CENTRES, MOST_NEIGHBOURS = 100, 2000
_ROWS_PER_COLUMN = 4
_TIE = 1e-9


def neighbourhoods(points: Floats, centres: Indices, share: float) -> Iterator[Indices]:
    """The rows nearest each centre, and all that tie with the farthest of them."""
    n, columns = points.shape
    size = min(max(min(round(share * n), MOST_NEIGHBOURS), _ROWS_PER_COLUMN * columns), n)
    lengths = np.einsum("ij,ij->i", points, points)
    for centre in centres:
        squared = lengths - 2 * (points @ points[centre])
        bound = np.partition(squared, size - 1)[size - 1]
        yield np.flatnonzero(squared <= bound + _TIE * (1 + abs(bound)))


class AggregatedSIR(LinearReducer):
    """The sum over neighbourhoods of λ vv', for each local SIR direction v and eigenvalue λ.

    With `n_linear` None, SIR sees all the features (invariant aggregation). Otherwise it sees the
    first `n_linear`, which are X, and (7.28) lifts its directions (nonlinear aggregation).
    """

    def __init__(
        self,
        n_components: int | str | None,
        *,
        n_linear: int | None,
        share: float,
        n_slices: int,
        response: str,
        criterion: str,
    ) -> None:
        self.n_components = n_components
        self.n_linear = n_linear
        self.share = share
        self.n_slices = n_slices
        self.response = response
        self.criterion = criterion

    def _spectrum(self, whitening: Whitening, response: Response) -> Spectrum:
        check_count(self.n_slices, "n_slices", least=2)
        check_positive(self.share, "share")
        X, features = whitening.centred[:, : self.n_linear], whitening.scores
        points = features if self.n_linear is None else whiten(X).scores
        centres = canonical_order(whitening, response)[evenly_spaced(len(X), MOST_CENTRES)]
        total = np.zeros((whitening.rank, whitening.rank))
        for rows in neighbourhoods(points, centres, self.share):
            local = response.take(rows)
            if np.ptp(local.values) > 0 and np.ptp(points[rows], axis=0).max() > _TIE:
                directions = self._local_directions(points[rows], features[rows], local)
                total += directions @ directions.T
        return symmetric_spectrum(total / len(centres), "SIR finds no more in any neighbourhood")

    def _local_directions(self, points: Floats, features: Floats, response: Response) -> Floats:
        """Columns among the whitened features, of squared lengths λ."""
        local = whiten(points)
        found = sir_spectrum(SliceMoments(local, equal_slices(response, self.n_slices)))
        if self.n_linear is None:
            directions = local.matrix @ found.vectors
        else:
            # The neighbourhood's least-squares slopes stand for the derivative of φ in (7.26).
            slopes = features.T @ local.scores / len(points)
            directions = np.linalg.pinv(slopes).T @ found.vectors
        lengths = np.linalg.norm(directions, axis=0)
        return directions * (np.sqrt(found.eigenvalues[: found.determined]) / lengths)
