"""The rules by which a printed number agrees with ours."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.random import Generator

from reproduction.audit.results import Results
from reproduction.audit.rows import best_guess
from reproduction.calibration.rows import GUESS, RIGHT, WRONG, Rule
from reproduction.chapter5.agreement import mean_tolerance, share_tolerance
from reproduction.chapter5.design import PAIRS
from reproduction.chapter10.halves import WRONG_MEAN, WRONG_SD
from reproduction.hilbert.audit import DECIMALS, allowed_gap

WRONG_SHARE = 0.1
Rows = Iterator[dict[str, object]]


def _guessed(rule: Rule, audit: pd.DataFrame, quantity: str, suffix: str = "") -> dict[str, object]:
    _, passed, total = best_guess(audit[audit["quantity"] == quantity], suffix)
    situation = "the best single constant is offered for every printed number"
    return rule.measured(GUESS, situation, np.arange(total) < passed)


def chapter10(run: Results) -> Rows:
    halves = run["halves"]
    cells = int(halves["cells"].iloc[0]) if len(halves) else 0
    for quantity, suffix, title, error in (
        ("mean", "", "mean", f"too large by {WRONG_MEAN}"),
        ("sd", "_sd", "standard deviation", f"too large by {WRONG_SD - 1:.0%}"),
    ):
        rule = Rule(quantity, f"A simulated {title} agrees", "chapter10")
        own = halves[halves["quantity"] == quantity]
        situation = "one half of our replicates is audited against the other"
        yield rule.measured(RIGHT, situation, own["differing"] / cells, cells)
        yield rule.measured(WRONG, f"the printed {title} is {error}", own["found"] / cells, cells)
        yield _guessed(rule, run.as_run, "mean", suffix)


def chapter5(run: Results, trials: int, rng: Generator) -> Rows:
    """Our own data sets play the population, from which both their sample and ours are drawn."""
    printed = run["published"].groupby(["database", "kernel"])["data_sets"].first()
    alarms: dict[str, list] = {"pi_hat": [], "p_hat": []}
    for key, their_sets in printed.items():
        if (panel := run.panels.get(key)) is None:
            continue
        for quantity, table in (("pi_hat", panel.law(PAIRS)), ("p_hat", panel.outcome(PAIRS))):
            for column in table.T:
                if len(terms := column[np.isfinite(column)]) < 2:
                    continue
                sizes = len(terms), their_sets
                ours, theirs = (rng.choice(terms, (trials, size)) for size in sizes)
                mean, printed_mean = ours.mean(axis=1), theirs.mean(axis=1)
                shown = np.array([printed_mean, (printed_mean - WRONG_SHARE).clip(0)])
                allowed = share_tolerance(mean, shown, *sizes)
                if quantity == "pi_hat":
                    allowed = mean_tolerance(ours.std(axis=1, ddof=1), *sizes)
                alarms[quantity].append(abs(shown - mean) > allowed)
    for quantity, title in (("pi_hat", "A mean of the arctan law"), ("p_hat", "An observed share")):
        rule, cells = Rule(quantity, f"{title} agrees", "chapter5"), len(alarms[quantity])
        right, wrong = np.mean(alarms[quantity], axis=0) if cells else ([], [])
        yield rule.measured(RIGHT, "both samples are drawn from our own data sets", right, cells)
        yield rule.measured(
            WRONG, f"the printed number is too small by {WRONG_SHARE}", wrong, cells
        )
        yield _guessed(rule, run.as_run, quantity)


def brownian(run: Results, trials: int, rng: Generator) -> Rows:
    rule, resampled = Rule("brownian", "A Brownian number agrees", "hilbert"), run["resampled"]
    gaps = []
    for row in run["brownian"].itertuples():
        studies = rng.choice(resampled[row.quantity], (trials, row.studies + 1))
        shown = np.round([studies[:, 0], studies[:, 0] - WRONG_SHARE / 2], DECIMALS)
        gaps.append(abs(shown - studies[:, 1:].mean(axis=1)) > allowed_gap(row))
    right, wrong = np.mean(gaps, axis=0)
    yield rule.measured(RIGHT, "one of our own studies plays the print", right, len(gaps))
    situation = f"the printed number is too small by {WRONG_SHARE / 2}"
    yield rule.measured(WRONG, situation, wrong, len(gaps))
