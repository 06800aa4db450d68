"""The study's two printed numbers beside ours."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from reproduction.audit.rows import VARIANTS, AuditRow, tolerance, write_audit
from reproduction.engine.job import Job
from reproduction.hilbert.simulate import LOWEST, SHARE
from reproduction.render.tidy import read_tidy

PRINTED_REPEATS, PRINTED_POINTS, DECIMALS = 1000, 100, 2


def allowed_gap(row: Any) -> float:
    """For a row of summary.csv. Ours is a mean over studies, and the print has one study."""
    return tolerance(DECIMALS, row.se * math.sqrt(1 / row.studies + row.repeats / PRINTED_REPEATS))


def of_whole_matrix(share: float, points: int) -> float:
    """The share of all cells of the matrix that are not failing pairs."""
    return 1 - (1 - share) * math.comb(points, 2) / points**2


def audit_rows(summary: pd.DataFrame, published: pd.DataFrame) -> Iterator[AuditRow]:
    for row in summary.merge(published.rename(columns={"value": "printed"})).itertuples():
        cause, allowed = "unknown", allowed_gap(row)
        note = f"Ours is the mean of {row.studies} whole studies."
        if (row.repeats, row.points) != (PRINTED_REPEATS, PRINTED_POINTS):
            cause = "other_size"
        elif row.quantity == SHARE and (
            abs(of_whole_matrix(row.mean, row.points) - row.printed) <= allowed / 2
        ):
            cause = "whole_matrix"
        if row.quantity == LOWEST:
            note += " The paper gives a bound that no pair fell below, compared here as a minimum."
        for variant in VARIANTS:
            yield AuditRow(
                study="hilbert",
                table="hilbert",
                cell=row.quantity,
                row=row.quantity.capitalize(),
                column="Value",
                quantity="share",
                variant=variant,
                published=row.printed,
                decimals=DECIMALS,
                reproduced=row.mean,
                tolerance=allowed,
                cause=cause,
                note=note,
            )


def main(job: Job) -> None:
    frames = (read_tidy(job.input(name)) for name in ("summary", "published"))
    write_audit(audit_rows(*frames), job.output("audit"))
