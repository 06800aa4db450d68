"""Step: the table of a database that the dissertation does not have, such as a user's own."""

import pandas as pd

from reproduction.chapter5.cells import HOW_TO_READ, PAIR_NAMES, estimate_cells, lookup, p_cell
from reproduction.chapter5.design import (
    AS_DESCRIBED,
    CELL,
    EVERY_RESPONSE,
    read_results,
)
from reproduction.chapter5.names import kernel_title
from reproduction.engine.job import Job
from reproduction.render.tables import write_table


def main(job: Job) -> None:
    database = job.wildcards["name"]
    write_database_table(job, f"database_{database}", database)


def write_database_table(job: Job, name: str, database: str) -> None:
    summary, equality = read_results(job.input("summary")), read_results(job.input("equality"))
    keys = ("scaling", "responses", *CELL)
    estimates, tests = lookup(summary, *keys), lookup(equality, *keys)
    rows = []
    for kernel in job.settings["chapter5.kernels"]:
        for pair in PAIR_NAMES:
            row = {"Kernel": kernel_title(kernel), "(i, j)": pair}
            for prefix, analysis in (("", AS_DESCRIBED), ("Every response: ", EVERY_RESPONSE)):
                key = (*analysis, database, kernel, pair)
                row |= estimate_cells(estimates.get(key), prefix)
                row[f"{prefix}p"] = p_cell(tests.get(key))
            rows.append(row)
    caption = (
        f"Π̂ and P̂ in the database {database}, with one response drawn for each data set, and "
        f"averaged over every choice of response. {HOW_TO_READ} p tests the arctan law, and "
        "allows for the noise that pulls P̂ toward one half in small data sets."
    )
    write_table(job, name, pd.DataFrame(rows), caption)
