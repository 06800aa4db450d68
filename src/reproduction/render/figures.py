"""The one style of every figure, and how a figure is saved."""

import matplotlib as mpl
from cycler import cycler
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from reproduction.engine.job import Job
from reproduction.render.captions import labelled, write_caption
from svmir.display.palette import COLOURS, VERMILION

_LABEL_STRIP = 0.13  # inches kept free for the run's label
# Without these a file would hold the time at which it was made.
_NO_DATES = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


def new_figure(job: Job, aspect: float) -> Figure:
    """Apply the configured style, and return an empty figure of height `aspect` × its width.

    The rule lists `figure_files(name)` as outputs, and "style" and "label" among its settings.
    """
    style = job.settings["style"]
    mpl.rcdefaults()
    mpl.rcParams.update(
        {
            "axes.prop_cycle": cycler(color=COLOURS),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlesize": "medium",
            "font.family": style["font"],
            "font.size": style["font_size"],
            "legend.frameon": False,
            "pdf.fonttype": 42,
            "savefig.dpi": style["dpi"],
            "svg.hashsalt": "svmir",
            # Users' names may hold dollar signs, which must stay text.
            "text.parse_math": False,
        }
    )
    mpl.rcParams.update(style["matplotlib"])
    height = aspect * style["width"]
    strip = _LABEL_STRIP / height if job.settings["label"] else 0.0
    layout = ConstrainedLayoutEngine(rect=(0, strip, 1, 1 - strip))
    return Figure(figsize=(style["width"], height), dpi=style["dpi"], layout=layout)


def save_figure(job: Job, name: str, figure: Figure, caption: str) -> None:
    """Write figures/`name` in each configured format. PNG is always written, for the report."""
    if label := job.settings["label"]:
        figure.text(0.995, 0.003, label, ha="right", va="bottom", color=VERMILION, size="x-small")
    # With a layout engine, even an idle one, each format would first be drawn once for nothing.
    if layout := figure.get_layout_engine():
        layout.execute(figure)
        figure.set_layout_engine(None)
    for suffix in dict.fromkeys(["png", *job.settings["style"]["formats"]]):
        figure.savefig(job.stage(f"figures/{name}.{suffix}"), metadata=_NO_DATES.get(suffix))
    write_caption(job, name, labelled(job, caption))
