"""Cross-validated prediction from the reduced data, on the CPU, E. coli and vowel sets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from reproduction.data.archive import read_tables
from reproduction.engine.job import Job
from reproduction.league.methods import METHODS, outcome_of_fit
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.numeric.arrays import Floats, Indices

FOLDS = 5
NEIGHBOURS = 10
_ROWS_OF_A_SPEAKER = 66
_COLUMNS = ["data", "method", "d", "rule", "outcome", "error", "se"]


@dataclass(frozen=True)
class Task:
    """Rows of one `unit` are not independent, so they share a fold. Classes are text."""

    X: Floats
    y: Any
    units: Indices

    @property
    def numeric(self) -> bool:
        return bool(self.y.dtype.kind == "f")


class _PLS(PLSRegression):
    """Partial least squares, on the indicators of classes."""

    def fit(self, X: Floats, y: Any) -> _PLS:
        super().fit(X, y if y.dtype.kind == "f" else y[:, None] == np.unique(y))
        return self


REDUCERS: dict[str, Callable[[int], Any]] = {
    **METHODS,
    "PCR": lambda d: make_pipeline(StandardScaler(), PCA(d)),
    "PLS": _PLS,
    "No reduction": lambda d: StandardScaler(),
}


def tasks(tables: dict[str, pd.DataFrame]) -> Iterator[tuple[str, Task]]:
    """Those of the three sets that could be fetched."""
    if (cpu := tables.get("computer_hardware")) is not None:
        X = cpu.loc[:, "MYCT":"CHMAX"].to_numpy(float)
        yield "CPU", Task(X, np.log(cpu["PRP"].to_numpy(float)), np.arange(len(X)))
    if (ecoli := tables.get("ecoli")) is not None:
        X = ecoli.loc[:, "mcg":"alm2"].to_numpy(float)
        yield "E. coli", Task(X, ecoli["site"].to_numpy(str), np.arange(len(X)))
    if "vowel_train" in tables and "vowel_test" in tables:
        vowels = pd.concat([tables["vowel_train"], tables["vowel_test"]])
        X, y = vowels.drop(columns="y").to_numpy(float), vowels["y"].to_numpy().astype(str)
        yield "Vowel", Task(X, y, np.arange(len(X)) // _ROWS_OF_A_SPEAKER)


def cross_validate(task: Task, reducer: Any, folds: Indices) -> list[tuple[str, str, float, float]]:
    """For each rule: how the reduction went, and the held-out loss with its standard error."""
    rules = {"linear": LogisticRegression(tol=1e-3), "neighbours": KNeighborsClassifier(NEIGHBOURS)}
    if task.numeric:
        rules = {"linear": LinearRegression(), "neighbours": KNeighborsRegressor(NEIGHBOURS)}
    losses = pd.DataFrame(np.nan, index=task.units, columns=list(rules))
    for fold in range(FOLDS):
        test, train = folds == fold, folds != fold
        if (outcome := outcome_of_fit(reducer, task.X[train], task.y[train])) != "fitted":
            return [(name, outcome, np.nan, np.nan) for name in rules]
        scores = reducer.transform(task.X)
        scores = StandardScaler().fit(scores[train]).transform(scores)
        for name, rule in rules.items():
            guess, y = rule.fit(scores[train], task.y[train]).predict(scores[test]), task.y[test]
            losses.loc[test, name] = (guess - y) ** 2 if task.numeric else 1.0 * (guess != y)
    by_unit = losses.groupby(level=0).mean()
    return [(name, "fitted", by_unit[name].mean(), by_unit[name].sem()) for name in rules]


def compare(tables: dict[str, pd.DataFrame], seed: int) -> pd.DataFrame:
    rows = []
    for name, task in tasks(tables):
        shuffled = generator(seed, "league folds", name).permutation(task.units.max() + 1)
        folds = shuffled[task.units] % FOLDS
        for d, method in product((1, 2) if task.numeric else (2,), REDUCERS):
            results = cross_validate(task, REDUCERS[method](d), folds)
            rows += [(name, method, d, *result) for result in results]
    return pd.DataFrame(rows, columns=_COLUMNS).round(6)


def main(job: Job) -> None:
    errors = compare(read_tables(job.input("uci")), job.settings["seed"])
    write_tidy(errors, job.output("errors"))
