"""Table 11.1 with its audit, and a table of the measures."""

import math

import pandas as pd

from reproduction.audit.rows import VARIANTS, AuditRow, write_audit
from reproduction.chapter11.analyses import ANALYSES, METHODS, SITES
from reproduction.data.archive import read_tables
from reproduction.engine.job import Job
from reproduction.render.tables import NOT_RUN, write_table
from reproduction.render.tidy import read_tidy


def audit_rows(counts: dict[str, float], published: pd.DataFrame) -> list[AuditRow]:
    note = "The E. coli data could not be fetched." if math.isnan(sum(counts.values())) else ""
    return [
        AuditRow(
            study="chapter11",
            table="11.1",
            cell=SITES[site][0],
            row=SITES[site][0].capitalize(),
            column="Number of points",
            quantity="count",
            variant=variant,
            published=printed,
            decimals=0,
            reproduced=counts[site],
            tolerance=0,
            note=note,
        )
        for variant in VARIANTS
        for site, printed in published.itertuples(index=False)
    ]


def measure_cells(measures: pd.DataFrame) -> pd.DataFrame:
    keys = ["analysis", "method", "measure", "directions"]
    found = {tuple(row[key] for key in keys): row for row in measures.to_dict("records")}
    rows = []
    for name, analysis in ANALYSES.items():
        for method in METHODS:
            cells = {"Data": analysis.subject, "Method": method}
            for count in (1, 2, 3):
                fit = found.get((name, method, "held out", count))
                cells[f"Fit on {count}"] = (
                    "{value:.2f} ± {se:.2f}".format(**fit) if fit else NOT_RUN
                )
            for count in (1, 2, 3):
                leverage = found.get((name, method, "leverage", count))
                cells[f"Leverage {count}"] = f"{leverage['value']:.0%}" if leverage else ""
            rows.append(cells)
    return pd.DataFrame(rows)


def main(job: Job) -> None:
    ecoli = read_tables(job.input("data")).get("ecoli")
    counts = {site: math.nan if ecoli is None else (ecoli["site"] == site).sum() for site in SITES}
    write_audit(audit_rows(counts, read_tidy(job.input("published"))), job.output("audit"))
    cells = pd.DataFrame(
        [
            (name, NOT_RUN if ecoli is None else str(counts[site]), colour)
            for site, (name, colour) in SITES.items()
        ],
        columns=["Class", "Number of points", "Colour in graphs"],
    )
    write_table(job, "table_11_1", cells, "Table 11.1. The classes of the E. coli data.")
    caption = (
        "Chapter 11, measured. Fit is that of nearest neighbours on the first 1, 2 or 3 "
        "directions, with its standard error, on rows held out of both the directions and the "
        "neighbours: R² for the square root of performance, accuracy for the classes. Leverage is "
        "the share of a direction's sum of squares that falls on the odd rows, those with the "
        "rarer value of a binary attribute."
    )
    write_table(job, "table_11_measures", measure_cells(read_tidy(job.input("measures"))), caption)
