"""What each study shows as a whole, and observations that are no fault of the papers."""

from collections.abc import Iterator

import pandas as pd

from reproduction.audit.results import Results
from reproduction.audit.rows import AGREES, DIFFERS, NOT_RUN, UNINFORMATIVE
from reproduction.chapter10.agreement import PRINTED_REPLICATES
from reproduction.chapter10.grid import LAYOUTS
from reproduction.claims.judging import ENOUGH, joined, span
from reproduction.findings.reading import note
from reproduction.findings.rows import BAD, GOOD, MAJOR, NEUTRAL, Finding, dissertation, stems
from reproduction.findings.theorems import ERRATA, ITEMS
from reproduction.theorems.checks import AS_PRINTED, THEOREM
from reproduction.theorems.simulate import FAILS, HOLDS, UNDECIDED

# A study reproduces if this share of its numbers agree.
NEARLY_ALL = 0.95
# The witness confirms our solver if no gap could change a printed digit.
_HALF_A_DIGIT = 0.005


def _count(verdicts: pd.Series) -> str:
    return f"{(verdicts == AGREES).sum()} of {verdicts.isin([AGREES, DIFFERS]).sum()}"


def simulations(run: Results) -> Finding:
    rows = run.audit[run.audit["study"] == "chapter10"]
    ours, letter = (rows[rows["variant"] == name] for name in ("as_run", "as_printed"))
    replicates = run["chapter10"]["replicates"].iloc[0]
    title, tone = "The simulation tables reproduce, once two printed formulas are corrected", GOOD
    if replicates < ENOUGH:
        title, tone = "This run has too few samples to judge the simulation tables", NEUTRAL
    elif (ours["verdict"] == AGREES).mean() < NEARLY_ALL:
        title, tone = "The simulation tables do not reproduce", BAD
    return note(
        "simulations",
        dissertation("Chapter 10"),
        title,
        f"Eleven tables give the mean and standard deviation, over {PRINTED_REPLICATES} samples, "
        "of how far each method's estimate lies from the true directions.",
        f"With Models 2 and 4 corrected, {_count(ours['verdict'])} means and "
        f"{_count(ours['verdict_sd'])} standard deviations agree with ours. With the models as "
        f"printed, {_count(letter['verdict'])} means do.",
        study="chapter10",
        items=stems(LAYOUTS),
        tone=tone,
        weight=MAJOR,
        see="erratum-model-2 erratum-model-4 rule-simulated-numbers note-witness note-model-5",
    )


def theorems(run: Results) -> Finding:
    checks = run["checks"][lambda frame: frame["role"].isin([THEOREM, AS_PRINTED])]
    outcomes = checks.groupby("result")["outcome"].agg(set)
    failed = outcomes.index[outcomes.map(lambda found: FAILS in found)]
    held = (outcomes == {HOLDS}).sum()
    counts = [f"{held} hold", f"{len(failed)} fail as printed"]
    if undecided := len(outcomes) - held - len(failed):
        counts.append(f"{undecided} are {UNDECIDED}")
    slips = failed.map(ERRATA)
    evidence = (
        f"Of {len(outcomes)} theorems and corollaries checked by simulation, {joined(counts)}."
    )
    if len(failed) and slips.notna().all():
        evidence += f" The failures come from {slips.nunique()} slips, each of which can be mended."
    title, tone = "Most of the theorems hold when they are simulated", GOOD
    if held <= len(outcomes) / 2:
        title, tone = f"Many of the theorems' checks are {UNDECIDED} or fail in this run", NEUTRAL
    return note(
        "theorems",
        "Both papers",
        title,
        "The papers prove that early principal components tend to correlate most with a response, "
        "and that SVMIR is unbiased.",
        f"{evidence} A check tries one or two settings, and is no proof.",
        study="theorems",
        items=ITEMS,
        tone=tone,
        weight=MAJOR,
        see="erratum-theorem-1-8-1 erratum-theorem-3-3-1 erratum-second-theorem-6 rule-theorems",
    )


