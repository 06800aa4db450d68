"""Means and standard deviations over replicates, with their Monte Carlo errors."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from reproduction.chapter10.agreement import moments
from reproduction.chapter10.grid import VERSIONS, Cell, in_version, places
from reproduction.chapter10.halves import audit_halves
from reproduction.engine.job import Job
from reproduction.render.tidy import read_tidy, write_tidy
from reproduction.seeds import generator
from svmir.numeric.arrays import Floats

KEYS = list(Cell._fields)


def read_batches(batches: Iterable[Path]) -> tuple[pd.DataFrame, Floats]:
    """A row for each cell, and the distances with a column for each.

    `undetermined_share` counts replicates completed by a random direction. Batches are read one
    at a time, and hold the same cells in the same order.
    """
    blocks, completed = [], []
    for path in batches:
        batch = read_tidy(path, text=("model",))
        count = int((batch["replicate"] == batch["replicate"].iloc[0]).sum())
        cells = batch[KEYS].iloc[:count]
        blocks.append(batch["distance"].to_numpy().reshape(-1, count))
        completed.append(batch["undetermined"].to_numpy().reshape(-1, count) > 0)
    distances, share = np.vstack(blocks), np.vstack(completed).mean(axis=0)
    described = {"replicates": len(distances), **moments(distances), "undetermined_share": share}
    return cells.assign(**described), distances


def summarise(batches: Iterable[Path]) -> pd.DataFrame:
    return read_batches(batches)[0]


def by_place(cells: pd.DataFrame, versions: Iterable[str] = VERSIONS) -> pd.DataFrame:
    """A row per printed cell and variant, in reading order, from a row per distinct cell."""
    located = pd.DataFrame(
        {
            "table": place.table,
            "cell": place.name,
            "variant": version,
            "row": place.row,
            "column": place.column,
            **in_version(place, version).cell._asdict(),
        }
        for version in versions
        for place in places()
    )
    joined = located.merge(cells.astype(located[KEYS].dtypes), on=KEYS, how="left")
    # `variant` already says which formula a model stands for.
    return joined.assign(model=joined["model"].str.removesuffix("_printed"))


def read_summary(path: Path) -> pd.DataFrame:
    return read_tidy(path, text=("table", "model", "row"))


def main(job: Job) -> None:
    cells, distances = read_batches(job.inputs("batches"))
    summary = by_place(cells.assign(position=cells.index))
    positions = summary.pop("position")[summary["variant"] == "as_run"]
    write_tidy(summary, job.output("summary"))
    rng = generator(job.settings["seed"], "chapter10 halves")
    halves = audit_halves(distances[:, positions], job.settings["calibration.splits"], rng)
    write_tidy(halves, job.output("halves"))
