"""From encoded rows to predictions: ranges, then a reducer's scores, then a link per response."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmir.numeric.arrays import Floats, Indices
from svmir.prediction.ranges import Ranges
from svmir.refined.link import Link


@dataclass(frozen=True)
class Chain:
    """A whole fitted model of encoded rows, which may hold NaN."""

    ranges: Ranges
    project: Callable[[Floats], Floats]
    given: Indices
    links: tuple[Link, ...]

    def scores(self, X: Floats) -> Floats:
        return self.project(self.ranges(X))

    def inputs(self, X: Floats) -> Floats:
        """What the links take: the given columns, then the scores."""
        rows = self.ranges(X)
        return np.hstack([rows[:, self.given], self.project(rows)])

    def predict(self, X: Floats) -> list[Floats]:
        """For each response, a column of means or a column of probabilities for each class."""
        inputs = self.inputs(X)
        return [link.predict(inputs) for link in self.links]
