"""Tables 10.1 to 10.11 in their printed layout, as run and as printed."""

import pandas as pd

from reproduction.chapter10.grid import LAYOUTS
from reproduction.chapter10.summary import read_summary
from reproduction.engine.job import Job
from reproduction.render.tables import write_table

_VARIANTS = {
    "as_run": ("", "As run: with Models 2 and 4 in the forms that give the printed tables."),
    "as_printed": ("_as_printed", "As printed: following the text to the letter."),
}


def mean_and_sd(summary: pd.DataFrame) -> pd.Series:
    return summary["mean"].map("{:.2f}".format) + " ± " + summary["sd"].map("{:.3f}".format)


def distance_caption(replicates: int) -> str:
    return (
        "Distance (10.1) between the estimated and the true subspace: mean ± standard deviation "
        f"over {replicates} samples."
    )


def main(job: Job) -> None:
    summary = read_summary(job.input("summary"))
    for table, layout in LAYOUTS.items():
        for variant, (suffix, reading) in _VARIANTS.items():
            rows = summary[(summary["table"] == table) & (summary["variant"] == variant)]
            cells = (
                rows.assign(text=mean_and_sd(rows))
                .pivot_table("text", ["model", "row"], "column", aggfunc="first", sort=False)
                .rename_axis(["Model", layout.rows.title.replace("sigma", "σ")])
                .reset_index()
            )
            distance = distance_caption(rows["replicates"].iloc[0])
            caption = f"Table {table}. {layout.subject}. {distance} {reading}"
            write_table(job, f"table_{table.replace('.', '_')}{suffix}", cells, caption)
