"""The rows of a forward regression, and the limits on their size."""

from dataclasses import dataclass

import numpy as np

from svmir.core.ordering import evenly_spaced
from svmir.core.response import Response
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import TooLargeError

MOST_FEATURES = 100
MOST_LOADINGS = 1000


@dataclass(frozen=True)
class Regression:
    """Whitened predictors Z (n, p) and responses Y (n, q): y, or an indicator for each class."""

    Z: Floats
    Y: Floats

    def thinned(self, most: int) -> Regression:
        """At most `most` rows, evenly spread over the order."""
        rows = evenly_spaced(len(self.Z), most)
        return self if len(rows) == len(self.Z) else Regression(self.Z[rows], self.Y[rows])


def response_columns(response: Response) -> Floats:
    """y or its classes' indicators, centred, with variances that sum to 1."""
    columns = response.columns()
    # Of two classes, one indicator says all.
    columns = columns[:, 1:] if columns.shape[1] == 2 else columns
    # Dividing by the largest first keeps the squares of a huge or tiny y in range.
    columns = columns - columns.mean(axis=0)
    columns /= np.abs(columns).max()
    return columns / np.sqrt(columns.var(axis=0).sum())


def check_size(name: str, whitening: Whitening, d: int) -> None:
    if whitening.rank > MOST_FEATURES:
        raise TooLargeError(
            f"{name} takes at most {MOST_FEATURES} independent columns, and X has "
            f"{whitening.rank}. Reduce X first, with SVMIR, SIR or principal components."
        )
    if d * whitening.rank > MOST_LOADINGS:
        raise TooLargeError(
            f"{name} fits at most {MOST_LOADINGS} loadings, and {d} directions in {whitening.rank} "
            "columns have more. Lower n_components."
        )
