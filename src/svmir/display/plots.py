"""Plots of a fit: the response against the directions, the eigenvalues and the loadings."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from svmir.core.base import LinearReducer, Reducer, check_count
from svmir.core.summary import leading_predictors, predictor_names, standardising_factors
from svmir.display.palette import BLUE, COLOURS, MARKERS, SKY
from svmir.inference.intervals import Intervals
from svmir.numeric.arrays import Floats, Indices
from svmir.wording import printable

MOST_POINTS, MOST_PANELS, MOST_EIGENVALUES, MOST_LEGEND_ENTRIES = 20_000, 4, 20, 40


def plot_response(
    estimator: Reducer, X: ArrayLike, y: ArrayLike, *, figure: Figure | None = None
) -> Figure:
    """Plot the response against the leading directions.

    Numbers get a panel for each of up to three directions, and with two or more a map of the
    first two coloured by y. Classes are shown in the plane of the first two directions, or in
    strips along the only one. Past 20,000 rows a random 20,000 are drawn.

    Parameters
    ----------
    estimator : a fitted estimator
    X : array-like of shape (n, p)
    y : array-like of shape (n,)
        The training data, or new rows.
    figure : matplotlib Figure, optional
        An empty figure to size and draw in; by default a new pyplot figure.

    Returns
    -------
    Figure

    Examples
    --------
    >>> from svmir import SIR
    >>> X = np.random.default_rng(0).normal(size=(200, 3))
    >>> y = X[:, 0] ** 3
    >>> plot_response(SIR(1).fit(X, y), X, y, figure=Figure()).axes[0].get_xlabel()
    'Direction 1'
    """
    check_consistent_length(X, y)
    scores, values = np.asarray(estimator.transform(X)), np.asarray(y).ravel()
    name = printable(getattr(y, "name", None) or "Response", 40)
    rows = np.random.default_rng(0).permutation(len(values))[:MOST_POINTS]
    if estimator.classes_ is None:
        figure = _draw_numbers(figure, scores[rows], values[rows], name)
    else:
        classes = list(dict.fromkeys([*estimator.classes_, *np.unique(values[rows])]))
        codes = pd.Index(classes).get_indexer(values[rows])
        figure = _draw_classes(figure, scores[rows], codes, classes, name)
    if len(rows) < len(values):
        figure.suptitle(f"A random {len(rows):,} of {len(values):,} rows", size="medium")
    return figure


def plot_eigenvalues(estimator: Reducer, *, figure: Figure | None = None) -> Figure:
    """Plot up to 20 leading eigenvalues, filled where the direction is kept.

    Parameters and result are as in `plot_response`.

    Examples
    --------
    >>> from svmir import SIR
    >>> X = np.random.default_rng(0).normal(size=(200, 3))
    >>> plot_eigenvalues(SIR(1).fit(X, X[:, 0]), figure=Figure()).axes[0].get_ylabel()
    'Eigenvalue'
    """
    check_is_fitted(estimator)
    values, kept = estimator.eigenvalues_[:MOST_EIGENVALUES], estimator.n_components_
    numbers = np.arange(1, len(values) + 1)
    figure, (axes,) = _panels(figure, 1, 1, (5, 3.4))
    axes.plot(numbers, values, color="0.7", zorder=1)
    for part, fill, label in (
        (slice(kept), BLUE, "kept"),
        (slice(kept, None), "w", "not kept"),
    ):
        if len(values[part]):
            style: dict[str, Any] = {
                "color": fill,
                "edgecolor": BLUE,
                "clip_on": False,
                "zorder": 3,
            }
            axes.scatter(numbers[part], values[part], label=label, **style)
    axes.set(xlabel="Direction", ylabel="Eigenvalue", xlim=(0.5, len(values) + 0.5))
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.legend(frameon=False)
    return figure


def plot_loadings(
    estimator: LinearReducer,
    *,
    n_predictors: int = 25,
    intervals: Intervals | None = None,
    figure: Figure | None = None,
) -> Figure:
    """Plot the loadings of up to four directions, for predictors scaled to variance 1.

    Parameters
    ----------
    estimator : a fitted linear estimator
    n_predictors : int, default=25
        If there are more, those with the largest loadings are shown.
    intervals : Intervals, optional
        The `components` of `standard_errors` or `bootstrap`, drawn on the same scale.
    figure : matplotlib Figure, optional

    Returns
    -------
    Figure

    Examples
    --------
    >>> from svmir import SIR
    >>> X = np.random.default_rng(0).normal(size=(200, 30))
    >>> figure = plot_loadings(SIR(1).fit(X, X[:, 7]), n_predictors=1, figure=Figure())
    >>> figure.axes[0].get_yticklabels()[0].get_text()
    'x7'
    """
    check_is_fitted(estimator)
    check_count(n_predictors, "n_predictors")
    if not isinstance(estimator, LinearReducer):
        raise TypeError(f"{type(estimator).__name__} is nonlinear, and has no loadings.")
    count, names = min(estimator.n_components_, MOST_PANELS), predictor_names(estimator, 30)
    shown = leading_predictors(estimator, count, n_predictors)
    factors, places = standardising_factors(estimator)[:, shown], np.arange(len(shown))
    figure, panels = _panels(figure, 1, count, (2.6 + 2.2 * count, 1.4 + 0.22 * len(shown)), True)
    for k, axes in enumerate(panels):
        axes.barh(places, estimator.components_[k, shown] * factors[k], 0.7, color=SKY)
        if intervals is not None:
            limits = intervals.lower[k, shown] * factors[k], intervals.upper[k, shown] * factors[k]
            axes.hlines(places, *limits, color="black", linewidth=1.2)
        axes.axvline(0, color="0.3", linewidth=0.8)
        axes.set_title(f"Direction {k + 1}", size="medium")
        left, right = axes.get_xlim()
        axes.set(xlim=(min(left, -1.05), max(right, 1.05)), ylim=(len(shown) - 0.4, -0.6))
    panels[0].set_yticks(places, [names[j] for j in shown], parse_math=False)
    part = f" (largest {len(shown)} of {len(names):,})" if len(shown) < len(names) else ""
    figure.supxlabel(f"Standardised loading{part}", size="medium")
    return figure


def _panels(
    figure: Figure | None, rows: int, columns: int, size: tuple[float, float], share: bool = False
) -> tuple[Figure, list[Axes]]:
    if figure is None:
        from matplotlib import pyplot

        figure = pyplot.figure()
    figure.set_size_inches(size)
    figure.set_layout_engine("constrained")
    panels = list(figure.subplots(rows, columns, sharey=share, squeeze=False).flat)
    for axes, side in product(panels, ("top", "right")):
        axes.spines[side].set_visible(False)
    return figure, panels


def _dots(count: int) -> dict[str, Any]:
    """The more points, the smaller and fainter, so that density shows."""
    size, alpha = np.clip(15_000 / count, 3, 24), np.clip(25 / np.sqrt(count), 0.3, 0.85)
    return {"s": size, "alpha": alpha, "linewidths": 0, "rasterized": count > 2000}


def _draw_numbers(figure: Figure | None, scores: Floats, y: Floats, name: str) -> Figure:
    count = min(scores.shape[1], MOST_PANELS - 1)
    rows, columns, size = {1: (1, 1, (5, 3.8)), 2: (1, 3, (11, 3.4)), 3: (2, 2, (8.5, 6.6))}[count]
    figure, panels = _panels(figure, rows, columns, size)
    for k, axes in enumerate(panels[:count]):
        axes.scatter(scores[:, k], y, color=BLUE, **_dots(len(y)))
        axes.set_xlabel(f"Direction {k + 1}")
        axes.set_ylabel(name, parse_math=False)
    if count > 1:
        points = panels[-1].scatter(
            scores[:, 0], scores[:, 1], c=y, cmap="viridis", **_dots(len(y))
        )
        points.set_alpha(1)
        panels[-1].set(xlabel="Direction 1", ylabel="Direction 2")
        figure.colorbar(points).set_label(name, parse_math=False)
    return figure


def _draw_classes(
    figure: Figure | None, scores: Floats, codes: Indices, classes: list[object], name: str
) -> Figure:
    labels, in_strips = [printable(label, 25) for label in classes], scores.shape[1] == 1
    strips_height = min(1.6 + 0.35 * len(classes), 12)
    figure, (axes,) = _panels(figure, 1, 1, (6.8, strips_height if in_strips else 4.8))
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(codes))
    heights = codes + jitter if in_strips else scores[:, 1]
    # Seven colours against eight shapes give 56 different pairs.
    handles = [
        axes.scatter(
            scores[codes == k, 0],
            heights[codes == k],
            # Seven colours against eight markers give 56 different pairs.
            color=COLOURS[k % 7],
            marker=MARKERS[k % len(MARKERS)],
            **_dots(len(codes)),
        )
        for k in range(len(classes))
    ]
    axes.set_xlabel("Direction 1")
    axes.set_ylabel(name if in_strips else "Direction 2", parse_math=False)
    if in_strips:
        axes.set_yticks(range(len(classes)), labels, parse_math=False)
    elif len(classes) <= MOST_LEGEND_ENTRIES:
        columns = 1 + len(classes) // 18
        legend = figure.legend(
            handles, labels, title=name, loc="outside right center", frameon=False, ncols=columns
        )
        for text in (*legend.get_texts(), legend.get_title()):
            text.set_parse_math(False)
        for handle in filter(None, legend.legend_handles):
            handle.set(alpha=1, sizes=[36])
    return figure
