"""What a linear method returns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from svmir.numeric.arrays import Floats


@dataclass(frozen=True)
class Directions:
    """The directions that a fit keeps, on the scale of X.

    Attributes
    ----------
    mean, scale : ndarray of shape (p,)
        The centre and the standard deviation of each column.
    rows : ndarray of shape (d, p)
        Best first, of any length and sign. There may be none.
    eigenvalues : ndarray
        Descending: the method's measure of each direction's strength.
    fitted : dict
        Further fitted attributes for the estimator, by name.
    """

    mean: Floats
    scale: Floats
    rows: Floats
    eigenvalues: Floats
    fitted: dict[str, Any] = field(default_factory=dict)

    @property
    def components(self) -> Floats:
        """Unit rows whose largest standardised loading is positive, so signs ignore units."""
        rows = self.rows
        leading = np.abs(rows * self.scale).argmax(axis=1)
        lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
        return rows / np.copysign(lengths, rows[np.arange(len(rows)), leading])[:, None]
