"""The league's errors as a plot, a panel for each design."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from reproduction.engine.job import Job
from reproduction.league.designs import DESIGNS
from reproduction.league.summary import CHANCE, POOLED
from reproduction.league.tables import setting
from reproduction.render.figures import new_figure, save_figure
from reproduction.render.tidy import read_tidy
from svmir.display.palette import BLUE, GREY, VERMILION


def colour(method: str) -> str:
    return VERMILION if method == "RefinedSVMIR" else BLUE


def plain_log_ticks(axes: Axes, axis: str, ticks: list[float]) -> None:
    axes.set(**{f"{axis}scale": "log"})
    line = axes.xaxis if axis == "x" else axes.yaxis
    line.set_ticks(ticks, [f"{tick:g}" for tick in ticks])
    line.set_minor_locator(NullLocator())


def main(job: Job) -> None:
    summary = read_tidy(job.input("summary"), text=("model",))
    overall = summary[summary["model"] == POOLED].set_index(["design", "method"])
    methods = overall.loc["normal", "mean"].drop(CHANCE).sort_values(kind="stable").index
    figure = new_figure(job, aspect=0.95)
    panels = figure.subplots(2, 4, sharey=True).ravel()
    for axes, (name, design) in zip(panels, DESIGNS.items(), strict=False):
        axes.axvline(overall.loc[(name, CHANCE), "mean"], color=GREY, linestyle=":")
        for height, method in enumerate(methods):
            row = overall.loc[(name, method)]
            if not row["fitted"]:
                word = "refused" if row["refused"] else "undetermined"
                axes.text(0.012, height, word, color=GREY, size="x-small", va="center")
                continue
            face = colour(method) if row["fitted"] == row["samples"] else "white"
            margin = np.nan_to_num(2 * row["se"])
            axes.errorbar(
                row["mean"],
                height,
                xerr=margin,
                fmt="o",
                ms=4,
                color=colour(method),
                mfc=face,
            )
        plain_log_ticks(axes, "x", [0.01, 0.1, 1])
        axes.set(title=design.title, xlim=(0.01, 2.6))
        axes.grid(axis="y", color="0.93")
    panels[0].set_yticks(range(len(methods)), methods)
    panels[0].set_ylim(len(methods) - 0.5, -0.5)
    panels[-1].remove()
    figure.supxlabel("Distance from the true subspace (log scale)", size="medium")
    save_figure(
        job,
        "league_errors",
        figure,
        "New work: the league table as a plot. Mean over Models 1–4 of the "
        f"distance (10.1), with two Monte Carlo standard errors ({setting(summary)}). The dotted "
        "line is chance. A hollow point includes samples that the method did not fit, which "
        "count as random guesses.",
    )
