"""`svmir fit`."""

from argparse import Namespace
from typing import Any

import numpy as np
import pandas as pd

import svmir
from svmir.cli.arguments import METHODS
from svmir.cli.console import progress, report, with_notices
from svmir.cli.fit_files import FIT_FILES, write_fit
from svmir.cli.paths import check_output, read_options
from svmir.core.base import LinearReducer, Reducer
from svmir.core.summary import describe
from svmir.files.dataset import select
from svmir.files.table import Table, read_table
from svmir.inference.intervals import Intervals
from svmir.wording import counted, listed, quoted

_LARGEST_EXACT_INTEGER = 2**53


def run(arguments: Namespace) -> None:
    estimator, notices = _estimator(arguments), list[str]()
    check_output(arguments.out, FIT_FILES, [arguments.file])
    with progress(notices) as stage:
        stage("Reading")
        table = read_table(arguments.file, read_options(arguments))
        as_classes = arguments.response_type == "classes"
        # Labels such as 1, 2, 3 and "3a" are no fault in a column of classes.
        mixed = as_classes and table.column(arguments.response) in table.faults
        data = select(
            table,
            arguments.response,
            arguments.predictors,
            exclude=arguments.exclude,
            categorical=[*arguments.categorical, *[arguments.response] * mixed],
        )
        notices += data.notices
        y = _response(data.y, arguments.response_type, table)
        stage(f"Fitting {type(estimator).__name__} to {counted(len(y), 'row')}")
        estimator.fit(data.X, y)
        notices.append(_how_read(y, estimator, arguments.response_type))
        if arguments.intervals:
            stage("Computing intervals")
        intervals = _intervals(arguments.intervals, estimator, data.X, y)
        text = describe(estimator, intervals)
        if arguments.out:
            stage("Writing")
            write_fit(arguments.out, estimator, data, y, intervals, with_notices(text, notices))
            text += f"\n\nThe tables and plots are in {arguments.out}"
    report(text, _record(arguments.method, estimator, y, intervals), notices, arguments.json)


def _estimator(arguments: Namespace) -> Reducer:
    estimator = getattr(svmir, METHODS[arguments.method])()
    settings = dict(arguments.settings)
    if arguments.slices:
        settings["n_slices"] = arguments.slices
    known = [name for name in estimator.get_params() if name not in ("n_components", "response")]
    for name in settings.keys() - set(known):
        raise ValueError(
            f"{arguments.method} has no setting {quoted(name)}. "
            f"It has: {listed(known, 20) or 'none'}."
        )
    if arguments.intervals == "asymptotic" and arguments.method != "svmir":
        raise ValueError("Asymptotic intervals are for svmir only. Use --intervals bootstrap.")
    if arguments.intervals and not isinstance(estimator, LinearReducer):
        raise ValueError(f"{arguments.method} has no linear directions to give intervals for.")
    components = None if arguments.components == "all" else arguments.components
    return estimator.set_params(n_components=components, **settings)


def _response(y: pd.Series, kind: str, table: Table) -> pd.Series:
    """`y` with the dtype from which the estimators read `kind`."""
    if y.dtype.kind != "f":
        if kind == "numeric":
            raise ValueError(
                f"The response {quoted(y.name)} is not numeric: line {y.index[0]} of "
                f"{table.path.name} has {quoted(y.iloc[0])}."
            )
        return y.astype("category")
    if kind != "numeric" and not (y % 1).any() and y.abs().max() < _LARGEST_EXACT_INTEGER:
        y = y.astype(np.int64)
    return y.astype("category") if kind == "classes" else y


def _how_read(y: pd.Series, estimator: Reducer, kind: str) -> str:
    start = f"Read the response {quoted(y.name)} as"
    if estimator.classes_ is None:
        return f"{start} numbers, from {y.min():g} to {y.max():g}."
    classes = f"{start} {len(estimator.classes_)} classes: {listed(list(estimator.classes_))}."
    if kind == "auto" and y.dtype.kind == "i" and len(estimator.classes_) > 2:
        return f"{classes} If they are amounts, give --response-type numeric."
    return classes


def _intervals(kind: str | None, estimator: Any, X: pd.DataFrame, y: pd.Series) -> Intervals | None:
    if kind == "asymptotic":
        return svmir.standard_errors(estimator, X, y).components
    return svmir.bootstrap(estimator, X, y).components if kind else None


def _record(
    method: str, estimator: Reducer, y: pd.Series, intervals: Intervals | None
) -> dict[str, Any]:
    components, classes = getattr(estimator, "components_", None), estimator.classes_
    record = {
        "method": method,
        "n_rows": estimator.n_rows_,
        "response": y.name,
        "classes": None if classes is None else classes.tolist(),
        "predictors": estimator.feature_names_in_.tolist(),
        "n_components": estimator.n_components_,
        "components": None if components is None else components.tolist(),
        "eigenvalues": estimator.eigenvalues_.tolist(),
    }
    if intervals:
        for name in ("standard_error", "lower", "upper"):
            record[name] = getattr(intervals, name).tolist()
    return record
