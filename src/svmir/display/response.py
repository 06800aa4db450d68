"""The response against the scores, with the fitted link."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.spatial import KDTree

from svmir.core.response import Response
from svmir.display.canvas import message, panels_of
from svmir.display.fonts import with_fonts
from svmir.display.palette import BLUE, COLOURS, MARKERS, VERMILION
from svmir.numeric.arrays import Floats
from svmir.prediction.chain import Chain
from svmir.wording import printable

MOST_POINTS, MOST_DIRECTIONS, MOST_LEGEND_ENTRIES = 20_000, 3, 40
FEWEST_ROWS_PER_COLUMN = 10
_AVERAGED_ROWS, _EVALUATIONS, _GRID = 1000, 20_000, 50

# The prediction at values of some directions, given by number, averaged over all else.
Averaged = Callable[[list[int], Floats], Floats]


@dataclass(frozen=True)
class Scatter:
    scores: Floats
    response: Response
    name: str
    out_of_fold: bool = False


def is_wide(rows: int, columns: int) -> bool:
    """Whether a fit's scores of its own rows would flatter it."""
    return FEWEST_ROWS_PER_COLUMN <= rows < FEWEST_ROWS_PER_COLUMN * columns


def link_of(chain: Chain, X: Floats, response: int = 0) -> Averaged:
    """What is not shown is taken from the nearest rows, so that no curve shows an absent case."""
    inputs = chain.inputs(X[np.random.default_rng(0).permutation(len(X))[:_AVERAGED_ROWS]])
    link = chain.links[response]

    def averaged(directions: list[int], values: Floats) -> Floats:
        if inputs.shape[1] == len(directions):
            return link.predict(values)
        shown = len(chain.given) + np.array(directions)
        count = max(min(len(inputs) // 3, _EVALUATIONS // len(values)), 2)
        distances, nearest = KDTree(inputs[:, shown]).query(values, count)
        weights = 1.001 - (distances / np.maximum(distances[:, -1:], 1e-12)) ** 2
        points = inputs[nearest]
        points[:, :, shown] = values[:, None]
        predicted = link.predict(points.reshape(-1, inputs.shape[1])).reshape(*nearest.shape, -1)
        return np.einsum("ik,ikc->ic", weights / weights.sum(axis=1, keepdims=True), predicted)

    return averaged


def draw_response(scatter: Scatter, link: Averaged | None, figure: Figure | None) -> Figure:
    total, name = len(scatter.scores), printable(scatter.name, 40)
    if not scatter.scores.shape[1]:
        return with_fonts(message(figure, f"No direction was found for {name}."))
    rows = np.random.default_rng(0).permutation(total)[:MOST_POINTS]
    scores, response = scatter.scores[rows], scatter.response.take(rows)
    if response.classes is None:
        figure = _draw_numbers(figure, scores, response.values, name, link)
    elif scores.shape[1] == 1:
        figure = _draw_strips(figure, scores[:, 0], response, name, link)
    else:
        figure = _draw_plane(figure, scores, response, name, link)
    notes = [f"A random {len(rows):,} of {total:,} rows"] * (len(rows) < total)
    notes += ["Each row is scored by a fit that did not see it"] * scatter.out_of_fold
    if notes:
        figure.suptitle(". ".join(notes), size="medium")
    return with_fonts(figure)


def _dots(count: int) -> dict[str, Any]:
    """The more points, the smaller and fainter, so that density shows."""
    size, alpha = np.clip(8_000 / count, 3, 24), np.clip(15 / np.sqrt(count), 0.3, 0.85)
    return {"s": size, "alpha": alpha, "linewidths": 0, "rasterized": count > 2000}


def _grid(values: Floats) -> Floats:
    return np.linspace(values.min(), values.max(), 2 * _GRID)


def _draw_numbers(
    figure: Figure | None, scores: Floats, y: Floats, name: str, link: Averaged | None
) -> Figure:
    count = min(scores.shape[1], MOST_DIRECTIONS)
    rows, columns, size = {1: (1, 1, (5, 3.8)), 2: (1, 3, (11, 3.4)), 3: (2, 2, (8.5, 6.6))}[count]
    figure, panels = panels_of(figure, rows, columns, size)
    for k, axes in enumerate(panels[:count]):
        axes.scatter(scores[:, k], y, color=BLUE, **_dots(len(y)))
        if link is not None:
            grid = _grid(scores[:, k])
            axes.plot(grid, link([k], grid[:, None]), color=VERMILION, label="fitted link")
        axes.set_xlabel(f"Direction {k + 1}")
        axes.set_ylabel(name, parse_math=False)
    if link is not None:
        panels[0].legend(frameon=False, loc="best" if len(y) < 2000 else "upper left")
    if count > 1:
        style: dict[str, Any] = _dots(len(y)) | {"alpha": 1}
        points = panels[-1].scatter(scores[:, 0], scores[:, 1], c=y, cmap="viridis", **style)
        panels[-1].set(xlabel="Direction 1", ylabel="Direction 2")
        figure.colorbar(points).set_label(name, parse_math=False)
    return figure


def _labels(response: Response) -> list[str]:
    return [printable(label, 25) for label in np.asarray(response.classes)]


def _scatter_classes(axes: Axes, across: Floats, up: Floats, response: Response) -> list[Any]:
    codes, style = response.values, _dots(len(across))
    # Seven colours against eight markers give 56 different pairs.
    return [
        axes.scatter(
            across[codes == k], up[codes == k], color=COLOURS[k % 7], marker=MARKERS[k % 8], **style
        )
        for k in range(len(_labels(response)))
    ]


def _draw_strips(
    figure: Figure | None, scores: Floats, response: Response, name: str, link: Averaged | None
) -> Figure:
    labels = _labels(response)
    height = min(1.6 + 0.35 * len(labels), 12)
    count = 1 if link is None else 2
    figure, panels = panels_of(figure, count, 1, (6.8, count * height))
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(scores))
    _scatter_classes(panels[0], scores, response.values + jitter, response)
    panels[0].set_yticks(range(len(labels)), labels, parse_math=False)
    panels[0].set_ylabel(name, parse_math=False)
    if link is not None:
        for k, curve in enumerate(link([0], _grid(scores)[:, None]).T):
            panels[1].plot(_grid(scores), curve, color=COLOURS[k % 7])
        panels[1].set(ylabel="Fitted probability", ylim=(-0.02, 1.02), xlim=panels[0].get_xlim())
    panels[-1].set_xlabel("Direction 1")
    return figure


def _draw_plane(
    figure: Figure | None, scores: Floats, response: Response, name: str, link: Averaged | None
) -> Figure:
    labels = _labels(response)
    figure, (axes,) = panels_of(figure, 1, 1, (6.8, 4.8))
    handles = _scatter_classes(axes, scores[:, 0], scores[:, 1], response)
    axes.set(xlabel="Direction 1", ylabel="Direction 2")
    if link is not None:
        _shade_likeliest(axes, link)
    if len(labels) <= MOST_LEGEND_ENTRIES:
        columns = 1 + len(labels) // 18
        legend = figure.legend(
            handles, labels, title=name, loc="outside right center", frameon=False, ncols=columns
        )
        for text in (*legend.get_texts(), legend.get_title()):
            text.set_parse_math(False)
        for handle in filter(None, legend.legend_handles):
            handle.set(alpha=1, sizes=[36])
    return figure


def _shade_likeliest(axes: Axes, link: Averaged) -> None:
    across, up = np.meshgrid(*(np.linspace(*x, _GRID) for x in (axes.get_xlim(), axes.get_ylim())))
    probabilities = link([0, 1], np.column_stack([across.ravel(), up.ravel()]))
    for k, own in enumerate(probabilities.T):
        lead = (own - np.delete(probabilities, k, axis=1).max(axis=1)).reshape(across.shape)
        axes.contourf(across, up, lead, [0, 2], colors=[COLOURS[k % 7]], alpha=0.13, zorder=0)
