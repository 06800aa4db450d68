"""Step: the table of Chapter 12's comparisons."""

from reproduction.chapter12.simulate import SHAPE, SIGMA, WIDE
from reproduction.engine.job import Job
from reproduction.render.tables import write_table
from reproduction.render.tidy import read_tidy


def main(job: Job) -> None:
    summary = read_tidy(job.input("summary"))
    text = [f"{row.mean:.2f} ({row.mean_se:.2f})" for row in summary.itertuples()]
    cells = summary.assign(text=text, Predictors=summary["design"].str.capitalize()).pivot_table(
        "text", "Predictors", "method", aggfunc="first", sort=False
    )
    caption = (
        "Chapter 12's advantages, tried against the rivals. A cell is the distance from the true "
        f"directions, averaged over Models 1 to 4 at σ = {SIGMA}, with its standard error over "
        f"{summary['replicates'].iloc[0]} samples of {SHAPE[0]} rows and {SHAPE[1]} predictors. "
        "Curved bends one predictor against another. Rare binary has two idle predictors with 3% "
        "ones, much as the E. coli data have, and the other binary predictors have 30% ones. Wide "
        f"has {WIDE[0]} rows and {WIDE[1]} normal predictors. Chance is a random guess."
    )
    write_table(job, "table_12_advantages", cells.reset_index(), caption)
