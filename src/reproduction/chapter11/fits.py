"""Each method's first three directions, and numbers for what the dissertation judges by eye."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from reproduction.chapter10 import methods as chapter10
from reproduction.chapter10.grid import Cell
from reproduction.chapter11.analyses import ANALYSES, METHODS, Analysis
from reproduction.data.archive import read_tables
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.core.response import Response
from svmir.core.slicing import quantile_slices
from svmir.machines.svmir import comparisons, fit_hyperplanes, svmir_spectrum
from svmir.numeric.arrays import Floats, Indices

DIRECTIONS, FOLDS, SHUFFLES, NEIGHBOURS = 3, 5, 3, 10
SCORE_COLUMNS = ("analysis", "method", "response", "odd", "d1", "d2", "d3")
MEASURE_COLUMNS = ("analysis", "method", "measure", "directions", "value", "se", "gap_se")
# The chapter states no settings, so they are section 10.1's: five slices and C = 1.
_SETTINGS = Cell(model="")


def directions(X: Floats, response: Response) -> dict[str, Floats]:
    """For each method, p × 3 weights whose scores are uncorrelated and of variance 1."""
    whitening = chapter10.whiten_as_in_2010(X, "classical")
    sample = chapter10.Sample(X, response, whitening, DIRECTIONS)
    found = {name: chapter10.METHODS[name](sample, _SETTINGS) for name in ("SIR", "SAVE", "DR")}
    slices = quantile_slices(response, _SETTINGS.slices)
    for scheme in ("lvr", "ova"):
        pairs = comparisons(int(slices.max()) + 1, scheme)
        planes = fit_hyperplanes(whitening.scores, slices, pairs, _SETTINGS.C)
        found[f"SVMIR-{scheme.upper()}"] = svmir_spectrum(planes[:, :-1]).vectors
    return {name: whitening.matrix @ found[name][:, :DIRECTIONS] for name in METHODS}


def read_sample(analysis: Analysis, rows: pd.DataFrame) -> tuple[Floats, Response]:
    """Left versus right needs an order of the classes, and takes that of the file."""
    X, y = rows[list(analysis.predictors)].to_numpy(float), rows[analysis.response]
    if pd.api.types.is_numeric_dtype(y):
        return X, Response(y.to_numpy(float))
    codes, classes = pd.factorize(y)
    return X, Response(codes.astype(np.float64), np.asarray(classes))


def held_out_scores(
    X: Floats, response: Response, rng: np.random.Generator
) -> dict[tuple[str, int], Floats]:
    """For each method and number of directions, each row's score while it was held out.

    The rows' mean is the accuracy of nearest neighbours for classes, and otherwise their R² for
    the square root of y, the scale on which section 11.1 says that the trend is linear.
    """
    is_numeric = response.classes is None
    target = np.sqrt(response.values) if is_numeric else response.values
    neighbours = (KNeighborsRegressor if is_numeric else KNeighborsClassifier)(NEIGHBOURS)
    counts = range(1, DIRECTIONS + 1)
    scores = {(method, count): np.zeros(len(X)) for method in METHODS for count in counts}
    for train, test in _folds(response.values, rng):
        for method, weights in directions(X[train], response.take(train)).items():
            for count in counts:
                projected = X @ weights[:, :count]
                guess = neighbours.fit(projected[train], target[train]).predict(projected[test])
                fit = 1 - (guess - target[test]) ** 2 / target.var()
                scores[method, count][test] += fit if is_numeric else guess == target[test]
    return {key: total / SHUFFLES for key, total in scores.items()}


def _folds(values: Floats, rng: np.random.Generator) -> Iterator[tuple[Indices, Indices]]:
    """Stratified: neighbours in y, or members of a class, are dealt to different folds."""
    for _ in range(SHUFFLES):
        ranks = np.lexsort((rng.random(len(values)), values)).argsort()
        deals = rng.random((len(values) // FOLDS + 1, FOLDS)).argsort().ravel()
        for fold in range(FOLDS):
            yield np.flatnonzero(deals[ranks] != fold), np.flatnonzero(deals[ranks] == fold)


def analyse(name: str, table: pd.DataFrame, seed: int) -> tuple[pd.DataFrame, list[tuple]]:
    analysis = ANALYSES[name]
    rows = analysis.rows(table)
    X, response = read_sample(analysis, rows)
    scores, measures = [], list[tuple]()
    for method, weights in directions(X, response).items():
        projected = (X - X.mean(axis=0)) @ weights
        # A direction has no sign of its own. Rising with y makes the panels comparable.
        projected *= np.where(response.values @ projected < 0, -1, 1)
        labels = {"analysis": name, "method": method, "response": rows[analysis.response]}
        columns = {f"d{k}": column for k, column in enumerate(projected.T, start=1)}
        scores.append(pd.DataFrame(labels | {"odd": rows["odd"]} | columns))
        if rows["odd"].any():
            leverage = (projected[rows["odd"]] ** 2).sum(axis=0) / (projected**2).sum(axis=0)
            measures += [
                (name, method, "leverage", k, share, np.nan, np.nan)
                for k, share in enumerate(leverage, start=1)
            ]
    held_out = held_out_scores(X, response, generator(seed, "chapter11 folds", name))
    for (method, count), each in held_out.items():
        gap = each - held_out["SVMIR-LVR" if response.classes is None else "SVMIR-OVA", count]
        errors = (np.std(values, ddof=1) / np.sqrt(len(X)) for values in (each, gap))
        measures.append((name, method, "held out", count, each.mean(), *errors))
    return pd.concat(scores), measures


def main(job: Job) -> None:
    tables = read_tables(job.input("data"))
    results = [
        analyse(name, tables[analysis.table], job.settings["seed"])
        for name, analysis in ANALYSES.items()
        if analysis.table in tables
    ]
    scores = pd.concat([frame for frame, _ in results] or [pd.DataFrame()])
    write_tidy(scores.reindex(columns=list(SCORE_COLUMNS)), job.output("scores"))
    measures = [*rows for _, rows in results]
    write_tidy(pd.DataFrame(measures, columns=list(MEASURE_COLUMNS)), job.output("measures"))
