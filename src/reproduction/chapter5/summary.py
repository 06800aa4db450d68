"""Step: Π̂ and P̂ of Section 5.6.1 with their intervals, and the test of the arctan law."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from reproduction.chapter5.design import (
    ALL_PAIRS,
    ANALYSES,
    AS_DESCRIBED,
    COMPONENTS,
    PAIRS,
    pair_name,
    read_results,
)
from reproduction.chapter5.expected import expected_outcome
from reproduction.chapter5.mean_test import holm, interval, p_value
from reproduction.chapter5.panels import Panel
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.numeric.arrays import Floats

_KEYS = ("database", "kernel", "scaling", "responses")
_SUMMARY = (
    *(*_KEYS, "pair", "i", "j", "data_sets", "database_size"),
    *("pi_hat", "pi_low", "pi_high", "pi_sd", "p_hat", "p_low", "p_high", "p_sd"),
    *("rootless_hat", "rootless_sd"),
)
_EQUALITY = (
    *(*_KEYS, "pair", "data_sets", "pi_hat", "p_hat", "difference", "low", "high"),
    *("p_value", "p_holm", "change", "change_p_value", "expected"),
)


class Terms(NamedTuple):
    """A row for each data set and a column for each pair, NaN where a component is missing."""

    law: Floats
    outcome: Floats
    expected: Floats
    rootless: Floats


def main(job: Job) -> None:
    components = read_results(*job.inputs("components"))
    summary, equality = summarise(
        components, job.settings["seed"], job.settings["chapter5.resamples"]
    )
    write_tidy(summary, job.output("summary"))
    write_tidy(equality, job.output("equality"))


def summarise(
    components: pd.DataFrame, seed: int, resamples: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    estimates, tests = [], []
    for (database, kernel), rows in components.groupby(["database", "kernel"], sort=False):
        terms = {analysis: pair_terms(rows, analysis) for analysis in ANALYSES}
        for analysis, own in terms.items():
            keys = dict(zip(_KEYS, (database, kernel, *analysis), strict=True))
            random = generator(seed, "chapter5", "bootstrap", *keys.values())
            estimates += [keys | row for row in _estimates(own, random, resamples)]
            base = None if analysis == AS_DESCRIBED else terms[AS_DESCRIBED]
            tests += [keys | row for row in _tests(own, base)]
    equality = pd.DataFrame(tests, columns=list(_EQUALITY))
    family = [equality[key] for key in ("database", "scaling", "responses")]
    equality["p_holm"] = equality.groupby([*family, equality["pair"] == ALL_PAIRS])[
        "p_value"
    ].transform(lambda values: holm(values.to_numpy()))
    return pd.DataFrame(estimates, columns=list(_SUMMARY)), equality


def pair_terms(rows: pd.DataFrame, analysis: tuple[str, str]) -> Terms:
    """`rows` holds one database under one kernel. Data sets come in the order of their names."""
    scaling, responses = analysis
    rows = rows[(rows["scaling"] == scaling) & ((rows["drawn"] == "yes") | (responses == "every"))]
    panel, names = Panel.of(rows), rows["data_set"].to_numpy()[::COMPONENTS]
    # Squaring the eigenvalues undoes the square root in the law.
    rootless = panel._replace(eigenvalues=panel.eigenvalues**2).law(PAIRS)
    terms = panel.law(PAIRS), panel.outcome(PAIRS), expected_outcome(panel, PAIRS), rootless
    return Terms(*(pd.DataFrame(each).groupby(names).mean().to_numpy() for each in terms))


def _estimates(own: Terms, random: np.random.Generator, resamples: int) -> Iterator[dict[str, Any]]:
    law, outcome, _, rootless = own
    for column, (i, j) in enumerate(PAIRS):
        counted = np.isfinite(law[:, column])
        count = int(counted.sum())
        row: dict[str, Any] = {"pair": pair_name(i, j), "i": i, "j": j}
        row |= {"data_sets": count, "database_size": len(law)}
        draws = random.integers(max(count, 1), size=(resamples, count), dtype=np.int32)
        for name, terms in (("pi", law[counted, column]), ("p", outcome[counted, column])):
            if count:
                row[f"{name}_hat"] = terms.mean()
            if count > 1:
                low, high = np.quantile(terms[draws].mean(axis=1), [0.025, 0.975])
                row |= {f"{name}_low": low, f"{name}_high": high, f"{name}_sd": terms.std(ddof=1)}
        if count > 1:
            terms = rootless[counted, column]
            row |= {"rootless_hat": terms.mean(), "rootless_sd": terms.std(ddof=1)}
        yield row


def _tests(own: Terms, base: Terms | None) -> Iterator[dict[str, Any]]:
    """A row for each pair that any data set has, and one for the four pairs jointly."""
    gaps, excess = own.outcome - own.law, own.outcome - own.expected
    changes = np.full_like(gaps, np.nan) if base is None else gaps - (base.outcome - base.law)
    for column, (i, j) in enumerate(PAIRS):
        counted = np.isfinite(gaps[:, column])
        if not counted.any():
            continue
        gap, change = gaps[counted, column], changes[np.isfinite(changes[:, column]), column]
        means = (terms[counted, column].mean() for terms in own[:3])
        row: dict[str, Any] = dict(zip(("pi_hat", "p_hat", "expected"), means, strict=True))
        row |= {"pair": pair_name(i, j), "data_sets": len(gap)}
        row |= dict(zip(("difference", "low", "high"), (gap.mean(), *interval(gap)), strict=True))
        row |= {"p_value": p_value(excess[counted, column])}
        if len(change):
            row |= {"change": change.mean(), "change_p_value": p_value(change)}
        yield row
    if count := int(np.isfinite(gaps).any(axis=1).sum()):
        row = {"pair": ALL_PAIRS, "data_sets": count, "p_value": p_value(excess)}
        yield row if base is None else row | {"change_p_value": p_value(changes)}
