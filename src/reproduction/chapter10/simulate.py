"""Each replicate's distance (10.1), in each cell."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from reproduction.chapter10.grid import Cell, distinct_cells
from reproduction.chapter10.methods import METHODS, Method, Sample, whiten_as_in_2010
from reproduction.chapter10.models import MODELS, Model, contaminate
from reproduction.chapter10.stacked import stacked_directions
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.core.response import Response
from svmir.numeric.arrays import Floats
from svmir.numeric.subspace import stacked_distances


def simulate(
    cells: Sequence[Cell],
    replicates: range,
    seed: int,
    models: Mapping[str, Model] = MODELS,
    methods: Mapping[str, Method] = METHODS,
) -> pd.DataFrame:
    """A row per replicate and cell: `distance`, and how many directions were `undetermined`.

    A row depends on its own cell, replicate and seed alone, so any one can be recomputed by itself.
    """
    distances = np.empty((len(replicates), len(cells)))
    undetermined = np.zeros(distances.shape, dtype=int)
    usual = {name for name, method in METHODS.items() if methods.get(name) is method}
    designs, alike = defaultdict(list), defaultdict(list)
    for index, cell in enumerate(cells):
        designs[*_design(cell), cell.covariance].append(index)
        alike[cell.model, cell.p].append(index)
    for row, replicate in enumerate(replicates):
        estimates = {}
        for indices in designs.values():
            samples = _samples([cells[index] for index in indices], replicate, seed, models)
            ready = stacked_directions(
                {cell: samples[cell] for cell in samples if cell.method in usual}
            )
            for index in indices:
                cell, sample = cells[index], samples[cells[index]]
                vectors = ready[cell] if cell in ready else methods[cell.method](sample, cell)
                vectors = vectors[:, : sample.dimension]
                if missing := sample.dimension - vectors.shape[1]:
                    undetermined[row, index] = missing
                    rng = generator(seed, "chapter10 completion", *_identity(cell), replicate)
                    vectors = np.hstack([vectors, rng.standard_normal((len(vectors), missing))])
                estimates[index] = (sample.whitening.matrix @ vectors).T
        for (model, p), indices in alike.items():
            stack = np.array([estimates[index] for index in indices])
            distances[row, indices] = stacked_distances(stack, models[model].basis(p))
    frame = pd.DataFrame(cells).iloc[np.tile(np.arange(len(cells)), len(replicates))]
    return frame.reset_index(drop=True).assign(
        replicate=np.repeat(replicates, len(cells)),
        distance=distances.ravel(),
        undetermined=undetermined.ravel(),
    )


def draw_predictors(cell: Cell, replicate: int, seed: int) -> Floats:
    rng = generator(seed, "chapter10 predictors", *_design(cell), replicate)
    return contaminate(rng.standard_normal((cell.n, cell.p)), cell.outliers, cell.outlier_size)


def draw_response(cell: Cell, model: Model, X: Floats, replicate: int, seed: int) -> Floats:
    """Y, computed from the contaminated X. Both versions of a model get the same noise."""
    identity = (*_design(cell), cell.model.removesuffix("_printed"), float(cell.sigma))
    return model.signal(X) + cell.sigma * _noise(seed, identity, replicate, cell.n)


@lru_cache(maxsize=32)
def _noise(seed: int, identity: tuple[str | float, ...], replicate: int, n: int) -> Floats:
    return generator(seed, "chapter10 noise", *identity, replicate).standard_normal(n)


def _design(cell: Cell) -> tuple[int, int, str, float]:
    return cell.n, cell.p, cell.outliers, float(cell.outlier_size)


def _identity(cell: Cell) -> list[str | float]:
    return [value if isinstance(value, str) else float(value) for value in cell]


def _samples(
    cells: Sequence[Cell], replicate: int, seed: int, models: Mapping[str, Model]
) -> dict[Cell, Sample]:
    """The data of cells of one design. They share X, and so its whitening."""
    X = draw_predictors(cells[0], replicate, seed)
    whitening, samples = whiten_as_in_2010(X, cells[0].covariance), {}
    for cell in cells:
        if (cell.model, cell.sigma) not in samples:
            model = models[cell.model]
            response = Response(draw_response(cell, model, X, replicate, seed))
            samples[cell.model, cell.sigma] = Sample(X, response, whitening, len(model.directions))
    return {cell: samples[cell.model, cell.sigma] for cell in cells}


def batch_range(job: Job) -> range:
    first, last = map(int, job.wildcards["batch"].split("-"))
    return range(first, last + 1)


def main(job: Job) -> None:
    distances = simulate(distinct_cells(), batch_range(job), job.settings["seed"])
    write_tidy(distances, job.output("distances"))
