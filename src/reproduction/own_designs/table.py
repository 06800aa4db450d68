"""A design's means and standard deviations, and their table."""

import pandas as pd

from reproduction.chapter10.summary import KEYS, summarise
from reproduction.chapter10.tables import distance_caption, mean_and_sd
from reproduction.engine.job import Job
from reproduction.render.tables import write_table
from reproduction.render.tidy import write_tidy


def row_settings(summary: pd.DataFrame) -> list[str]:
    """The settings that tell the table's rows apart."""
    return ["model", *(key for key in KEYS[2:] if summary[key].nunique() > 1)]


def design_caption(name: str, summary: pd.DataFrame) -> str:
    fixed = [key for key in KEYS[2:] if key not in row_settings(summary)]
    return f"Your design {name} ({', '.join(f'{key} {summary[key].iloc[0]}' for key in fixed)})."


def main(job: Job) -> None:
    name, summary = job.wildcards["name"], summarise(job.inputs("batches"))
    write_tidy(summary, job.output("summary"))
    cells = summary.assign(text=mean_and_sd(summary)).pivot_table(
        "text", row_settings(summary), "method", aggfunc="first", sort=False
    )
    caption = f"{design_caption(name, summary)} {distance_caption(summary['replicates'].iloc[0])}"
    write_table(job, f"table_design_{name}", cells.reset_index(), caption)
