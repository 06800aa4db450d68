"""Figures 11.1 to 11.10, with the panels and colours that the text describes."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reproduction.chapter11.analyses import ANALYSES, SITES
from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure
from reproduction.render.tables import NOT_RUN
from reproduction.render.tidy import read_tidy
from svmir.display import palette

# Table 11.1's colours, in shades that colour-blind readers can tell apart.
_SHADES = {
    "black": "black",
    "red": palette.VERMILION,
    "light blue": palette.SKY,
    "yellow": palette.YELLOW,
    "purple": palette.PURPLE,
    "grey": palette.GREY,
    "blue": palette.BLUE,
    "green": palette.GREEN,
}
_LABELS = {"d1": "Direction 1", "d2": "Direction 2", "d3": "Direction 3", "response": "Performance"}
_HARDWARE_PANELS = {1: "SIR", 2: "SAVE", 3: "DR", 4: "SVMIR-LVR"}
_ECOLI_PANELS = {1: "SIR", 2: "SAVE", 3: "DR", 5: "SVMIR-LVR", 6: "SVMIR-OVA"}


def hardware(figure: Figure, scores: pd.DataFrame, solid: bool) -> str:
    columns = ["d1", "d2", "response"] if solid else ["d1", "response"]
    for place, method in _HARDWARE_PANELS.items():
        rows = scores.loc[scores["method"] == method, columns].astype(float)
        axes = _panel(figure, (2, 2, place), method, rows)
        _points(axes, rows, s=10, color=palette.BLUE, alpha=0.7, linewidths=0)
    return f"Relative performance against the first {'two directions' if solid else 'direction'}."


def ecoli(figure: Figure, scores: pd.DataFrame, solid: bool) -> str:
    columns = ["d1", "d2", "d3"] if solid else ["d1", "d2"]
    for place, method in _ECOLI_PANELS.items():
        rows = scores[scores["method"] == method]
        axes = _panel(figure, (3, 2, place), method, rows[columns])
        for (site, (name, colour)), marker in zip(SITES.items(), palette.MARKERS, strict=True):
            members = rows.loc[rows["response"] == site, columns]
            look = {"color": _SHADES[colour], "edgecolors": "black", "linewidths": 0.25}
            size = 28 if len(members) < 10 else 7 if colour == "black" else 12
            _points(axes, members, s=size, marker=marker, label=name, **look)
        ring = {"facecolors": "none", "edgecolors": "black", "linewidths": 0.6}
        odd = rows.loc[rows["odd"].astype(bool), columns]
        _points(axes, odd, s=75, label="rarer value of a binary attribute", **ring)
    if len(scores):
        key = figure.add_subplot(3, 2, 4)
        key.axis("off")
        key.legend(*axes.get_legend_handles_labels(), loc="center", fontsize="small").set_in_layout(
            False
        )
    return (
        f"The first {'three' if solid else 'two'} directions, each scaled to variance 1. "
        "Left versus right (LVR) takes the classes in the order of the data file."
    )


def _panel(figure: Any, place: tuple[int, int, int], title: str, rows: pd.DataFrame) -> Any:
    if rows.empty:
        empty = figure.add_subplot(*place, title=title, xticks=[], yticks=[])
        empty.text(0.5, 0.5, NOT_RUN, ha="center", va="center", color=palette.GREY)
        return empty
    labels: dict[str, Any] = dict(
        zip(("xlabel", "ylabel", "zlabel"), map(_LABELS.get, rows), strict=False)
    )
    if rows.shape[1] == 2:
        return figure.add_subplot(*place, title=title, **labels)
    axes = figure.add_subplot(*place, projection="3d", computed_zorder=False, **labels)
    axes.set_title(title, y=0.95)
    axes.view_init(22, -62)
    axes.set_box_aspect((4, 4, 3), zoom=0.95)
    for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
        axis.set_major_locator(MaxNLocator(4, integer=True))
        axis.set_tick_params(pad=-1, labelsize="small")
        axis.labelpad = -1 if axis.get_label_text() == _LABELS["response"] else -5
    # Constrained layout does not make room for the labels of three-dimensional axes.
    figure.set_layout_engine(None)
    figure.subplots_adjust(0, 0.05, 0.96, 0.97, wspace=0, hspace=0.16)
    return axes


def _points(axes: Any, rows: pd.DataFrame, **look: Any) -> None:
    if len(rows):
        unshaded = {"depthshade": False} if rows.shape[1] == 3 else {}
        axes.scatter(*rows.to_numpy(float).T, **unshaded, **look)


def main(job: Job) -> None:
    number = int(job.wildcards["number"])
    position, solid = divmod(number - 1, 2)
    name, analysis = list(ANALYSES.items())[position]
    scores = read_tidy(job.input("scores"), text=("response",))
    scores = scores[scores["analysis"] == name]
    draw, aspect = (hardware, 0.8) if name == "hardware" else (ecoli, 1.2)
    figure = new_figure(job, aspect)
    shows = draw(figure, scores, bool(solid))
    if scores.empty:
        shows = "Not run: the data could not be fetched."
    seen = "three" if solid else "two"
    caption = f"Figure 11.{number}. {analysis.subject}, in {seen} dimensions. {shows}"
    save_figure(job, f"figure_11_{number}", figure, caption)
