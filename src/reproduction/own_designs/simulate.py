"""One batch of a user's design, through Chapter 10's simulation."""

from itertools import product
from typing import Any

import numpy as np

import svmir
from reproduction.chapter10.grid import COMPARED, Cell
from reproduction.chapter10.methods import METHODS, Method, Sample
from reproduction.chapter10.models import MODELS, Model
from reproduction.chapter10.simulate import batch_range, simulate
from reproduction.engine.job import Job
from reproduction.own_designs.formula import parse_link
from reproduction.render.tidy import write_tidy
from svmir.core.base import LinearReducer
from svmir.numeric.arrays import Floats

_VARIED = ("sigma", "n", "p", "covariance", "C", "slices")


def read_models(entries: list[Any]) -> dict[str, Model]:
    models = {}
    for entry in entries:
        if isinstance(entry, dict):
            directions = tuple(map(tuple, entry["directions"]))
            name, model = entry["name"], Model(directions, parse_link(entry["link"]))
        elif (name := str(entry)) in MODELS:
            model = MODELS[name]
        else:
            raise ValueError(f"There is no model {name!r}. Choose from {', '.join(MODELS)}.")
        if name in models:
            raise ValueError(f"Two models are named {name!r}.")
        models[name] = model
    return models


def read_cells(grid: dict[str, Any], models: dict[str, Model]) -> list[Cell]:
    """Every combination of the listed values; what is not listed is as in section 10.1."""
    varied = {key: grid[key] for key in _VARIED if key in grid}
    outliers = [
        (entry, 0) if entry == "none" else next(iter(entry.items()))
        for entry in grid.get("outliers", ["none"])
    ]
    cells = [
        Cell(
            model,
            method,
            outliers=kind,
            outlier_size=size,
            **dict(zip(varied, values, strict=True)),
        )
        for model, (kind, size), values, method in product(
            models, outliers, product(*varied.values()), grid.get("methods", COMPARED)
        )
    ]
    for cell in cells:
        model = models[cell.model]
        if (needed := max(map(len, model.directions))) > cell.p:
            raise ValueError(f"Model {cell.model!r} needs p of at least {needed}, not {cell.p}.")
        if np.linalg.matrix_rank(model.basis(cell.p)) < len(model.directions):
            raise ValueError(f"The directions of model {cell.model!r} are linearly dependent.")
    return cells


def read_method(name: str) -> Method:
    """One of Chapter 10's methods, or any linear estimator of the library at its defaults."""
    if name in METHODS:
        return METHODS[name]
    estimator: Any = getattr(svmir, name, None)
    if not (isinstance(estimator, type) and issubclass(estimator, LinearReducer)):
        raise ValueError(f"{name!r} is not one of svmir's linear estimators: see docs/methods.md.")

    def directions(sample: Sample, _: Cell) -> Floats:
        model = estimator()
        try:
            model.set_params(n_components=sample.dimension).fit(sample.X, sample.response.values)
        except svmir.UndeterminedDirectionError:
            model.set_params(n_components=None).fit(sample.X, sample.response.values)
        return np.linalg.lstsq(sample.whitening.matrix, model.components_.T)[0].astype(float)

    return directions


def main(job: Job) -> None:
    grid = job.settings[f"own_designs.{job.wildcards['name']}.grid"]
    models = read_models(grid["models"])
    cells = read_cells(grid, models)
    methods = {name: read_method(name) for name in {cell.method for cell in cells}}
    distances = simulate(cells, batch_range(job), job.settings["seed"], models, methods)
    write_tidy(distances, job.output("distances"))
