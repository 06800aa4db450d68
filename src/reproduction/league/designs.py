"""The predictors of the league: Chapter 10's three designs, and four that Chapter 12 mentions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from reproduction.chapter10.models import Model, contaminate
from svmir.numeric.arrays import Floats

SIGMA = 0.2
_SHAPE = (200, 10)
_ONES = 0.3


@dataclass(frozen=True)
class Design:
    """X has one or more groups of 10 columns, and a model reads the mean of the groups."""

    title: str
    description: str
    predictors: Callable[[Generator], Floats]

    def draw(self, model: Model, rng: Generator) -> tuple[Floats, Floats, Floats]:
        """X, y, and rows that span the central subspace."""
        X = self.predictors(rng)
        groups = X.reshape(len(X), -1, _SHAPE[1])
        y = model.signal(groups.mean(axis=1)) + SIGMA * rng.standard_normal(len(X))
        return X, y, np.tile(model.basis(_SHAPE[1]), groups.shape[1])


def _wide(rng: Generator) -> Floats:
    return np.tile(rng.standard_normal((100, _SHAPE[1])), 20) + rng.standard_normal((100, 200))


DESIGNS = {
    "normal": Design("Normal", "standard normal predictors", lambda rng: rng.normal(size=_SHAPE)),
    "variance": Design(
        "Variance outliers",
        "normal predictors, 5% of the rows with variance 100",
        lambda rng: contaminate(rng.normal(size=_SHAPE), "variance", 100),
    ),
    "mean": Design(
        "Mean outliers",
        "normal predictors, 5% of the rows with mean 10",
        lambda rng: contaminate(rng.normal(size=_SHAPE), "mean", 10),
    ),
    "skewed": Design(
        "Skewed", "centred exponential predictors", lambda rng: rng.exponential(size=_SHAPE) - 1
    ),
    "heavy": Design(
        "Heavy tails",
        "multivariate t predictors with 3 degrees of freedom and variance 1",
        lambda rng: rng.normal(size=_SHAPE) / np.sqrt(rng.chisquare(3, (_SHAPE[0], 1))),
    ),
    "binary": Design(
        "Binary",
        "standardised binary predictors, 30% ones (Models 2, 3 and 5 then take at most four "
        "values, which many other subspaces also tell apart)",
        lambda rng: ((rng.random(_SHAPE) < _ONES) - _ONES) / np.sqrt(_ONES * (1 - _ONES)),
    ),
    "wide": Design(
        "p > n",
        "100 rows and 200 predictors, 20 noisy copies of each of 10 factors, with the models "
        "applied to the copies' means",
        _wide,
    ),
}
