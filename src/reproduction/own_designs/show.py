"""A design's means and standard deviations, as a table and as a figure."""

from itertools import cycle

import numpy as np
import pandas as pd

from reproduction.chapter10.summary import KEYS, summarise
from reproduction.chapter10.tables import distance_caption, mean_and_sd
from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure
from reproduction.render.tables import write_table
from reproduction.render.tidy import write_tidy
from svmir.display.palette import MARKERS


def main(job: Job) -> None:
    name, summary = job.wildcards["name"], summarise(job.inputs("batches"))
    write_tidy(summary, job.output("summary"))
    _tabulate(job, name, summary)
    _draw(job, name, summary)


def row_settings(summary: pd.DataFrame) -> list[str]:
    """The settings that tell the table's rows apart."""
    return ["model", *(key for key in KEYS[2:] if summary[key].nunique() > 1)]


def design_caption(name: str, summary: pd.DataFrame) -> str:
    fixed = [key for key in KEYS[2:] if key not in row_settings(summary)]
    return f"Your design {name} ({', '.join(f'{key} {summary[key].iloc[0]}' for key in fixed)})."


def _tabulate(job: Job, name: str, summary: pd.DataFrame) -> None:
    cells = summary.assign(text=mean_and_sd(summary)).pivot_table(
        "text", row_settings(summary), "method", aggfunc="first", sort=False
    )
    caption = f"{design_caption(name, summary)} {distance_caption(summary['replicates'].iloc[0])}"
    write_table(job, f"table_design_{name}", cells.reset_index(), caption)


def _draw(job: Job, name: str, summary: pd.DataFrame) -> None:
    """A row for each setting, and a marker for each method."""
    settings = row_settings(summary)
    labels = summary[settings].apply(
        lambda row: ", ".join(f"{k} {v}" for k, v in row.items()), axis=1
    )
    positions, names = labels.factorize()
    methods = summary["method"].unique()

    figure = new_figure(job, aspect=min(0.2 + 0.055 * len(names), 6))
    axes = figure.subplots()
    offsets = 0.6 * ((np.arange(len(methods)) + 0.5) / len(methods) - 0.5)
    for method, offset, marker in zip(methods, offsets, cycle(MARKERS), strict=False):
        chosen = (summary["method"] == method).to_numpy()
        rows = summary[chosen]
        axes.errorbar(
            rows["mean"],
            positions[chosen] + offset,
            xerr=2 * rows["mean_se"],
            fmt=marker,
            ms=4,
            label=method,
        )
    axes.hlines(np.arange(1, len(names)) - 0.5, 0, 1, "0.9", transform=axes.get_yaxis_transform())
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="Mean distance to the true subspace", xlim=0, ylim=(len(names) - 0.5, -0.5))
    figure.legend(loc="outside upper center", ncols=min(len(methods), 5))
    caption = f"{design_caption(name, summary)} Bars span two Monte Carlo standard errors each way."
    save_figure(job, f"figure_design_{name}", figure, caption)
