"""Which rows of X stand so far apart that the search for directions should go without them."""

import numpy as np
from scipy.special import fdtri

from svmir.core.ordering import evenly_spaced
from svmir.covariance.mcd import robust_covariance
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.blockwise import map_blocks

_LEVEL = 0.9999
_MOST_ROWS, _MOST_COLUMNS, _MOST_JOINT_COLUMNS = 2000, 500, 40


def remoteness(X: Floats, columns: Indices, order: Indices) -> Floats:
    """Each row's squared robust distance, over the largest that the other rows make plausible.

    Skewness is taken out of the columns first, and the limit grows with the spread of the
    distances themselves, so that a long tail or a second population is not remote. Columns with
    many ties, such as indicators, take no part.
    """
    columns = columns[evenly_spaced(len(columns), _MOST_COLUMNS)]
    probed = order[evenly_spaced(len(X), _MOST_ROWS)]
    probe = X[probed[:, None], columns]
    low, lower, middle, upper, high = np.quantile(probe, [0.15, 0.3, 0.5, 0.7, 0.85], axis=0)
    graded = (low < lower) & (lower < middle) & (middle < upper) & (upper < high)
    if not graded.any() or len(X) < 20:
        return np.zeros(len(X))
    columns, middle = columns[graded], middle[graded]
    below, above = middle - low[graded], high[graded] - middle
    # The shifted logarithm that makes these three quantiles symmetric, where they clearly are not.
    skewed = np.abs(np.log(above / below)) > 6 / np.sqrt(len(probe))
    bend = np.where(skewed, 1 / below - 1 / above, 0.0)

    def straightened(rows: Floats) -> Floats:
        gaps = rows[:, columns] - middle
        stretched = gaps[:, skewed] * bend[skewed]
        gaps[:, skewed] = (
            np.where(stretched > 0, np.log1p(stretched.clip(0)), stretched) / bend[skewed]
        )
        return gaps / np.minimum(below, above)

    probe = straightened(X[probed])
    location, whitener = _robust_map(probe)

    def squared_distances(rows: slice) -> Floats:
        white = (straightened(X[rows]) - location) @ whitener
        return np.einsum("ij,ij->i", white, white)

    distances = np.concatenate(map_blocks(squared_distances, len(X)))
    usual, large = np.quantile(distances, [0.5, 0.8]) + 1e-12
    p, freedom = whitener.shape[1], max(len(probe) // 2, 10)
    normal = fdtri(p, freedom, _LEVEL) / fdtri(p, freedom, 0.5)
    return distances / usual / max(normal, (large / usual) ** 3, 3.0)


def _robust_map(rows: Floats) -> tuple[Floats, Floats]:
    """A centre and a whitening map: the joint ones where they exist, else column by column."""
    n, p = rows.shape
    if p <= min(_MOST_JOINT_COLUMNS, n / 5):
        try:
            robust = robust_covariance(rows)
            return robust.location, robust.whitener
        except ValueError:
            pass
    return np.zeros(p), np.eye(p)
