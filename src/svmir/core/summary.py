"""A fit as text to print."""

import numpy as np
from tabulate import tabulate

from svmir.core.base import LinearReducer, Reducer
from svmir.inference.intervals import Intervals
from svmir.numeric.arrays import Floats, Indices
from svmir.wording import counted, listed, printable

MOST_PREDICTORS, MOST_DIRECTIONS, MOST_EIGENVALUES = 25, 6, 10
# Fitted attributes that say what a setting left to the data came to.
_CHOSEN = ("scheme", "covariance", "bandwidth", "n_basis", "n_powers")


def describe(estimator: Reducer, intervals: Intervals | None = None) -> str:
    """Settings, eigenvalues and, for a linear method, loadings with any `intervals`.

    Examples
    --------
    >>> from svmir import SIR
    >>> X = np.array([[0, 1], [1, 0], [2, 2], [3, 1], [4, 3], [5, 0]])
    >>> print(describe(SIR().fit(X, list("aaabbb"))))  # doctest: +ELLIPSIS
    SIR: 1 direction from 6 rows and 2 predictors
    Response: 2 classes (a, b)
    ...
    """
    parts = [_heading(estimator), _eigenvalues(estimator)]
    if isinstance(estimator, LinearReducer):
        parts.append(_loadings(estimator))
        if intervals is not None:
            parts.append(_intervals(estimator, intervals))
    else:
        parts.append("The directions are nonlinear functions of the predictors, with no loadings.")
    return "\n\n".join(parts)


def predictor_names(estimator: Reducer, width: int = 40) -> list[str]:
    default = (f"x{j}" for j in range(estimator.n_features_in_))
    return [printable(name, width) for name in getattr(estimator, "feature_names_in_", default)]


def standardising_factors(estimator: LinearReducer) -> Floats:
    """What turns `components_` into unit rows for predictors of variance 1, free of units."""
    lengths = np.linalg.norm(estimator.components_ * estimator.scale_, axis=1, keepdims=True)
    return estimator.scale_ / lengths


def leading_predictors(estimator: LinearReducer, directions: int, most: int) -> Indices:
    """The predictors with the largest standardised loadings, in their own order."""
    loadings = (estimator.components_ * standardising_factors(estimator))[:directions]
    return np.sort(np.argsort(-np.abs(loadings).max(axis=0), kind="stable")[:most])


def _heading(estimator: Reducer) -> str:
    classes = estimator.classes_
    response = "numbers" if classes is None else f"{len(classes)} classes ({listed(list(classes))})"
    settings = estimator.get_params(deep=False)
    for name in _CHOSEN:
        settings[name] = getattr(estimator, f"{name}_", settings.get(name))
    unused = {"response", "n_jobs", "n_slices" if classes is not None else ""}
    if estimator.n_components != "auto":
        unused.add("criterion")
    shown = [
        f"{name}={value:.4g}" if isinstance(value, float) else f"{name}={value}"
        for name, value in settings.items()
        if value is not None and name not in unused
    ]
    lines = [
        f"{type(estimator).__name__}: {counted(estimator.n_components_, 'direction')} from "
        f"{counted(estimator.n_rows_, 'row')} and {counted(estimator.n_features_in_, 'predictor')}",
        f"Response: {response}",
        f"Settings: {', '.join(shown) or 'none'}",
    ]
    if (vanished := getattr(estimator, "vanished_", None)) is not None:
        lines.append(f"Hyperplanes: {len(vanished)}")
        if vanished.any():
            lines[-1] += f", of which {vanished.sum()} vanished (a zero normal gives no direction)"
    return "\n".join(lines)


def _eigenvalues(estimator: Reducer) -> str:
    values = estimator.eigenvalues_
    count = max(int(np.count_nonzero(values)), estimator.n_components_)
    shares = values / (values.sum() or 1)
    rows = [
        (k + 1, values[k], shares[k], shares[: k + 1].sum(), "yes" * (k < estimator.n_components_))
        for k in range(min(count, len(values), MOST_EIGENVALUES))
    ]
    headings = ("direction", "eigenvalue", "share", "cumulative", "kept")
    table = tabulate(rows, headings, floatfmt=("g", ".4g", ".1%", ".1%"))
    return table + _more(count - len(rows), "eigenvalue")


def _loadings(estimator: LinearReducer) -> str:
    count = min(estimator.n_components_, MOST_DIRECTIONS)
    shown, names = leading_predictors(estimator, count, MOST_PREDICTORS), predictor_names(estimator)
    headings = ["predictor", *map(str, range(1, count + 1))]

    def table(loadings: Floats, style: str) -> str:
        rows = [[names[j], *loadings[:count, j]] for j in shown]
        return tabulate(rows, headings, floatfmt=style, disable_numparse=[0])

    standardised = estimator.components_ * standardising_factors(estimator)
    return (
        f"Directions, in the predictors' own units\n{table(estimator.components_, 'z.4g')}\n\n"
        f"Directions, for standardised predictors\n{table(standardised, 'z.3f')}"
        + _more(len(names) - len(shown), "predictor", " with smaller loadings")
        + _more(estimator.n_components_ - count, "direction")
    )


def _intervals(estimator: LinearReducer, intervals: Intervals) -> str:
    count = min(estimator.n_components_, MOST_DIRECTIONS)
    shown, names = leading_predictors(estimator, count, MOST_PREDICTORS), predictor_names(estimator)
    parts = (intervals.estimate, intervals.standard_error, intervals.lower, intervals.upper)
    rows = [[k + 1, names[j], *(part[k, j] for part in parts)] for k in range(count) for j in shown]
    headings = ("direction", "predictor", "loading", "standard error", "lower", "upper")
    table = tabulate(rows, headings, floatfmt="z.3g", disable_numparse=[1])
    return f"Intervals, in the predictors' own units\n{table}"


def _more(count: int, noun: str, which: str = "") -> str:
    return f"\nNot shown: {counted(count, f'further {noun}')}{which}." if count > 0 else ""