def databases(run: Results) -> Finding:
    rows = run.as_run[run.as_run["study"] == "chapter5"]
    law, seen = (rows.loc[rows["quantity"] == name, "verdict"] for name in ("pi_hat", "p_hat"))
    evidence = "The databases were not available."
    if (law != NOT_RUN).any():
        evidence = (
            f"Of the means of the law, {_count(law)} agree with ours. Of the observed shares, "
            f"{(seen == UNINFORMATIVE).sum()} are uninformative, because a constant guess would "
            f"pass them too, and {(seen == DIFFERS).sum()} differ."
        )
    return note(
        "databases",
        dissertation("Tables 5.1 to 5.5"),
        "How far the tables of real data reproduce",
        "Five tables set the mean of the arctan law beside the share of data sets in which the "
        "earlier of two kernel principal components correlates more with the response.",
        evidence,
        study="chapter5",
        items=stems(rows["table"]),
        see="note-data-sets erratum-square-root erratum-copied-column rule-uninformative",
    )


def model_5(run: Results) -> Finding:
    ours = run["chapter10"].query("variant == 'as_run' and table == '10.1' and model == '5'")
    rows = run.as_run[run.as_run["study"] == "chapter10"]
    fifth = rows["row"].str.startswith("Model 5")
    return note(
        "model-5",
        dissertation("section 10.1"),
        "No method estimates Model 5",
        "Model 5 oscillates quickly along one predictor. The dissertation tabulates it without "
        "comment.",
        f"Whatever the method and noise, its mean distances in Table 10.1 run from "
        f"{span(rows.loc[fifth & (rows['table'] == '10.1'), 'published'])} in print and from "
        f"{span(ours['mean'])} here, and a random direction would do as well. So the model counts "
        f"neither for nor against any claim. Its {fifth.sum()} cells show only that both runs are "
        f"at chance; of the other means, {_count(rows.loc[~fifth, 'verdict'])} agree.",
        study="chapter10",
        items="table_10_1",
    )


def two_slices(run: Results) -> Finding:
    printed = run.as_run.set_index("cell")["published"]
    ranges = [
        f"{span(rows['mean'])} on Model {model}, where the print has {printed[cell]:.2f}"
        for (model, cell), rows in run["routines"].groupby(["model", "cell"])
    ]
    return note(
        "two-slices",
        dissertation("Table 10.11"),
        "With two slices the result depends on the eigenvalue routine",
        "Table 10.11 tries two slices on models that have two directions.",
        "Two slices give one hyperplane, so the second direction is an arbitrary null vector. "
        f"Without outliers, {run['routines']['routine'].nunique()} routines of LAPACK give mean "
        f"distances of {'; '.join(ranges)}. We draw the direction at random, so these cells are "
        "not expected to agree, and a routine need not match the author's.",
        study="chapter10",
        items="table_10_11",
    )


def witness(run: Results) -> Finding:
    rows = run["witness"]
    gap, machines = rows["gap"].max(), (rows["method"] == "SVMIR").sum()
    confirms = gap < _HALF_A_DIGIT
    return note(
        "witness",
        dissertation("Chapter 10"),
        f"An independent program {'confirms' if confirms else 'disputes'} our simulation",
        "A short program on libsvm and NumPy, which shares no code with our methods, recomputes a "
        "random sample of our simulations from their seeds.",
        f"Over {len(rows)} samples, {machines} of them of SVMIR, its distance differs from ours by "
        f"at most {gap:.5f}. It leaves out the robust covariance, and samples in which SVMIR "
        "determines too few directions.",
        study="chapter10",
        items="table_witness",
        tone=GOOD if confirms else BAD,
        ours=gap,
        tolerance=_HALF_A_DIGIT,
    )


def notes(run: Results) -> Iterator[Finding]:
    return (each(run) for each in (simulations, theorems, databases, witness, model_5, two_slices))
