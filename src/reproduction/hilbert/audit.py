"""The study's two printed numbers beside ours."""

import math

import pandas as pd

from reproduction.audit.rows import VARIANTS, AuditRow, write_audit
from reproduction.engine.job import Job
from reproduction.hilbert.simulate import LOWEST, SHARE
from reproduction.render.tidy import read_tidy

PRINTED_REPEATS = 1000


def audit_rows(
    summary: pd.DataFrame, pairs: pd.DataFrame, published: pd.DataFrame
) -> list[AuditRow]:
    """The rule is Chapter 10's, with standard errors from a bootstrap over the repeats."""
    failing, cells = int((pairs["frequency"] <= 0.5).sum()), int(pairs["j"].max()) ** 2
    notes = {
        SHARE: (
            f"{failing} of the {len(pairs):,} pairs are not above one half. Counted against all "
            f"{cells:,} cells of the matrix they would leave {1 - failing / cells:.1%}, which may "
            "be what was printed."
        ),
        LOWEST: "Printed as a bound that no pair fell below, and compared here as the minimum.",
    }
    if summary["repeats"].iloc[0] != PRINTED_REPEATS:
        other = f"This number depends on the repeats, of which the paper has {PRINTED_REPEATS:,}."
        notes = dict.fromkeys(notes, other)
    return [
        AuditRow(
            "hilbert",
            row.quantity,
            variant,
            row.printed,
            row.value,
            0.005 + 3 * row.se * math.sqrt(1 + row.repeats / PRINTED_REPEATS),
            notes[row.quantity],
        )
        for variant in VARIANTS
        for row in summary.merge(published.rename(columns={"value": "printed"})).itertuples()
    ]


def main(job: Job) -> None:
    frames = (read_tidy(job.input(name)) for name in ("summary", "pairs", "published"))
    write_audit(audit_rows(*frames), job.output("audit"))
