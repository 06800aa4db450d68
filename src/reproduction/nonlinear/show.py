"""The study's table, with a row for each method, and its figure."""

import pandas as pd
from matplotlib.axes import Axes

from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure
from reproduction.render.tables import NOT_RUN, write_table
from reproduction.render.tidy import read_tidy
from svmir.display.palette import BLUE, COLOURS, GREY, MARKERS

RADIUS_PANELS = ("SIR", "DR", "Kernel SVMIR, LVR")
VOWEL_PANELS = (("SVMIR", "test"), ("Kernel SVMIR, OVA", "train"), ("Kernel SVMIR, OVA", "test"))
PARTS = {"train": "training speakers", "test": "test speakers"}
FIGURE_CAPTION = (
    "Nonlinear reduction (section 9.4). Top: each method's first predictor against the true "
    "radius √(x₁² + x₂²), on new rows of the first simulated sample. Bottom: the eleven vowels in "
    "the first two predictors, fitted to the training speakers."
)
TABLE_CAPTION = (
    "Nonlinear reduction (section 9.4). Left: absolute rank correlation, on new rows, of each "
    "method's first predictor with the true one; mean (standard error) over {replicates} samples "
    "of 300 rows and 5 normal columns, with y the predictor plus noise of standard deviation 0.2. "
    "A sample in which a method determines no direction counts as 0. Right: error on the vowel "
    "data of linear discriminant analysis on the first d predictors, test (training). Both are "
    "fitted to the training speakers alone, with default settings except as named and with equal "
    "costs for all rows."
)


def main(job: Job) -> None:
    _tabulate(job)
    _draw(job)


def _tabulate(job: Job) -> None:
    agreements, errors = read_tidy(job.input("agreements")), read_tidy(job.input("vowel_errors"))
    cells = pd.DataFrame(index=pd.Index(agreements["method"].unique(), name="Method"))
    for predictor, rows in agreements.fillna(0).groupby("predictor", sort=False):
        by_method = rows.groupby("method")["agreement"]
        cells[predictor] = _pairs(by_method.mean(), by_method.sem())
    for dimension, rows in errors.groupby("dimension"):
        parts = rows.pivot(index="method", columns="part", values="error")
        cells[f"Vowels, d = {dimension}"] = _pairs(parts["test"], parts["train"])
    if errors.empty:
        cells["Vowels"] = NOT_RUN
    caption = TABLE_CAPTION.format(replicates=agreements["replicate"].nunique())
    write_table(job, "table_nonlinear", cells.reset_index(), caption)


def _pairs(first: pd.Series, second: pd.Series) -> pd.Series:
    return first.map("{:.3f}".format) + second.map(" ({:.3f})".format)


def _draw(job: Job) -> None:
    example, scores = read_tidy(job.input("example")), read_tidy(job.input("vowel_scores"))
    figure = new_figure(job, aspect=0.78)
    top, bottom = figure.subplots(2, 3)
    for axes, method in zip(top, RADIUS_PANELS, strict=True):
        axes.scatter(example["truth"], example[method], s=5, color=BLUE, linewidths=0)
        axes.set(title=method, xlabel="True radius")
    top[0].set_ylabel("First predictor")
    bottom[2].sharex(bottom[1])
    bottom[2].sharey(bottom[1])
    for axes, (method, part) in zip(bottom, VOWEL_PANELS, strict=True):
        _draw_vowels(axes, scores[(scores["method"] == method) & (scores["part"] == part)])
        axes.set(title=f"{method}\n{PARTS[part]}", xlabel="First predictor")
    bottom[0].set_ylabel("Second predictor")
    if not scores.empty:
        figure.legend(
            *bottom[0].get_legend_handles_labels(),
            title="Vowel",
            loc="outside lower center",
            ncols=11,
            markerscale=2,
            handletextpad=0,
            columnspacing=0.8,
        )
    save_figure(job, "figure_nonlinear", figure, FIGURE_CAPTION)


def _draw_vowels(axes: Axes, scores: pd.DataFrame) -> None:
    if scores.empty:
        axes.text(0.5, 0.5, NOT_RUN, ha="center", color=GREY, transform=axes.transAxes)
        axes.set(xticks=[], yticks=[])
    for number, (vowel, rows) in enumerate(scores.groupby("vowel")):
        # Cycles of eight colours and five markers give eleven different pairs.
        colour, marker = COLOURS[number % 8], MARKERS[number % 5]
        axes.scatter(
            rows["first"], rows["second"], s=7, c=colour, marker=marker, linewidths=0, label=vowel
        )
