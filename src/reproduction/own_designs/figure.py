"""A design's mean distances, a row for each setting and a marker for each method."""

from itertools import cycle

import numpy as np

from reproduction.engine.job import Job
from reproduction.own_designs.table import design_caption, row_settings
from reproduction.render.figures import new_figure, save_figure
from reproduction.render.tidy import read_tidy
from svmir.display.palette import MARKERS


def main(job: Job) -> None:
    name, summary = job.wildcards["name"], read_tidy(job.input("summary"), text=("model",))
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
