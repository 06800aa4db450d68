"""Step: Π̂ and P̂ of Section 5.6.1 with their intervals, and the test that they are equal."""

from collections.abc import Iterator
from typing import Any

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
from reproduction.chapter5.mean_test import holm, interval, p_value
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.components.potential import outranks
from svmir.laws.ordering import arctan_law
from svmir.numeric.arrays import Floats

_KEYS = ("database", "kernel", "scaling", "responses")
_SUMMARY = (
    *(*_KEYS, "pair", "i", "j", "data_sets", "database_size"),
    *("pi_hat", "pi_low", "pi_high", "pi_sd", "p_hat", "p_low", "p_high", "p_sd"),
    *("rootless_hat", "rootless_sd"),
)
_EQUALITY = (
    *(*_KEYS, "pair", "data_sets", "pi_hat", "p_hat", "difference", "low", "high"),
    *("p_value", "p_holm", "change", "change_p_value"),
)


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
        for analysis, (law, outcome) in terms.items():
            keys = dict(zip(_KEYS, (database, kernel, *analysis), strict=True))
            random = generator(seed, "chapter5", "bootstrap", *keys.values())
            # Squaring the eigenvalues undoes the square root in the law.
            rootless, _ = pair_terms(rows.assign(eigenvalue=rows["eigenvalue"] ** 2), analysis)
            found = _estimates(law, outcome, rootless, random, resamples)
            estimates += [keys | row for row in found]
            base = None if analysis == AS_DESCRIBED else terms[AS_DESCRIBED]
            tests += [keys | row for row in _tests(law, outcome, base)]
    equality = pd.DataFrame(tests, columns=list(_EQUALITY))
    family = [equality[key] for key in ("database", "scaling", "responses")]
    equality["p_holm"] = equality.groupby([*family, equality["pair"] == ALL_PAIRS])[
        "p_value"
    ].transform(lambda values: holm(values.to_numpy()))
    return pd.DataFrame(estimates, columns=list(_SUMMARY)), equality


def pair_terms(rows: pd.DataFrame, analysis: tuple[str, str]) -> tuple[Floats, Floats]:
    """Each data set's terms of Π̂ and of P̂: a column per pair, NaN where a component is missing.

    `rows` holds one database under one kernel. Data sets come in the order of their names.
    """
    scaling, responses = analysis
    rows = rows[(rows["scaling"] == scaling) & ((rows["drawn"] == "yes") | (responses == "every"))]
    values = rows["eigenvalue"].to_numpy(float).reshape(-1, COMPONENTS)
    strengths = rows["correlation"].to_numpy(float).reshape(-1, COMPONENTS)
    terms = np.full((2, len(values), len(PAIRS)), np.nan)
    both = np.isfinite(values[:, 1:])
    if both.any():
        terms[0][both] = arctan_law(values[:, :-1][both], values[:, 1:][both])
        terms[1][both] = outranks(strengths[:, :-1][both], strengths[:, 1:][both])
    names = rows["data_set"].to_numpy()[::COMPONENTS]
    law, outcome = (pd.DataFrame(each).groupby(names).mean().to_numpy() for each in terms)
    return law, outcome


def _estimates(
    law: Floats, outcome: Floats, rootless: Floats, random: np.random.Generator, resamples: int
) -> Iterator[dict[str, Any]]:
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


def _tests(
    law: Floats, outcome: Floats, base: tuple[Floats, Floats] | None
) -> Iterator[dict[str, Any]]:
    """A row for each pair that any data set has, and one for the four pairs jointly."""
    gaps = outcome - law
    changes = np.full_like(gaps, np.nan) if base is None else gaps - (base[1] - base[0])
    for column, (i, j) in enumerate(PAIRS):
        counted = np.isfinite(gaps[:, column])
        if not counted.any():
            continue
        gap, change = gaps[counted, column], changes[np.isfinite(changes[:, column]), column]
        row = {"pair": pair_name(i, j), "data_sets": len(gap), "p_value": p_value(gap)}
        row |= {"pi_hat": law[counted, column].mean(), "p_hat": outcome[counted, column].mean()}
        row |= dict(zip(("difference", "low", "high"), (gap.mean(), *interval(gap)), strict=True))
        if len(change):
            row |= {"change": change.mean(), "change_p_value": p_value(change)}
        yield row
    if count := int(np.isfinite(gaps).any(axis=1).sum()):
        row = {"pair": ALL_PAIRS, "data_sets": count, "p_value": p_value(gaps)}
        yield row if base is None else row | {"change_p_value": p_value(changes)}
