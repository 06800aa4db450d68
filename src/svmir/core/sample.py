"""The validated training data, which is all that a method is given."""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

import numpy as np

from svmir.core.response import Response
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.duplicates import has_ties, row_keys


def _no_columns() -> Indices:
    return np.empty(0, dtype=np.intp)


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
        Positive: how many rows each stands for, as `row_counts` scales them. None is all ones.
    given : ndarray of int
        The columns of X to condition on. They get no loading.
    labelled : ndarray of int
        Those of `given` that held labels, which X holds as 0, 1, 2, ….
    origins : ndarray of int, or None
        Each row's position in the caller's X, if some rows were left out.
    """

    X: Floats
    responses: tuple[Response, ...]
    weights: Floats | None = None
    given: Indices = field(default_factory=_no_columns)
    labelled: Indices = field(default_factory=_no_columns)
    origins: Indices | None = None

    @property
    def response(self) -> Response:
        """The response of a method that takes only one."""
        (only,) = self.responses
        return only

    @property
    def size(self) -> float:
        """The number of rows that the sample stands for."""
        return len(self.X) if self.weights is None else float(self.weights.sum())

    @property
    def free(self) -> Indices:
        """The columns that are not given."""
        return np.delete(np.arange(self.X.shape[1]), self.given)

    @cached_property
    def groups(self) -> Indices:
        """A number from 0 for each combination of the given columns' values."""
        if not len(self.given):
            return np.zeros(len(self.X), dtype=np.intp)
        return np.unique(self.X[:, self.given], axis=0, return_inverse=True)[1].ravel()

    @cached_property
    def distinct(self) -> tuple[Indices, Indices] | None:
        """If rows repeat, responses and all: one row of each kind, and the kind of every row."""
        if not has_ties(self.responses[0].values):
            return None
        columns = [row_keys(self.X), *(row_keys(each.values[:, None]) for each in self.responses)]
        keys = reduce(lambda left, right: left * np.uint64(1_000_003) + right, columns)
        if not has_ties(keys):
            return None
        return np.unique(keys, return_index=True, return_inverse=True)[1:]

    def with_responses_of(self, rows: Indices) -> Sample:
        """The same X beside the responses of other rows."""
        return replace(self, responses=tuple(response.take(rows) for response in self.responses))

    def take(self, rows: Indices) -> Sample:
        return replace(
            self,
            X=self.X[rows],
            responses=tuple(response.take(rows) for response in self.responses),
            weights=None if self.weights is None else self.weights[rows],
            origins=rows if self.origins is None else self.origins[rows],
        )
