"""Means and standard deviations over replicates, with their Monte Carlo errors."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from reproduction.chapter10.grid import VERSIONS, Cell, in_version, places
from reproduction.engine.job import Job
from reproduction.render.tidy import read_tidy, write_tidy

KEYS = list(Cell._fields)


def summarise(batches: Iterable[Path]) -> pd.DataFrame:
    """A row per cell. `undetermined_share` counts replicates completed by a random direction.

    Batches are read one at a time, and hold the same cells in the same order.
    """
    blocks, completed = [], []
    for path in batches:
        batch = read_tidy(path, text=("model",))
        count = int((batch["replicate"] == batch["replicate"].iloc[0]).sum())
        cells = batch[KEYS].iloc[:count]
        blocks.append(batch["distance"].to_numpy().reshape(-1, count))
        completed.append(batch["undetermined"].to_numpy().reshape(-1, count) > 0)
    distances = np.vstack(blocks)
    replicates, sd = len(distances), distances.std(axis=0, ddof=1)
    squares = (distances - distances.mean(axis=0)) ** 2
    return cells.assign(
        replicates=replicates,
        mean=distances.mean(axis=0),
        sd=sd,
        mean_se=sd / np.sqrt(replicates),
        # The delta method, which does not take the distances to be normal.
        sd_se=squares.std(axis=0) / np.maximum(2 * sd * np.sqrt(replicates), 1e-300),
        undetermined_share=np.vstack(completed).mean(axis=0),
    )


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
    write_tidy(by_place(summarise(job.inputs("batches"))), job.output("summary"))
