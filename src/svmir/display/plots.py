"""Plots of a fit: the response against the directions, the eigenvalues and the loadings."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from svmir.core.base import LinearReducer, Reducer, check_count
from svmir.core.response import Response, columns_of, read_response
from svmir.core.summary import leading_predictors, predictor_names, standardising_factors
from svmir.display.canvas import message, panels_of
from svmir.display.fonts import with_fonts
from svmir.display.palette import BLUE, SKY
from svmir.display.response import Scatter, draw_response, is_wide, link_of
from svmir.inference.evaluation import evaluate
from svmir.inference.intervals import Intervals
from svmir.prediction.model import SDRModel

MOST_PANELS, MOST_EIGENVALUES = 4, 20


def plot_response(
    estimator: Reducer | SDRModel,
    X: Any,
    y: ArrayLike,
    *,
    out_of_fold: bool | None = None,
    figure: Figure | None = None,
) -> Figure:
    """Plot the response against the leading directions, with an SDR model's fitted link.

    Numbers get a panel for each of up to three directions, and with two or more a map of the
    first two coloured by y. Classes are shown in the plane of the first two directions, or in
    strips along the only one. Past 20,000 rows a random 20,000 are drawn.

    Parameters
    ----------
    estimator : a fitted reducer, SDRRegressor or SDRClassifier
    X : array-like of shape (n, p)
    y : array-like of shape (n,)
        The training data, or new rows. Of several responses, the first is drawn.
    out_of_fold : bool, optional
        Draw each row as scored by a fit that did not see it. By default that is done for the
        training rows of a linear method if there are fewer than ten to a column, where their own
        scores would show a pattern even in noise.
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
    scores, column = np.asarray(estimator.transform(X)), columns_of(y)[0]
    if isinstance(estimator, SDRModel):
        reducer, classes = estimator.reducer_, estimator.response_classes_[0]
        rows = estimator.chain_.ranges(estimator.encoding_(X))
        link = link_of(estimator.chain_, rows)
    else:
        reducer, classes, link = estimator, estimator.classes_, None
        rows = estimator._read_predictors(X, reset=False)
    if out_of_fold is None:
        out_of_fold = is_wide(*rows.shape) and _are_training_rows(reducer, rows)
    if out_of_fold and scores.shape[1]:
        scores = evaluate(estimator, X, y).scores
    name = str(getattr(column, "name", None) or "Response")
    return draw_response(Scatter(scores, _read(column, classes), name, out_of_fold), link, figure)


def _are_training_rows(reducer: Any, rows: Any) -> bool:
    """The means of as many new rows would differ from the fitted ones by about a standard error."""
    if not isinstance(reducer, LinearReducer) or len(rows) != reducer.n_rows_:
        return False
    close = np.abs(rows.mean(axis=0) - reducer.mean_) <= 0.5 * reducer.scale_ / np.sqrt(len(rows))
    return bool(close.mean() > 0.6)


def _read(column: Any, classes: Any) -> Response:
    """y with the fitted classes first, and then any that only these rows have."""
    if classes is None:
        # A fit to several responses has no classes of its own.
        is_text = np.asarray(column).dtype.kind in "OU"
        return read_response(column) if is_text else Response(np.asarray(column, dtype=np.float64))
    found, codes = np.unique(np.asarray(column).astype(str), return_inverse=True)
    labels = list(dict.fromkeys([*classes.astype(str), *found]))
    places = np.array([labels.index(label) for label in found], dtype=np.float64)
    return Response(places[codes], np.array(labels))


def plot_eigenvalues(estimator: Any, *, figure: Figure | None = None) -> Figure:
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
    if isinstance(estimator, SDRModel):
        estimator = estimator.reducer_
    values, kept = estimator.eigenvalues_[:MOST_EIGENVALUES], estimator.n_components_
    numbers = np.arange(1, len(values) + 1)
    figure, (axes,) = panels_of(figure, 1, 1, (5, 3.4))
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
    estimator: Any,
    *,
    n_predictors: int = 25,
    intervals: Intervals | None = None,
    figure: Figure | None = None,
) -> Figure:
    """Plot the loadings of up to four directions, for predictors scaled to variance 1.

    Parameters
    ----------
    estimator : a fitted linear estimator, or an SDR model around one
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
    if isinstance(estimator, SDRModel):
        estimator = estimator.reducer_
    if not isinstance(estimator, LinearReducer):
        raise TypeError(f"{type(estimator).__name__} is nonlinear, and has no loadings.")
    if not estimator.n_components_:
        return message(figure, "No direction was found, so there are no loadings.")
    count, names = min(estimator.n_components_, MOST_PANELS), predictor_names(estimator, 30)
    shown = leading_predictors(estimator, count, n_predictors)
    factors, places = standardising_factors(estimator)[:, shown], np.arange(len(shown))
    figure, panels = panels_of(figure, 1, count, (2.6 + 2.2 * count, 1.4 + 0.22 * len(shown)), True)
    for k, axes in enumerate(panels):
        axes.barh(places, estimator.components_[k, shown] * factors[k], 0.7, color=SKY)
        if intervals is not None and intervals.given[k]:
            limits = intervals.lower[k, shown] * factors[k], intervals.upper[k, shown] * factors[k]
            axes.hlines(places, *limits, color="black", linewidth=1.2)
        axes.axvline(0, color="0.3", linewidth=0.8)
        axes.set_title(f"Direction {k + 1}", size="medium")
        left, right = axes.get_xlim()
        axes.set(xlim=(min(left, -1.05), max(right, 1.05)), ylim=(len(shown) - 0.4, -0.6))
    panels[0].set_yticks(places, [names[j] for j in shown], parse_math=False)
    part = f" (largest {len(shown)} of {len(names):,})" if len(shown) < len(names) else ""
    figure.supxlabel(f"Standardised loading{part}", size="medium")
    return with_fonts(figure)
