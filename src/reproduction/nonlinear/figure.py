"""The study's figure: a radius recovered, and the vowels in two dimensions."""

import pandas as pd
from matplotlib.axes import Axes

from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure
from reproduction.render.tables import NOT_RUN
from reproduction.render.tidy import read_tidy
from svmir.display.palette import BLUE, COLOURS, GREY, MARKERS

RADIUS_PANELS = ("SIR", "DR", "Kernel SVMIR, LVR")
VOWEL_PANELS = (("SVMIR", "test"), ("Kernel SVMIR, OVA", "train"), ("Kernel SVMIR, OVA", "test"))
PARTS = {"train": "training speakers", "test": "test speakers"}
CAPTION = (
    "Nonlinear reduction (section 9.4). Top: each method's first predictor against the true "
    "radius √(x₁² + x₂²), on new rows of the first simulated sample. Bottom: the eleven vowels in "
    "the first two predictors, fitted to the training speakers."
)


def main(job: Job) -> None:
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
    save_figure(job, "figure_nonlinear", figure, CAPTION)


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
