"""Step: the picture of printed against reproduced, for every cell of Chapter 10."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from reproduction.audit.rows import read_audit
from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure
from reproduction.report.numbers import AS_PRINTED, AS_RUN, Numbers
from svmir.display.palette import BLUE, GREY, VERMILION

_AGREES: dict[str, Any] = {
    "color": BLUE,
    "marker": "o",
    "markersize": 2.2,
    "alpha": 0.5,
    "markeredgewidth": 0,
}
_DIFFERS: dict[str, Any] = {
    "color": VERMILION,
    "marker": "x",
    "markersize": 3.5,
    "markeredgewidth": 0.8,
}
# The lower panel is linear within the tolerance and a little beyond, and logarithmic outside.
_LINEAR = 2


def _draw_against(axes: Axes, numbers: Numbers, title: str) -> None:
    axes.axline((0, 0), slope=1, color=GREY, linewidth=0.6)
    for part, style in ((numbers.agreeing, _AGREES), (numbers.differing, _DIFFERS)):
        printed, ours = ([each.published for each in part], [each.reproduced for each in part])
        axes.plot(printed, ours, linestyle="", **style)
    top = max(axes.get_xlim()[1], axes.get_ylim()[1])
    axes.set(xlim=(0, top), ylim=(0, top), xlabel="Printed", ylabel="Ours", aspect=1)
    axes.set_title(f"{title}\n{len(numbers.agreeing)} of {numbers.judged} agree")


def _draw_gaps(axes: Axes, numbers: Numbers) -> None:
    tables = numbers.distinct("table")
    axes.axhspan(-1, 1, color=BLUE, alpha=0.08, linewidth=0, label="Within the tolerance")
    for position, table in enumerate(tables):
        cells = numbers.where(table=table)
        across = dict(zip(cells, position + np.linspace(-0.4, 0.4, len(cells)), strict=True))
        parts = ((cells.agreeing, _AGREES, "Agrees"), (cells.differing, _DIFFERS, "Differs"))
        for part, style, label in parts:
            gaps = [(each.reproduced - each.published) / each.tolerance for each in part]
            named = None if position else label
            axes.plot([across[each] for each in part], gaps, linestyle="", label=named, **style)
    axes.set_yscale("symlog", linthresh=_LINEAR)
    low, high = axes.get_ylim()
    ticks = [tick for tick in (-20, -5, -1, 0, 1, 5, 20) if low <= tick <= high]
    axes.set_yticks(ticks, [f"{tick}".replace("-", "−") for tick in ticks])
    axes.set_xticks(range(len(tables)), tables)
    axes.set(xlim=(-0.6, len(tables) - 0.4), xlabel="Table of the dissertation")
    axes.set(ylabel="Gap ÷ tolerance", title="\nEach mean, with the text corrected")


def main(job: Job) -> None:
    numbers = Numbers.from_audit(read_audit(job.input("audit")))
    means = numbers.where(variant=AS_RUN, quantity="mean")
    figure = new_figure(job, aspect=0.72)
    panels = figure.subplot_mosaic("abc;ddd", height_ratios=[1.15, 1])
    literal = numbers.where(variant=AS_PRINTED, quantity="mean")
    _draw_against(panels["a"], literal, "Means, text as printed")
    _draw_against(panels["b"], means, "Means, text corrected")
    _draw_against(panels["c"], numbers.where(variant=AS_RUN, quantity="sd"), "Standard deviations")
    _draw_gaps(panels["d"], means)
    figure.legend(loc="outside lower center", ncols=3, markerscale=1.6)
    caption = (
        f"Printed against reproduced, for all {len(means)} cells of the dissertation's simulation "
        "tables. A cell is the mean and the standard deviation of a method's error. The first "
        "panel follows the text to the letter; the others use the formulas that we infer were "
        "run. Below, the gap is our mean less the printed one, and the tolerance is what Monte "
        "Carlo error and rounding allow."
    )
    save_figure(job, "figure_agreement", figure, caption)
