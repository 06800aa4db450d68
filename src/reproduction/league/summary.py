"""Means with Monte Carlo standard errors, for each model and over all five."""

import numpy as np
import pandas as pd

from reproduction.engine.job import Job
from reproduction.render.tidy import read_tidy, write_tidy

CHANCE = "Chance"
ALL_MODELS = "all"


def summarise(distances: pd.DataFrame) -> pd.DataFrame:
    """A row for each design, method and model, and one for the geometric mean over the models.

    A model's mean is over the samples that the method fitted. So that giving up does not pay,
    the geometric mean counts any other sample at the distance of its random guess.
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
    # The models' samples are independent, so the variances of the log means add.
    logs = by_model.assign(
        log=np.log(by_model["counted"]),
        variance=(by_model["counted_se"] / by_model["counted"]) ** 2,
    ).groupby(cell[:2], sort=False)
    overall = logs[["samples", "fitted", "refused"]].sum().assign(model=ALL_MODELS)
    overall["mean"] = np.exp(logs["log"].mean())
    overall["se"] = overall["mean"] * np.sqrt(logs["variance"].sum(min_count=1)) / logs.size()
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
