"""The second paper's two figures."""

from typing import Any

from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure
from reproduction.render.tidy import read_tidy
from svmir.display.palette import BLUE, ORANGE


def main(job: Job) -> None:
    number, pairs = job.wildcards["number"], read_tidy(job.input("pairs"))
    frequency = pairs.pivot(index="i", columns="j", values="frequency")
    figure, edge = new_figure(job, 0.68), len(frequency) + 1.5
    axes = figure.add_subplot(xlabel="Later component, j", ylabel="Earlier component, i")
    placed: dict[str, Any] = {"extent": (1.5, edge, edge - 1, 0.5), "interpolation": "none"}
    if number == "1":
        above = (frequency > 0.5).astype(float).where(frequency.notna())
        axes.imshow(above, cmap=ListedColormap([ORANGE, BLUE]), vmin=0, vmax=1, **placed)
        keys = {"In more than half the repeats": BLUE, "In half or fewer": ORANGE}
        handles = [Patch(color=colour, label=name) for name, colour in keys.items()]
        axes.legend(handles=handles, title="Inequality (4) holds", loc="lower left")
        caption = (
            "The pairs of components that meet inequality (4) in more than half the repeats: "
            f"{(pairs['frequency'] > 0.5).mean():.1%} of {len(pairs):,}."
        )
    else:
        image = axes.imshow(frequency, cmap="viridis", **placed)
        figure.colorbar(image, label="Share of repeats in which inequality (4) holds")
        caption = (
            "How often each pair of components meets inequality (4): from "
            f"{pairs['frequency'].min():.1%} to {pairs['frequency'].max():.1%} of the repeats."
        )
    caption = f"Jones and Artemiou's Figure {number}. {caption}"
    save_figure(job, f"hilbert_{number}", figure, caption)
