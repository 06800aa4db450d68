"""Step: the figure of a database that the dissertation does not have, such as a user's own."""

import math

import pandas as pd
from matplotlib.axes import Axes

from reproduction.chapter5.boxplots import HOW_TO_READ, draw_correlations
from reproduction.chapter5.cells import PAIR_NAMES
from reproduction.chapter5.design import AS_DESCRIBED, as_described, of_analysis, read_results
from reproduction.chapter5.names import kernel_title
from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure
from svmir.display.palette import COLOURS, GREY, MARKERS


def main(job: Job) -> None:
    own = job.wildcards.get("name")
    database, name = (own, f"correlations_{own}") if own else ("rdatasets", "figure_5_rdatasets")
    components = as_described(read_results(job.input("components")))
    summary = of_analysis(read_results(job.input("summary")), AS_DESCRIBED)
    kernels = job.settings["chapter5.kernels"]
    rows = math.ceil((len(kernels) + 1) / 2)
    figure = new_figure(job, aspect=0.37 * rows)
    for position, kernel in enumerate(kernels, start=1):
        axes, title = figure.add_subplot(rows, 2, position), kernel_title(kernel).capitalize()
        draw_correlations(axes, components[components["kernel"] == kernel], f"{title} kernel")
    last = figure.add_subplot(rows, 2, len(kernels) + 1)
    _draw_equality(last, summary[summary["database"] == database])
    figure.suptitle(database)
    caption = (
        "Absolute correlations between the response and the first five kernel principal components "
        f"in the database {database}. {HOW_TO_READ} The last panel has a point for each kernel and "
        "pair of components, with the 95% interval of P̂; the theory puts them on the dashed line."
    )
    save_figure(job, name, figure, caption)


def _draw_equality(axes: Axes, summary: pd.DataFrame) -> None:
    axes.plot([0.5, 1], [0.5, 1], color=GREY, linestyle="--", linewidth=0.8)
    for pair, colour, marker in zip(PAIR_NAMES, COLOURS, MARKERS, strict=False):
        rows = summary[summary["pair"] == pair]
        axes.vlines(rows["pi_hat"], rows["p_low"], rows["p_high"], color=colour, linewidth=0.7)
        axes.plot(rows["pi_hat"], rows["p_hat"], marker, color=colour, markersize=4, label=pair)
    axes.set(
        title="All kernels", xlabel="Share predicted by the arctan law", ylabel="Share observed"
    )
    axes.set(xlim=(0.49, 1.0), ylim=(-0.02, 1.02))
    axes.legend(loc="lower right", ncols=2, handletextpad=0.1, columnspacing=0.6, borderpad=0)
