"""The theorem checks, one row each."""

from pathlib import Path

import pandas as pd

from reproduction.engine.job import Job
from reproduction.render.tables import write_table
from reproduction.render.tidy import read_tidy


def read_checks(path: Path) -> pd.DataFrame:
    return read_tidy(path, text=("result",))


def main(job: Job) -> None:
    events = read_checks(job.input("checks"))
    first = events.groupby("check").first()
    cells = pd.DataFrame(
        {
            "Result": first["result"],
            "Role": first["role"],
            "Design": first["design"],
            "Claim": first["claim"].str.replace("½", "1/2"),
            "Event": first["event"],
            "Law": first["law"].map("{:.3f}".format),
            "Frequency": first["frequency"].map("{:.3f}".format),
            "Corrected": [f"{row.corrected:.3f} ± {row.se:.3f}" for row in first.itertuples()],
            "Outcome": first["outcome"],
        }
    )
    caption = (
        f"The theorems by simulation, {events['repeats'].iloc[0]:,} data sets a row. Rows "
        "with the same design share them. Event 1 > 2 is that the first sample component is the "
        "more associated with Y. The corrected frequency, given with its standard error, is rid of "
        "the leading finite-sample bias by a half-sample jackknife. A row shows its first event, "
        f"and its outcome judges all of them at {events['z_limit'].iloc[0]:.1f} standard errors. "
        "Where only an inequality is claimed, the arctan law is shown for comparison."
    )
    write_table(job, "table_theorems", cells, caption)
