"""Means with Monte Carlo standard errors, for each model and over Models 1–4."""

import pandas as pd

from reproduction.engine.job import Job
from reproduction.render.tidy import read_tidy, write_tidy

CHANCE = "Chance"
POOLED = "1 to 4"
# The design of the rows whose model is one of the regimes.
REGIME = "regime"


def summarise(distances: pd.DataFrame) -> pd.DataFrame:
    """A row for each design, method and model, and one for the mean over Models 1–4.

    A model's mean is over the samples that the method fitted. So that giving up does not pay,
    the mean over models counts any other sample at the distance of its random guess.
    """
    sample, cell = ["design", "model", "replicate"], ["design", "method", "model"]
    guesses = distances[distances["method"] == CHANCE].set_index(sample)["distance"]
    rows = distances.join(guesses.rename("guess"), on=sample)
    rows["counted"] = rows["distance"].fillna(rows["guess"])
    rows["refused"] = rows["outcome"] == "refused"
    by_model = rows.groupby(cell, sort=False).agg(
        mean=("distance", "mean"),
        se=("distance", "sem"),
        samples=("outcome", "size"),
        fitted=("distance", "count"),
        refused=("refused", "sum"),
        counted=("counted", "mean"),
        counted_se=("counted", "sem"),
    )
    # Nearly every method is at chance on Model 5, which would swamp their other differences.
    pooled = by_model.query("model != '5' and design != @REGIME").eval("variance = counted_se ** 2")
    groups = pooled.groupby(cell[:2], sort=False)
    overall = groups[["samples", "fitted", "refused"]].sum().assign(model=POOLED)
    overall["mean"] = groups["counted"].mean()
    overall["se"] = groups["variance"].sum(min_count=1) ** 0.5 / groups.size()
    by_model = by_model.drop(columns=["counted", "counted_se"])
    return pd.concat([by_model.reset_index(), overall.reset_index()], ignore_index=True)


def main(job: Job) -> None:
    distances, times = (
        pd.concat([read_tidy(path, text=("model",)) for path in job.inputs(name)])
        for name in ("batches", "batch_times")
    )
    write_tidy(summarise(distances.reset_index(drop=True)), job.output("summary"))
    # The median is deaf to each process's first fit, which loads compiled code.
    medians = times.groupby(["design", "method"], sort=False)["seconds"].median()
    write_tidy(medians.reset_index(), job.output("times"))
