"""Each verdict rule in words, with how it behaves."""

from collections.abc import Iterator

import pandas as pd

from reproduction.audit.results import Results
from reproduction.audit.rows import GUESSABLE, STANDARD_ERRORS
from reproduction.calibration.law import CURVES
from reproduction.calibration.numbers import WRONG_SHARE
from reproduction.calibration.rows import GUESS, RIGHT, WRONG, percent
from reproduction.calibration.verdicts import WRONG_LAW
from reproduction.chapter5.mean_test import LEVEL
from reproduction.chapter10.halves import WRONG_MEAN, WRONG_SD
from reproduction.claims.judging import SMALL, STEADY, span
from reproduction.findings.rows import OURS, Finding
from reproduction.theorems.simulate import FAMILY_ERROR

_WITHIN = f"within half its last printed digit plus {STANDARD_ERRORS} standard errors of the gap"
_NOT_RUN = "The results that would calibrate it were not available."


def _rule(
    key: str, study: str, title: str, statement: str, evidence: str, items: str = ""
) -> Finding:
    return Finding(
        id=f"rule-{key}",
        kind="rule",
        origin=OURS,
        study=study,
        place="Our method",
        items=f"table_calibration {items}".strip(),
        title=title,
        statement=statement,
        evidence=evidence,
        verdict="noted",
    )


def _pooled(calibration: pd.DataFrame, prefix: str, truth: str) -> str:
    rows = calibration[calibration["rule"].str.startswith(prefix) & (calibration["truth"] == truth)]
    rows = rows.dropna(subset="rate")
    return percent(rows["rate"] @ rows["trials"] / rows["trials"].sum()) if len(rows) else "none"


def _simulated(run: Results, rate: pd.Series) -> str:
    if (halves := run["halves"]).empty:
        return _NOT_RUN
    differing = halves.groupby("quantity")["differing"].mean()
    rows = run.as_run
    return (
        f"When one half of our samples is audited against the other, {differing['mean']:.1f} means "
        f"and {differing['sd']:.1f} standard deviations of {halves['cells'].iloc[0]} differ on "
        f"average. Chance can account for {(rows['cause'] == 'chance').sum()} of the means and "
        f"{(rows['cause_sd'] == 'chance').sum()} of the standard deviations that differ from the "
        f"print. The rule notices {rate['mean', WRONG]} of means that are wrong by {WRONG_MEAN}, "
        f"and {rate['sd', WRONG]} of standard deviations that are {WRONG_SD - 1:.0%} too large."
    )


def _law(run: Results) -> str:
    found = run["law"].query(f"database != {CURVES!r}")
    if found.empty:
        return _NOT_RUN
    true, flat = (found[found["truth"] == truth] for truth in ("true", "flat"))
    power = flat.groupby("database")["rate"].mean()
    curves = run["law"].query(f"database == {CURVES!r} and truth == 'flat'")["rate"].item()
    return (
        "In simulated databases that obey the law, with the real ones' sizes, eigenvalues and R², "
        f"it rejects {true['rate'].mean():.1%} of the time ({span(true['rate'], '.1%')} by "
        "database and kernel), where a test that ignored the noise would reject up to "
        f"{true['uncorrected'].max():.0%} of the time. If no component were favoured it would "
        f"notice {span(power, '.0%')} of the time, by database, but only {curves:.0%} of the time "
        "in the few sets of curves."
    )


def rules(run: Results) -> Iterator[Finding]:
    calibration = run["calibration"]
    first = calibration.dropna(subset="rate").groupby(["rule", "truth"])["rate"].first()
    rate, fetched = first.map(percent), ("pi_hat", RIGHT) in first
    yield _rule(
        "simulated-numbers",
        "chapter10",
        "When a simulated number agrees",
        f"A mean or standard deviation agrees if it is {_WITHIN} between two independent "
        "simulations, the author's and ours.",
        _simulated(run, rate),
    )
    yield _rule(
        "database-numbers",
        "chapter5",
        "When a number from real data agrees",
        f"A mean or share over data sets agrees if it is {_WITHIN} between two independent samples "
        "of data sets. The two probably overlap, which makes the rule lenient.",
        f"Between samples of our own data sets it objects to {rate['pi_hat', RIGHT]} of the means "
        f"and {rate['p_hat', RIGHT]} of the shares. It notices an error of {WRONG_SHARE} in "
        f"{rate['pi_hat', WRONG]} of the means and {rate['p_hat', WRONG]} of the shares."
        if fetched
        else _NOT_RUN,
    )
    yield _rule(
        "uninformative",
        "chapter5",
        "When agreement is uninformative",
        f"If one constant would agree with {GUESSABLE:.0%} of a kind of printed number, agreement "
        "on that kind is uninformative, and is left out of every count.",
        f"The best constant passes {rate['mean', GUESS]} of the simulated means and "
        f"{rate['sd', GUESS]} of their standard deviations."
        + (
            f" In the real data it passes {rate['pi_hat', GUESS]} of the means of the arctan law, "
            f"and {rate['p_hat', GUESS]} of the observed shares."
            if fetched
            else ""
        ),
    )
    yield _rule(
        "brownian-numbers",
        "hilbert",
        "When a number of the Brownian-motion study agrees",
        f"We repeat the whole study several times. A printed number agrees if it is {_WITHIN} "
        "between one study and the mean of ours.",
        "With one of our studies in place of the print, the rule objects "
        f"{rate['brownian', RIGHT]} of the time. If the print is wrong by {WRONG_SHARE / 2}, it "
        f"objects {rate['brownian', WRONG]} of the time.",
    )
    yield _rule(
        "law",
        "chapter5",
        "The test of the arctan law in real data",
        "The arctan law gives the chance that an earlier component has the stronger population "
        "correlation with the response. Noise pulls the order of sample correlations toward a coin "
        f"toss, so our {LEVEL:.0%} test compares each data set with what the law predicts at its "
        "own size and strength of signal. It treats data sets as independent.",
        _law(run),
        "table_calibration_law",
    )
    controls = calibration.query("rule == 'theorem'").iloc[-1]
    yield _rule(
        "theorems",
        "theorems",
        "When a theorem holds",
        "A check simulates data sets that meet a theorem's assumptions, and counts how often its "
        "event happens. An equality holds if the count is within Monte Carlo error of the formula, "
        "and an inequality if it is beyond that error above one half. The margin keeps the chance "
        f"of failing any true theorem below {FAMILY_ERROR:.0%}.",
        f"Of the settings in which an equality is proved, {rate['theorem', RIGHT]} fail. A formula "
        f"that is wrong by {WRONG_LAW} fails in {rate['theorem', WRONG]} of them, and "
        f"{round(controls['rate'] * controls['trials'])} of {controls['trials']} controls fail, "
        "each of which breaks an assumption on purpose.",
    )
    yield _rule(
        "claims",
        "chapter10",
        "When a claim in words is supported",
        "We paraphrase a claim, and split it into cases with a measure of our choice. It is "
        "supported if it holds in as many cases as it says, mostly supported if it says all and "
        "holds in more than half, and inconclusive if the evidence covers both it and its "
        f"opposite. Clearly means by more than {STANDARD_ERRORS} standard errors, and similar "
        f"means within {SMALL}.",
        "When our results are redrawn with their sampling errors, the count goes against a claim "
        f"that holds in {_pooled(calibration, 'claim_', RIGHT)} of the draws, and against one that "
        f"fails in {_pooled(calibration, 'claim_', WRONG)}. We call a claim not supported only if "
        f"{STEADY:.0%} of its redraws agree. That covers chance, and not our choice of measure.",
    )
