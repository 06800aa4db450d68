"""The study's table: a row for each method."""

import pandas as pd

from reproduction.engine.job import Job
from reproduction.render.tables import NOT_RUN, write_table
from reproduction.render.tidy import read_tidy

CAPTION = (
    "Nonlinear reduction (section 9.4). Left: absolute rank correlation, on new rows, of each "
    "method's first predictor with the true one; mean (standard error) over {replicates} samples "
    "of 300 rows and 5 normal columns, with y the predictor plus noise of standard deviation 0.2. "
    "A sample in which a method determines no direction counts as 0. Right: error on the vowel "
    "data of linear discriminant analysis on the first d predictors, test (training). Both are "
    "fitted to the training speakers alone, with default settings except as named and with equal "
    "costs for all rows."
)


def main(job: Job) -> None:
    agreements, errors = read_tidy(job.input("agreements")), read_tidy(job.input("vowel_errors"))
    cells = pd.DataFrame(index=pd.Index(agreements["method"].unique(), name="Method"))
    for predictor, rows in agreements.fillna(0).groupby("predictor", sort=False):
        by_method = rows.groupby("method")["agreement"]
        cells[predictor] = _pairs(by_method.mean(), by_method.sem())
    for dimension, rows in errors.groupby("dimension"):
        parts = rows.pivot(index="method", columns="part", values="error")
        cells[f"Vowels, d = {dimension}"] = _pairs(parts["test"], parts["train"])
    if errors.empty:
        cells["Vowels"] = NOT_RUN
    caption = CAPTION.format(replicates=agreements["replicate"].nunique())
    write_table(job, "table_nonlinear", cells.reset_index(), caption)


def _pairs(first: pd.Series, second: pd.Series) -> pd.Series:
    return first.map("{:.3f}".format) + second.map(" ({:.3f})".format)
