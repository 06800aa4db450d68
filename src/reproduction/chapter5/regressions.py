"""The regressions that a data set offers: one for each choice of its response."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reproduction.data.manifest import Source
from reproduction.seeds import generator
from svmir.numeric.arrays import Floats

_ANY = "any"


@dataclass(frozen=True)
class Regression:
    response: str
    X: Floats
    y: Floats


def regressions(table: pd.DataFrame, source: Source | None = None) -> Iterator[Regression]:
    """Each choice, on its complete rows. Without a `source`, any column may be the response."""
    predictors = source.predictors.split() if source else list(table.columns)
    named = source.response.split() if source and source.response != _ANY else predictors
    numbers = {name: table[name].to_numpy(dtype=np.float64) for name in [*named, *predictors]}
    for response in named:
        columns = [response, *(name for name in predictors if name != response)]
        values = np.column_stack([numbers[name] for name in columns])
        values = values[np.isfinite(values).all(axis=1)]
        yield Regression(response, values[:, 1:], values[:, 0])


def draw(choices: list[Regression], seed: int, database: str, name: str) -> Regression:
    """Criterion (i) of Section 5.3: one of several responses is selected at random."""
    return choices[generator(seed, "chapter5", database, name).integers(len(choices))]


def standardised(X: Floats) -> Floats:
    centred = X - X.mean(axis=0)
    varying = X.min(axis=0) < X.max(axis=0)
    scores = centred[:, varying] / centred[:, varying].std(axis=0)
    # The centre point of a design must be zero, not rounding error with a direction of its own.
    return np.where(np.abs(scores) < 1e-12, 0.0, scores) if varying.any() else X
