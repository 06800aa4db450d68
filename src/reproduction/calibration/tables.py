"""Step: the tables of the calibration and of the witness."""

import math

import pandas as pd

from reproduction.calibration.law import CURVES
from reproduction.calibration.rows import GUESS, RIGHT, WRONG, percent
from reproduction.chapter5.mean_test import LEVEL
from reproduction.chapter5.names import DATABASES, kernel_title
from reproduction.engine.job import Job
from reproduction.render.tables import NOT_RUN, write_table
from reproduction.render.tidy import read_tidy

_RATES = {RIGHT: "False alarms", WRONG: "Errors found", GUESS: "Guesses passed"}


def main(job: Job) -> None:
    rows = read_tidy(job.input("calibration"))
    cells = rows[["title", "situation"]].set_axis(["Rule", "Situation"], axis=1)
    cells["Counted"], cells["Cases"] = rows["truth"].map(_RATES), rows["trials"].map("{:,}".format)
    cells["Rate"] = [NOT_RUN if math.isnan(rate) else percent(rate) for rate in rows["rate"]]
    caption = (
        "How each verdict rule behaves: how often it objects when the paper is right, how often it "
        "notices when the paper is wrong, and how often it would pass a constant guess."
    )
    write_table(job, "table_calibration", cells, caption)

    law = read_tidy(job.input("law")).query(f"truth == 'true' and database != {CURVES!r}")
    text = [f"{row.rate:.1%} ({row.uncorrected:.0%})" for row in law.itertuples()]
    named = {"Database": law["database"].map(DATABASES), "kernel": law["kernel"].map(kernel_title)}
    cells = pd.DataFrame(named | {"text": text}).pivot_table(
        "text", "Database", "kernel", aggfunc="first", sort=False
    )
    trials = job.settings["calibration.trials"]
    caption = (
        f"How often a {LEVEL:.0%} test rejects the arctan law when it is true, by kernel, in "
        f"{trials:,} simulated databases whose data sets have the real ones' rows, eigenvalues and "
        f"R². A rate of {LEVEL:.0%} has a standard error of "
        f"{math.sqrt(LEVEL * (1 - LEVEL) / trials):.1%}. In brackets is the rate of a test that "
        "ignores the noise in sample correlations."
    )
    write_table(job, "table_calibration_law", cells.reset_index(), caption)

    gaps = read_tidy(job.input("witness")).groupby("method", sort=False)["gap"]
    cells = pd.DataFrame(
        {"Samples": gaps.size()}
        | {"Median gap": gaps.median().map("{:.0e}".format)}
        | {"Largest gap": gaps.max().map("{:.0e}".format)}
    )
    caption = (
        "The witness: samples of Chapter 10 recomputed from their seeds with libsvm and NumPy "
        "alone. A gap is the difference between its distance and ours."
    )
    write_table(job, "table_witness", cells.rename_axis("Method").reset_index(), caption)
