"""What a linear method returns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmir.core.set_aside import SetAside
from svmir.numeric.arrays import Floats
from svmir.numeric.signs import leading_signs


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
    by_row : dict
        Fitted attributes with a value for each row of the sample. The estimator spreads them over
        the caller's rows, with 0 or False for those that were left out before the method ran.
    set_aside : tuple of SetAside
        Rows of the sample, or cells, that the method did not use.
    standardised : bool
        Whether `rows` already give scores on the scale that `transform` is to return. If not,
        the scores are scaled to variance 1 over the sample.
    """

    mean: Floats
    scale: Floats
    rows: Floats
    eigenvalues: Floats
    fitted: dict[str, Any] = field(default_factory=dict)
    by_row: dict[str, NDArray[Any]] = field(default_factory=dict)
    set_aside: tuple[SetAside, ...] = ()
    standardised: bool = False

    @property
    def lengths(self) -> Floats:
        return np.sqrt(np.vecdot(self.rows, self.rows))

    @property
    def components(self) -> Floats:
        """Unit rows whose largest standardised loading is positive, so signs ignore units."""
        return self.rows * (leading_signs(self.rows * self.scale) / self.lengths)[:, None]
