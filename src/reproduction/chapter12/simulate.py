"""Step: Chapter 10's methods and models, on predictors that are not normal, or too many."""

from collections.abc import Callable
from itertools import product

import numpy as np
import pandas as pd
from numpy.random import Generator

from reproduction.chapter10.grid import COMPARED, Cell
from reproduction.chapter10.methods import METHODS, Sample, whiten_as_in_2010
from reproduction.chapter10.models import MODELS
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.core.response import Response
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats
from svmir.numeric.subspace import stacked_distances

SIGMA, SHAPE, WIDE = 0.2, (200, 10), (50, 100)
CHANCE = "Chance"
# No method estimates Model 5.
_MODELS = "1234"


def _curved(rng: Generator) -> Floats:
    X = rng.standard_normal(SHAPE)
    X[:, -1] = (X[:, -1] + X[:, 0] ** 2 - 1) / np.sqrt(3)
    return X


def _binary(ones: int, columns: int, rng: Generator) -> Floats:
    X, column = rng.standard_normal(SHAPE), np.arange(SHAPE[0]) < ones
    standardised = (column - column.mean()) / column.std()
    X[:, -columns:] = rng.permuted(np.tile(standardised, (columns, 1)), axis=1).T
    return X


# Each predictor has mean 0 and variance 1, so that the models keep their strength.
DESIGNS: dict[str, Callable[[Generator], Floats]] = {
    "normal": lambda rng: rng.standard_normal(SHAPE),
    "curved": _curved,
    "skewed": lambda rng: rng.exponential(size=SHAPE) - 1,
    "uniform": lambda rng: rng.uniform(-np.sqrt(3), np.sqrt(3), SHAPE),
    "rare binary": lambda rng: _binary(6, 2, rng),
    "half binary": lambda rng: _binary(60, 5, rng)[:, [0, 5, 1, 6, 2, 7, 3, 8, 4, 9]],
    "all binary": lambda rng: _binary(60, 10, rng),
    "wide": lambda rng: rng.standard_normal(WIDE),
}


def _whiten(X: Floats) -> Whitening:
    """With more columns than rows, (8.9) has many minimisers, and this gives the shortest.

    That is the one which descent from zero reaches, without inverting anything. The rivals get
    the same generalised inverse.
    """
    if len(X) > X.shape[1]:
        return whiten_as_in_2010(X, "classical")
    centred, rank = X - X.mean(axis=0), len(X) - 1
    _, singular, axes = np.linalg.svd(centred, full_matrices=False)
    matrix = axes[:rank].T / singular[:rank] * np.sqrt(rank)
    return Whitening(X.mean(axis=0), X.std(axis=0, ddof=1), centred, matrix)


def distances(design: str, replicate: int, seed: int) -> list[tuple[str, str, float]]:
    """Distance (10.1) by model and method. Random directions stand in for undetermined ones."""
    rng = generator(seed, "chapter12", design, replicate)
    X = DESIGNS[design](rng)
    whitening, rows = _whiten(X), []
    for name in _MODELS:
        truth = MODELS[name].basis(X.shape[1])
        y = MODELS[name].signal(X) + SIGMA * rng.standard_normal(len(X))
        sample = Sample(X, Response(y), whitening, len(truth))
        estimates = rng.standard_normal((len(COMPARED) + 1, *truth.shape))
        for estimate, method in zip(estimates, COMPARED, strict=False):
            vectors = METHODS[method](sample, Cell(name))[:, : len(truth)]
            estimate[: vectors.shape[1]] = (whitening.matrix @ vectors).T
        found = zip((*COMPARED, CHANCE), stacked_distances(estimates, truth), strict=True)
        rows += [(name, *each) for each in found]
    return rows


def main(job: Job) -> None:
    replicates, seed = range(job.settings["chapter12.replicates"]), job.settings["seed"]
    rows = [
        (design, replicate, *row)
        for design, replicate in product(DESIGNS, replicates)
        for row in distances(design, replicate, seed)
    ]
    frame = pd.DataFrame(rows, columns=["design", "replicate", "model", "method", "distance"])
    # The models share a replicate's predictors, so they are averaged before its error is taken.
    pooled = frame.groupby(["design", "method", "replicate"], sort=False)["distance"].mean()
    summary = pooled.groupby(level=[0, 1], sort=False).agg(
        mean="mean", mean_se="sem", replicates="size"
    )
    write_tidy(summary.reset_index(), job.output("summary"))
