"""`svmir potential`."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import betaincinv
from tabulate import tabulate

from svmir.cli.console import progress, report
from svmir.cli.paths import check_output, read_options
from svmir.cli.responses import how_read, label_columns, typed
from svmir.components.potential import Potential, p_hat, pi_hat, predictive_potential
from svmir.core.response import read_response
from svmir.files.dataset import Dataset, select
from svmir.files.manifest import Entry, is_manifest, read_manifest
from svmir.files.spreadsheet import write_csv
from svmir.files.table import read_table
from svmir.numeric.standardising import fit_standardiser
from svmir.wording import counted, listed, printable, quoted

_COMPONENTS, _PAIRS = "potential.csv", "pairs.csv"
_NOISE = "Were the response pure noise, 95 in 100 correlations would be smaller in size than"
Result = tuple[str, dict[str, Any], dict[str, pd.DataFrame]]


@dataclass(frozen=True)
class Found(Potential):
    noise_level: float = 1.0


def run(arguments: Namespace) -> None:
    notices: list[str] = []
    with progress(notices) as stage:
        stage("Reading")
        analyse = _of_manifest if arguments.response is None else _of_table
        text, record, frames = analyse(arguments, notices, stage)
        if arguments.out:
            arguments.out.mkdir(parents=True, exist_ok=True)
            for name, frame in frames.items():
                write_csv(frame, arguments.out / name)
            text += f"\n\nWrote {' and '.join(frames)} in {arguments.out}"
    text = "\n".join([*notices, "", text]).lstrip()
    report(text, {"kernel": arguments.kernel, **record}, notices, arguments.json)


def _of_table(arguments: Namespace, notices: list[str], stage: Callable[[str], None]) -> Result:
    check_output(arguments.out, [_COMPONENTS], [arguments.file])
    labels = label_columns(arguments, [arguments.response])
    table = read_table(arguments.file, read_options(arguments), labels=labels)
    data = select(
        table,
        arguments.response,
        arguments.predictors,
        exclude=arguments.exclude,
        numbers_only=True,
    )
    stage(f"Finding the kernel components of {counted(len(data.y), 'row')}")
    found = _potential(data, arguments, notices)
    frame = _components(found)
    heading = (
        f"Kernel components ({arguments.kernel}) of {counted(data.X.shape[1], 'predictor')} in "
        f"{counted(len(data.y), 'row')}, and their correlations with {quoted(data.y.name)}"
    )
    above = np.where(np.abs(found.correlations) > found.noise_level, "yes", "no")
    shown = frame.drop(columns="noise_level").assign(**{"above noise": above})
    text = (
        f"{heading}\n\n{_as_text(shown, ('g', '.4g', '.3f'))}\n\n{_NOISE} {found.noise_level:.3f}."
    )
    return text, _record(data, found), {_COMPONENTS: frame}


def _of_manifest(arguments: Namespace, notices: list[str], stage: Callable[[str], None]) -> Result:
    entries = _entries(arguments)
    check_output(arguments.out, [_COMPONENTS, _PAIRS], [arguments.file, *(e.path for e in entries)])
    records, frames, by_entry = [], [], []
    for number, entry in enumerate(entries, start=1):
        stage(f"Data set {number} of {len(entries)}")
        own: list[str] = []
        try:
            found = [
                (d, _potential(d, arguments, own)) for d in entry.load(read_options(arguments))
            ]
        except ValueError as error:
            raise ValueError(f"Data set {quoted(entry.name)}: {error}") from error
        notices += [f"{printable(entry.name)}: {notice}" for notice in dict.fromkeys(own)]
        by_entry.append([potential for _, potential in found])
        for data, potential in found:
            records.append({"name": entry.name, **_record(data, potential)})
            labels = {"name": entry.name, "response": data.y.name}
            frames.append(pd.DataFrame(labels | _components(potential).to_dict("list")))
    pairs = _pairs(by_entry, arguments.components)
    text = (
        f"Correlations of kernel components ({arguments.kernel}) with the response\n\n"
        f"{_correlations_as_text(records)}\n\n{_NOISE} the noise level.\n\n"
        "The chance that component i correlates more strongly than component j, as the arctan "
        f"law\npredicts it (pi_hat) and as observed (p_hat)\n\n{_as_text(pairs, '.3f')}"
    )
    record = {"data_sets": records, "pairs": pairs.to_dict("records")}
    return text, record, {_COMPONENTS: pd.concat(frames), _PAIRS: pairs}


def _entries(arguments: Namespace) -> list[Entry]:
    if not is_manifest(table := read_table(arguments.file)):
        raise ValueError(
            f"Give --response, one of {listed(list(table.frame.columns))}; or give a manifest, "
            "which has the columns name, file and response."
        )
    if arguments.predictors or arguments.exclude:
        raise ValueError("A manifest names its own predictors: drop --predictors and --exclude.")
    return read_manifest(arguments.file)


def _potential(data: Dataset, arguments: Namespace, notices: list[str]) -> Found:
    notices += data.notices
    X, column = data.X.to_numpy(), typed(data.y, arguments)
    response, name = read_response(column), quoted(column.name)
    y, classes = response.values, [] if response.classes is None else list(response.classes)
    if classes:
        notices.append(how_read(column, response))
    if len(classes) == 2:
        notices.append(f"Took {name} as 1 for {quoted(classes[1])}, else 0.")
    elif response.unordered:
        notices.append(f"The correlations are the highest that any coding of {name} would give.")
        y = (y[:, None] == np.arange(len(classes))).astype(np.float64)
    found = predictive_potential(
        fit_standardiser(X)(X) if arguments.standardize else X,
        y,
        arguments.kernel,
        arguments.components,
        bandwidth=arguments.bandwidth,
        rank=arguments.rank,
    )
    if len(found.eigenvalues) < arguments.components:
        notices.append(f"The kernel has only {counted(len(found.eigenvalues), 'component')} here.")
    # For classes, the correlation ratio: the root of the share of variance between them.
    ratios = found.correlations if y.ndim == 1 else np.sqrt(found.correlations**2 @ (1 - y.mean(0)))
    # Under normal noise, its square has a beta law.
    contrasts = 1 if y.ndim == 1 else len(classes) - 1
    level = betaincinv(contrasts / 2, (len(y) - 1 - contrasts) / 2, 0.95) ** 0.5
    return Found(found.eigenvalues, ratios, found.bandwidth, float(level))


def _pairs(by_entry: list[list[Found]], count: int) -> pd.DataFrame:
    """Neighbouring components. A data set counts once, by its mean over its responses."""
    rows = []
    for i in range(1, count):
        having = [each for each in by_entry if any(len(one.eigenvalues) > i for one in each)]
        if having:
            means = np.mean([[pi_hat(e, i, i + 1), p_hat(e, i, i + 1)] for e in having], axis=0)
            rows.append((i, i + 1, len(having), *means))
    return pd.DataFrame(rows, columns=["i", "j", "data_sets", "pi_hat", "p_hat"])


def _components(found: Found) -> pd.DataFrame:
    numbers = np.arange(1, len(found.eigenvalues) + 1)
    return pd.DataFrame(
        {"component": numbers, "eigenvalue": found.eigenvalues, "correlation": found.correlations}
    ).assign(noise_level=found.noise_level)


def _record(data: Dataset, found: Found) -> dict[str, Any]:
    return {
        "n_rows": len(data.y),
        "response": data.y.name,
        "predictors": data.X.columns.tolist(),
        "bandwidth": found.bandwidth,
        "eigenvalues": found.eigenvalues.tolist(),
        "correlations": found.correlations.tolist(),
        "noise_level": found.noise_level,
    }


def _as_text(frame: pd.DataFrame, formats: str | tuple[str, ...]) -> str:
    return tabulate(frame.to_dict("list"), "keys", floatfmt=formats)


def _correlations_as_text(records: list[dict[str, Any]]) -> str:
    rows = [
        [
            printable(one["name"]),
            printable(one["response"]),
            one["n_rows"],
            one["noise_level"],
            *one["correlations"],
        ]
        for one in records
    ]
    numbers = map(str, range(1, max(map(len, rows)) - 3))
    headings = ["name", "response", "rows", "noise level", *numbers]
    return tabulate(rows, headings, floatfmt=".3f", disable_numparse=[0, 1])
