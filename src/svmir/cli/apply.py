"""`svmir apply`."""

import sys
from argparse import Namespace
from typing import Any

import numpy as np
import pandas as pd

from svmir.cli.console import print_notices, progress
from svmir.cli.paths import check_target, read_options
from svmir.files.spreadsheet import write_csv
from svmir.files.table import read_like
from svmir.numeric.arrays import Floats, Mask
from svmir.prediction.stored import StoredModel, read_model
from svmir.wording import counted, lines, listed, quoted

# Past this many columns, one notice sums up the rest.
_MOST_NOTICES = 10


def run(arguments: Namespace) -> None:
    if arguments.out and arguments.out.is_dir():
        raise ValueError(f"--out needs the name of a file, but {arguments.out} is a folder.")
    model = arguments.model / "model.json" if arguments.model.is_dir() else arguments.model
    check_target(arguments.out, [model, arguments.file])
    notices: list[str] = []
    with progress(notices) as stage:
        stage("Reading")
        stored = read_model(model)
        kinds = dict(zip(stored.encoding.columns, stored.encoding.kinds, strict=True))
        wanted = dict.fromkeys(arguments.keep, "label") | kinds
        table = read_like(arguments.file, wanted, read_options(arguments))
        frame = table.frame.replace([np.inf, -np.inf], np.nan)
        stage(f"Predicting {counted(len(frame), 'row')}")
        X = stored.encoding(frame)
        notices += [*table.notices, *_substitutions(stored, frame, X)]
        found = pd.DataFrame(_results(stored, X), frame.index)
        result = pd.concat([frame[arguments.keep], found], axis=1)
    print_notices(notices)
    if arguments.out:
        arguments.out.parent.mkdir(parents=True, exist_ok=True)
    elif hasattr(sys.stdout, "reconfigure"):
        # Under PYTHONUNBUFFERED, as in many containers, each row would cost a system call.
        sys.stdout.reconfigure(encoding="utf-8", write_through=False)
    write_csv(result.reset_index(allow_duplicates=True), arguments.out or sys.stdout)


def _results(stored: StoredModel, X: Floats) -> dict[str, Any]:
    inputs, columns = stored.chain.inputs(X), dict[str, Any]()
    for response in stored.responses:
        suffix = f"_{response.name}" if stored.responses[1:] else ""
        predicted = response.link.predict(inputs)
        if response.classes is None:
            columns[f"prediction{suffix}"] = predicted[:, 0]
            continue
        columns[f"prediction{suffix}"] = np.array(response.classes)[predicted.argmax(axis=1)]
        for label, probabilities in zip(response.classes, predicted.T, strict=True):
            columns[f"probability{suffix}_{label}"] = probabilities
    scores = inputs[:, len(stored.given) :]
    return columns | {f"direction_{k + 1}": column for k, column in enumerate(scores.T)}


def _substitutions(stored: StoredModel, frame: pd.DataFrame, X: Floats) -> list[str]:
    """A sentence for each column with cells that the model did not take as they came."""
    encoding, ranges = stored.encoding, stored.ranges
    average, notices = "it counts as the average of the fitted rows", []
    for column, labels in encoding.new_labels(frame).items():
        name = encoding.columns[column]
        where = lines(frame.index[frame[name].isin(labels)].tolist())
        new = f"{counted(len(labels), 'new label')} ({listed(labels)})"
        notices.append(f"{quoted(name)} has {new} on {where}; {average}.")
    sources, wild = [encoding.columns[j] for j in encoding.sources], ranges.wild(X)
    beyond = ranges.outside(X) & ~wild & ~np.isnan(X)
    gaps = frame[encoding.columns].isna().to_numpy()
    for cells, names, what, treatment in (
        (gaps, encoding.columns, "a gap (a missing value)", average),
        (wild, sources, "a value far outside those that were fitted", average),
        (beyond, sources, "a value well beyond those that were fitted", "it is held near them"),
    ):
        notices += _by_column(cells, names, frame.index, what, treatment)
    return notices


def _by_column(
    cells: Mask, names: list[str], index: pd.Index, what: str, treatment: str
) -> list[str]:
    columns = np.flatnonzero(cells.any(axis=0))
    notices = [
        f"{quoted(names[j])} has {what} on {lines(index[cells[:, j]].tolist())}; {treatment}."
        for j in columns[:_MOST_NOTICES]
    ]
    more = len(columns) - len(notices)
    return notices + [f"The same holds for {counted(more, 'further column')}."] * (more > 0)
