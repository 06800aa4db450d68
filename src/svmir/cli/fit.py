"""`svmir fit`."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

import svmir
from svmir.cli.console import progress, report
from svmir.cli.fit_files import FIT_FILES, write_fit
from svmir.cli.paths import check_output, read_options
from svmir.cli.responses import how_read, label_columns, typed
from svmir.cli.settings import choose_method, estimator_of
from svmir.core.sample import Sample
from svmir.display.analysis import Analysis
from svmir.files.dataset import Dataset, select
from svmir.files.table import read_table
from svmir.inference.evaluation import FEWEST_ROWS, cross_validate
from svmir.inference.intervals import Intervals
from svmir.inference.observations import observations
from svmir.inference.predictors import judge_predictors
from svmir.prediction.fitting import typed_responses, with_names
from svmir.prediction.model import SDRModel, fitted_model
from svmir.wording import counted, lines, listed, printable, quoted

MOST_JUDGED_ROWS = 5000


def run(arguments: Namespace) -> None:
    notices: list[str] = []
    method = choose_method(arguments, notices)
    estimator = estimator_of(method, arguments)
    check_output(arguments.out, FIT_FILES, [arguments.file])
    with progress(notices) as stage:
        stage("Reading")
        data, given, weights = _read(arguments)
        notices += data.notices
        if given:
            estimator.set_params(given=given)
        stage(f"Fitting {type(estimator).__name__} to {counted(len(data.X), 'row')}")
        model, sample = fitted_model(estimator, data.X, data.y, weights)
        notices += model.encoding_.notices()
        notices += map(how_read, (y for _, y in data.y.items()), sample.responses, strict=True)
        notices += _set_aside(model, sample, data.X.index)

        judged = observations(sample, MOST_JUDGED_ROWS)
        analysis = Analysis(model, sample, list(data.y), judged)
        if arguments.intervals:
            stage("Computing intervals")
            try:
                analysis = replace(analysis, intervals=_intervals(arguments, analysis))
            except ValueError as error:
                notices.append(f"No intervals are given. {error}")
        if not arguments.no_evidence:
            analysis = _with_evidence(analysis, notices, stage)
        if arguments.out:
            stage("Writing")
            write_fit(arguments.out, analysis, data, arguments.file.name, notices)
    text = analysis.text(notices)
    if arguments.out:
        text += f"\n\nOpen {arguments.out / 'report.html'}. The model and the tables are beside it."
    report(text, _record(method, analysis), notices, arguments.json)


def _read(arguments: Namespace) -> tuple[Dataset, list[str], pd.Series | None]:
    """The rows to fit, with the responses as a table; the given columns; and the weights."""
    labels = [*arguments.categorical, *label_columns(arguments, arguments.response)]
    table = read_table(arguments.file, read_options(arguments), labels=labels)
    responses, given, _ = (
        list(dict.fromkeys(map(table.column, names)))
        for names in (arguments.response, arguments.given, arguments.categorical)
    )
    extra = [table.column(arguments.weights)] if arguments.weights else []
    for name in {*responses} & {*given, *extra} | {*given} & {*extra}:
        raise ValueError(f"{quoted(name)} can be only one of response, given column and weights.")
    # Selected beside the responses, these columns lose the same incomplete rows.
    predictors = [name for name in arguments.predictors if table.column(name) not in given]
    data = select(table, [*responses, *given, *extra], predictors, exclude=arguments.exclude)
    X = pd.concat([data.X, data.y[given]], axis=1) if given else data.X
    y, weights, notices = data.y, None, data.notices
    if extra:
        weights = _weights(y[extra[0]])
        if len(idle := y.index[weights == 0]):
            notices = [*notices, f"Left out {lines(idle.tolist())}: the weight is zero."]
            X, y, weights = X.drop(index=idle), y.drop(index=idle), weights.drop(index=idle)
    y = pd.concat([typed(y[name], arguments) for name in responses], axis=1)
    return replace(data, X=X, y=y, notices=notices), given, weights


def _weights(column: pd.Series) -> pd.Series:
    wrong = column if column.dtype.kind != "f" else column[column < 0]
    if len(wrong):
        raise ValueError(
            f"The weights in {quoted(column.name)} must be numbers of at least 0, but line "
            f"{wrong.index[0]} has {quoted(wrong.iloc[0])}."
        )
    if np.count_nonzero(column) < 3:
        raise ValueError(f"Fewer than 3 rows have a positive weight in {quoted(column.name)}.")
    return column


def _set_aside(model: SDRModel, sample: Sample, index: pd.Index) -> list[str]:
    """What the reducer did not use, by line of the file."""
    names, notices = model.encoding_.names, []
    for part in model.reducer_.set_aside_:
        if part.columns is None:
            what, places = counted(len(part.rows), "row"), lines(index[part.rows].tolist())
        else:
            cells = [
                f"{printable(names[j], 30)} = {sample.X[i, j]:g} on line {index[i]}"
                for i, j in zip(part.rows, part.columns, strict=True)
            ]
            what, places = counted(len(cells), "cell"), listed(cells)
        notices.append(f"Set aside {what} {part.reason}: {places}.")
    return notices


def _with_evidence(
    analysis: Analysis, notices: list[str], stage: Callable[[str], None]
) -> Analysis:
    if (count := len(analysis.judged.X)) < FEWEST_ROWS:
        notices.append(f"Prediction and predictors cannot be judged on {count} distinct rows.")
        return analysis
    if count == MOST_JUDGED_ROWS < analysis.sample.size:
        notices.append(f"R² and its p-value come from a random {count:,} of the rows.")
    elif copies := max(len(analysis.sample.X) - count, 0):
        notices.append(f"R² and the p-values ignore {counted(copies, 'repeat')} of other rows.")
    stage("Cross-validating (--no-evidence skips this)")
    evaluation = cross_validate(analysis.model, analysis.judged)
    stage("Testing the predictors")
    return replace(
        analysis,
        evaluation=evaluation,
        tests=judge_predictors(analysis.model, analysis.sample, "covariance"),
    )


def _intervals(arguments: Namespace, analysis: Analysis) -> Intervals:
    model, sample = analysis.model, analysis.sample
    compute = svmir.standard_errors if arguments.intervals == "asymptotic" else svmir.bootstrap
    X = with_names(sample.X, model.encoding_.names)
    options: dict[str, Any] = {} if sample.weights is None else {"sample_weight": sample.weights}
    return compute(model.reducer_, X, typed_responses(sample), **options).components


def _record(method: str, analysis: Analysis) -> dict[str, Any]:
    reducer, evaluation, tests = analysis.model.reducer_, analysis.evaluation, analysis.tests
    names, components = analysis.response_names, getattr(reducer, "components_", None)
    classes = [None if x is None else x.tolist() for x in analysis.model.response_classes_]
    record = {
        "method": method,
        "n_rows": reducer.n_rows_,
        "response": names if names[1:] else names[0],
        "classes": classes if names[1:] else classes[0],
        "predictors": analysis.model.encoding_.names,
        "n_components": reducer.n_components_,
        "components": None if components is None else components.tolist(),
        "eigenvalues": reducer.eigenvalues_.tolist(),
        "skill": evaluation and evaluation.skill,
        "p_value": evaluation and evaluation.p_value,
        "evaluation": evaluation and evaluation.table.reset_index().to_dict("records"),
        "predictor_tests": None if tests is None else tests.reset_index().to_dict("records"),
    }
    for name in ("standard_error", "lower", "upper") if analysis.intervals else ():
        record[name] = np.asarray(getattr(analysis.intervals, name)).tolist()
    return record
