"""The validated training data, which is all that a method is given."""

from dataclasses import dataclass, field

import numpy as np

from svmir.core.response import Response
from svmir.numeric.arrays import Floats, Indices


@dataclass(frozen=True)
class Sample:
    """Finite predictors with their responses and the rows' weights.

    Attributes
    ----------
    X : ndarray of shape (n, p)
        It may be the caller's own array, so a method never writes to it.
    responses : tuple of Response
        One for each column of y.
    weights : ndarray of shape (n,), or None
        Non-negative. None stands for equal weights.
    given : ndarray of int
        The columns of X to condition on. They get no loading.
    """

    X: Floats
    responses: tuple[Response, ...]
    weights: Floats | None = None
    given: Indices = field(default_factory=lambda: np.empty(0, dtype=np.intp))

    @property
    def response(self) -> Response:
        """The response of a method that takes only one."""
        (only,) = self.responses
        return only

    def take(self, rows: Indices) -> "Sample":
        weights = None if self.weights is None else self.weights[rows]
        responses = tuple(response.take(rows) for response in self.responses)
        return Sample(self.X[rows], responses, weights, self.given)
