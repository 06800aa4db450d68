"""A fit as text to print."""

from collections.abc import Sequence
from typing import Any

import numpy as np
lazy from tabulate import tabulate

from svmir.core.set_aside import SetAside
from svmir.numeric.arrays import Floats, Indices
from svmir.wording import counted, listed, printable

MOST_PREDICTORS, MOST_DIRECTIONS, MOST_EIGENVALUES = 25, 6, 10
# Fitted attributes that say what a setting left to the data came to.
_CHOSEN = ("scheme", "covariance", "bandwidth", "n_basis", "n_powers")
_KINDS = {"numeric": "numbers", "ordered": "ordered classes", "classes": "classes"}

# A fitted estimator. Its class imports this module, and so cannot be named here.
Fitted = Any


def describe(estimator: Fitted, intervals: Any = None) -> str:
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
    if not estimator.n_components_:
        parts[1] = (
            "No direction was found: these data do not show that y depends on X in a way that "
            "this method can see. To look at the leading directions anyway, set n_components to a "
            "number."
        )
    elif hasattr(estimator, "components_"):
        parts.append(_loadings(estimator))
        if intervals is not None:
            parts.append(_intervals(estimator, intervals))
    else:
        parts.append("The directions are nonlinear functions of the predictors, with no loadings.")
    return "\n\n".join(parts)


def predictor_names(estimator: Fitted, width: int = 40) -> list[str]:
    default = (f"x{j}" for j in range(estimator.n_features_in_))
    return [printable(name, width) for name in getattr(estimator, "feature_names_in_", default)]


def standardising_factors(estimator: Fitted) -> Floats:
    """What turns `components_` into unit rows for predictors of variance 1, free of units."""
    lengths = np.linalg.norm(estimator.components_ * estimator.scale_, axis=1, keepdims=True)
    return estimator.scale_ / lengths


def leading_predictors(estimator: Fitted, directions: int, most: int) -> Indices:
    """The predictors with the largest standardised loadings, in their own order."""
    loadings = (estimator.components_ * standardising_factors(estimator))[:directions]
    return np.sort(np.argsort(-np.abs(loadings).max(axis=0), kind="stable")[:most])


def _heading(estimator: Fitted) -> str:
    classes = getattr(estimator, "classes_", None)
    settings = estimator.get_params(deep=False)
    for name in _CHOSEN:
        settings[name] = getattr(estimator, f"{name}_", settings.get(name))
    unused = {
        "response",
        "n_jobs",
        "given",
        "wild_cells",
        "n_slices" if classes is not None else "",
    }
    if estimator.n_components != "auto":
        unused.add("criterion")
    shown = [
        f"{name}={value:.4g}" if isinstance(value, float) else f"{name}={value}"
        for name, value in settings.items()
        if value is not None and name not in unused
    ]
    found = (
        counted(estimator.n_components_, "direction") if estimator.n_components_ else "no direction"
    )
    names = predictor_names(estimator)
    given = [names[j] for j in getattr(estimator, "given_", [])]
    lines = [
        f"{type(estimator).__name__}: {found} from {counted(estimator.n_rows_, 'row')} and "
        f"{counted(len(names) - len(given), 'predictor')}"
        + (f", given {listed(given)}" if given else ""),
        *(_set_aside(each, names) for each in getattr(estimator, "set_aside_", [])),
    ]
    kinds = [_KINDS[kind] for kind in getattr(estimator, "response_kinds_", [])]
    if classes is not None:
        lines.append(f"Response: {len(classes)} {kinds[0]} ({listed(list(classes))})")
    elif kinds:
        lines.append(f"Response{'s' * (len(kinds) > 1)}: {listed(kinds)}")
    lines.append(f"Settings: {', '.join(shown) or 'none'}")
    if (vanished := getattr(estimator, "vanished_", None)) is not None:
        lines.append(f"Hyperplanes: {len(vanished)}")
        if vanished.any():
            lines[-1] += f", of which {vanished.sum()} vanished (a zero normal gives no direction)"
    return "\n".join(lines)


def _set_aside(part: SetAside, names: list[str]) -> str:
    rows = part.rows.tolist()
    if part.columns is None:
        what, places = counted(len(rows), "row"), listed(rows)
    else:
        cells = [f"{names[j]} in row {i}" for i, j in zip(rows, part.columns, strict=True)]
        what, places = counted(len(rows), "cell"), listed(cells)
    return f"Set aside: {what} {part.reason} ({places}; rows count from 0)"


def _table(rows: Sequence[Sequence[Any]], headings: Sequence[str], **style: Any) -> str:
    return tabulate(rows, headings, **style)


def _eigenvalues(estimator: Fitted) -> str:
    values = estimator.eigenvalues_
    count = max(int(np.count_nonzero(values)), estimator.n_components_)
    shares = values / (values.sum() or 1)
    rows = [
        (k + 1, values[k], shares[k], shares[: k + 1].sum(), "yes" * (k < estimator.n_components_))
        for k in range(min(count, len(values), MOST_EIGENVALUES))
    ]
    headings = ("direction", "eigenvalue", "share", "cumulative", "kept")
    table = _table(rows, headings, floatfmt=("g", ".4g", ".1%", ".1%"))
    return table + _more(count - len(rows), "eigenvalue")


def _loadings(estimator: Fitted) -> str:
    count = min(estimator.n_components_, MOST_DIRECTIONS)
    shown, names = leading_predictors(estimator, count, MOST_PREDICTORS), predictor_names(estimator)
    headings = ["predictor", *map(str, range(1, count + 1))]

    def table(loadings: Floats, style: str) -> str:
        rows = [[names[j], *loadings[:count, j]] for j in shown]
        return _table(rows, headings, floatfmt=style, disable_numparse=[0])

    standardised = estimator.components_ * standardising_factors(estimator)
    return (
        f"Directions, in the predictors' own units\n{table(estimator.components_, 'z.4g')}\n\n"
        f"Directions, for standardised predictors\n{table(standardised, 'z.3f')}"
        + _more(len(names) - len(shown), "predictor", " with smaller loadings")
        + _more(estimator.n_components_ - count, "direction")
    )


def _intervals(estimator: Fitted, intervals: Any) -> str:
    count = min(estimator.n_components_, MOST_DIRECTIONS)
    shown, names = leading_predictors(estimator, count, MOST_PREDICTORS), predictor_names(estimator)
    parts = (intervals.estimate, intervals.standard_error, intervals.lower, intervals.upper)
    rows = [[k + 1, names[j], *(part[k, j] for part in parts)] for k in range(count) for j in shown]
    headings = ("direction", "predictor", "loading", "standard error", "lower", "upper")
    table = _table(rows, headings, floatfmt="z.3g", disable_numparse=[1])
    return f"Intervals, in the predictors' own units\n{table}"


def _more(count: int, noun: str, which: str = "") -> str:
    return f"\nNot shown: {counted(count, f'further {noun}')}{which}." if count > 0 else ""
