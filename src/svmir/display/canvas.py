"""Empty figures in the package's style."""

from itertools import product

from matplotlib.axes import Axes
from matplotlib.figure import Figure
lazy from matplotlib import pyplot


def panels_of(
    figure: Figure | None, rows: int, columns: int, size: tuple[float, float], share: bool = False
) -> tuple[Figure, list[Axes]]:
    if figure is None:
        figure = pyplot.figure()
    figure.set_size_inches(size)
    figure.set_layout_engine("constrained")
    panels = list(figure.subplots(rows, columns, sharey=share, squeeze=False).flat)
    for axes, side in product(panels, ("top", "right")):
        axes.spines[side].set_visible(False)
    return figure, panels


def message(figure: Figure | None, text: str) -> Figure:
    """A figure that says why there is nothing to draw."""
    figure, (axes,) = panels_of(figure, 1, 1, (5, 1.2))
    axes.text(0.5, 0.5, text, ha="center", va="center", parse_math=False)
    axes.set_axis_off()
    return figure
