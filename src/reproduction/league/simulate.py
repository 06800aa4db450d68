"""Every method's distance (10.1) and time, on every design and model."""

import time
from itertools import product

import numpy as np
import pandas as pd

from reproduction.chapter10.models import MODELS
from reproduction.chapter10.simulate import batch_range
from reproduction.engine.job import Job
from reproduction.league.designs import DESIGNS
from reproduction.league.methods import METHODS, SLOW, SLOW_EVERY, outcome_of_fit, with_groups
from reproduction.league.regimes import IN_THE_LEAGUE, REGIMES
from reproduction.league.summary import CHANCE, REGIME
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.numeric.subspace import subspace_distance

_CELL = ["design", "model", "replicate", "method"]


def play(design: str, model: str, replicate: int, seed: int) -> pd.DataFrame:
    """A row for each method on one sample, which depends on the arguments alone."""
    rng = generator(seed, "league", design, model, replicate)
    if design == REGIME:
        (X, y, truth), groups = REGIMES[model].draw(rng), REGIMES[model].groups
    else:
        (X, y, truth), groups = DESIGNS[design].draw(MODELS[model], rng), 0
    rows = []
    for method, make in METHODS.items():
        if method in SLOW and replicate % SLOW_EVERY:
            continue
        estimator = with_groups(make(len(truth)), X, groups)
        started = time.process_time()
        outcome = outcome_of_fit(estimator, X, y)
        seconds = time.process_time() - started
        fitted = outcome == "fitted"
        distance = subspace_distance(estimator.components_, truth) if fitted else np.nan
        rows.append((method, outcome, distance, seconds))
    rows.append((CHANCE, "fitted", subspace_distance(rng.normal(size=truth.shape), truth), np.nan))
    frame = pd.DataFrame(rows, columns=["method", "outcome", "distance", "seconds"])
    return frame.assign(design=design, model=model, replicate=replicate).round({"distance": 6})


def main(job: Job) -> None:
    cells = product(
        batch_range(job), [*product(DESIGNS, "12345"), *product([REGIME], IN_THE_LEAGUE)]
    )
    seed = job.settings["seed"]
    rows = pd.concat(play(*cell, replicate, seed) for replicate, cell in cells)
    write_tidy(rows[[*_CELL, "outcome", "distance"]], job.output("distances"))
    timed = rows[(rows["outcome"] == "fitted") & (rows["design"] != REGIME)].dropna(
        subset="seconds"
    )
    write_tidy(timed[[*_CELL, "seconds"]], job.output("times"))
