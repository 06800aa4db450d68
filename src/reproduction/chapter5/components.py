"""Step: eigenvalues and correlations of the first five components, for each set of a database."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from reproduction.chapter5.design import COMPONENTS
from reproduction.chapter5.regressions import Regression, draw, regressions, standardised
from reproduction.data.archive import read_tables
from reproduction.data.manifest import read_sources
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from svmir.components.kernel_basis import MOST_ROWS, TooFewComponentsError
from svmir.components.potential import potential_of
from svmir.numeric.arrays import Floats

COLUMNS = (
    *("database", "data_set", "rows", "predictors", "response", "drawn", "scaling", "kernel"),
    *("bandwidth", "component", "eigenvalue", "correlation"),
)


def main(job: Job) -> None:
    sources = {each.name: each for path in job.inputs("manifest") for each in read_sources(path)}
    tables = read_tables(job.input("tables"))
    data_sets = (
        (name, list(regressions(table, sources.get(name)))) for name, table in tables.items()
    )
    write_components(job, job.wildcards["database"], data_sets)


def write_components(
    job: Job, database: str, data_sets: Iterable[tuple[str, list[Regression]]]
) -> None:
    largest, rows = job.settings["chapter5.largest"], []
    for name, choices in data_sets:
        size = max(len(choice.y) for choice in choices)
        if largest is not None and size > largest:
            continue
        if size > MOST_ROWS:
            raise ValueError(
                f"data set {name!r} of {database} has more than {MOST_ROWS:,} rows, the limit of "
                "exact kernel components. Set chapter5.largest to leave it out."
            )
        drawn = draw(choices, job.settings["seed"], database, name)
        try:
            measured = list(_measure(choices, drawn, job.settings["chapter5.kernels"]))
        except ValueError as error:
            raise ValueError(f"data set {name!r} of {database}: {error}") from error
        rows += [(database, name, *row) for row in measured]
    write_tidy(pd.DataFrame(rows, columns=list(COLUMNS)), job.output("components"))


def _measure(
    choices: list[Regression], drawn: Regression, kernels: list[str]
) -> Iterator[tuple[Any, ...]]:
    analyses = [("raw", choice.X, choice) for choice in choices]
    analyses.append(("standardised", standardised(drawn.X), drawn))
    for scaling, X, choice in analyses:
        what = (*X.shape, choice.response, "yes" if choice is drawn else "no", scaling)
        # Kernels that have a bandwidth have the same one.
        bandwidth = None
        for kernel in kernels:
            values, used = _components(X, choice.y, kernel, bandwidth)
            bandwidth = used or bandwidth
            for number, (eigenvalue, correlation) in enumerate(values, start=1):
                yield (*what, kernel, used, number, eigenvalue, correlation)


def _components(
    X: Floats, y: Floats, kernel: str, bandwidth: float | None
) -> tuple[Floats, float | None]:
    """A row of eigenvalue and absolute correlation per component, NaN if it does not exist."""
    values = np.full((COMPONENTS, 2), np.nan)
    try:
        found = potential_of(X, y, kernel, COMPONENTS, bandwidth)
    except TooFewComponentsError:
        return values, None
    count = len(found.eigenvalues)
    values[:count, 0], values[:count, 1] = found.eigenvalues, np.abs(found.correlations)
    return values, found.bandwidth
