"""Chapter 10's grid beside a plain script that goes cell by cell on SVC and MinCovDet."""

from collections.abc import Callable

import numpy as np
from sklearn.covariance import MinCovDet

from benchmarks.timing import Comparison, best_time
from reproduction.chapter10.grid import Cell, places
from reproduction.chapter10.models import MODELS
from reproduction.chapter10.simulate import draw_predictors, draw_response, simulate
from svmir import subspace_distance
from svmir.numeric.arrays import Floats


def plain_distance(cell: Cell, solver: Callable[[Floats, Floats, float], Floats]) -> float:
    model, X = MODELS[cell.model], draw_predictors(cell, 0, 0)
    y = draw_response(cell, model, X, 0, 0)
    robust = cell.covariance == "robust"
    covariance = MinCovDet(support_fraction=0.75).fit(X).covariance_ if robust else np.cov(X.T)
    variances, axes = np.linalg.eigh(covariance)
    root = (axes / np.sqrt(variances)) @ axes.T
    Z, identity = (X - X.mean(axis=0)) @ root, np.eye(cell.p)
    groups = np.array_split(Z[y.argsort()], cell.slices)
    means = [group.mean(axis=0) for group in groups]
    between = np.mean([np.outer(mean, mean) for mean in means], axis=0)
    if cell.method == "SVMIR":
        cuts = np.quantile(y, np.arange(1, cell.slices) / cell.slices)
        normals = np.array([solver(Z, y > cut, cell.C)[:-1] for cut in cuts])
        matrix = normals.T @ normals
    elif cell.method == "SIR":
        matrix = between
    elif cell.method == "SAVE":
        matrix = sum(np.linalg.matrix_power(identity - np.cov(group.T), 2) for group in groups)
    else:
        seconds = [
            np.cov(g.T) + np.outer(mean, mean) for g, mean in zip(groups, means, strict=True)
        ]
        matrix = np.mean([second @ second for second in seconds], axis=0)
        matrix += between @ between + between.trace() * between
    directions = root @ np.linalg.eigh(matrix)[1][:, -len(model.directions) :]
    return subspace_distance(directions.T, model.basis(cell.p))


def whole_grid(solver: Callable[[Floats, Floats, float], Floats]) -> Comparison:
    """Both sides compute each distinct printed cell once."""
    cells, plain = sorted({place.cell for place in places()}), []
    ours = best_time(lambda: simulate(cells, range(1), 0), 1)
    theirs = best_time(
        lambda: plain.extend(plain_distance(cell, solver) for cell in cells), least=1
    )
    gap = np.median(np.abs(simulate(cells, range(1), 0)["distance"] - plain[: len(cells)]))
    work, answers = f"Chapter 10's {len(cells)} cells, once", f"median distance {gap:.0e} apart"
    return Comparison(work, "a script on SVC and MinCovDet", ours, theirs, 30, answers)
