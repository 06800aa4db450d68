"""How often each pair of components meets inequality (4), when X and g are Brownian motions."""

import numpy as np
import pandas as pd

from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.numeric.arrays import Floats, Mask

RESAMPLES = 200
SHARE, LOWEST = "share of pairs above one half", "lowest pair"


def one_repeat(seed: int, repeat: int, paths: int, points: int) -> tuple[Mask, Mask]:
    """For each pair i < j: inequality (4) as printed, and λ_i var(g_i) > λ_j var(g_j).

    The points are 1/m, …, 1. Including 0, where every path is zero, would leave the last
    eigenvalue and its ratios to rounding noise.
    """
    steps = generator(seed, "hilbert", repeat).standard_normal((2, paths, points))
    X, g = steps.cumsum(axis=2) / np.sqrt(points)
    ascending, vectors = np.linalg.eigh(np.cov(X.T))
    eigenvalues, variances = ascending[::-1], (g @ vectors).var(axis=0, ddof=1)[::-1]
    i, j = np.triu_indices(points, 1)
    ratio = eigenvalues[i] / eigenvalues[j]
    return ratio > variances[i] / variances[j], ratio > variances[j] / variances[i]


def printed_numbers(frequencies: Floats) -> dict[str, Floats]:
    """The paper's two summaries of the pairs, which lie along the last axis."""
    return {SHARE: (frequencies > 0.5).mean(axis=-1), LOWEST: frequencies.min(axis=-1)}


def main(job: Job) -> None:
    seed, size = job.settings["seed"], job.settings["hilbert"]
    repeats, points = size["repeats"], size["points"]
    if size["paths"] <= points:
        raise ValueError("hilbert.paths must exceed hilbert.points, or some eigenvalues are zero.")
    i, j = np.triu_indices(points, 1)
    counts = generator(seed, "hilbert bootstrap").multinomial(
        repeats, np.full(repeats, 1 / repeats), size=RESAMPLES
    )
    totals, resampled = np.zeros((2, len(i))), np.zeros((RESAMPLES, len(i)))
    for first in range(0, repeats, 100):
        block = range(first, min(first + 100, repeats))
        holds = np.array([one_repeat(seed, r, size["paths"], points) for r in block], dtype=float)
        totals += holds.sum(axis=0)
        resampled += counts[:, block] @ holds[:, 0]
    printed, corrected = totals / repeats
    pairs = {"i": i + 1, "j": j + 1, "frequency": printed, "corrected_frequency": corrected}
    write_tidy(pd.DataFrame(pairs), job.output("pairs"))
    spread = printed_numbers(resampled / repeats)
    summary = pd.DataFrame(
        {"quantity": name, "value": value, "se": spread[name].std(ddof=1), "repeats": repeats}
        for name, value in printed_numbers(printed).items()
    )
    write_tidy(summary, job.output("summary"))
