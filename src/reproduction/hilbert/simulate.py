"""How often each pair of components meets inequality (4), when X and g are Brownian motions."""

import numpy as np
import pandas as pd

from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.numeric.arrays import Floats, Mask

RESAMPLES = 200
SHARE, LOWEST = "share of pairs above one half", "lowest pair"


def one_repeat(seed: int, repeat: int, paths: int, points: int) -> Floats:
    """The eigenvalues of X, and the variances of g along its eigenvectors.

    The points are 1/m, …, 1. Including 0, where every path is zero, would leave the last
    eigenvalue and its ratios to rounding noise.
    """
    steps = generator(seed, "hilbert", repeat).standard_normal((2, paths, points))
    X, g = steps.cumsum(axis=2) / np.sqrt(points)
    ascending, vectors = np.linalg.eigh(np.cov(X.T))
    return np.array([ascending, (g @ vectors).var(axis=0, ddof=1)])[:, ::-1]


def quick_repeat(seed: int, repeat: int, paths: int, points: int) -> Floats:
    """The same in law, up to scale, without the paths: Bartlett's factors of their covariances."""
    rng = generator(seed, "hilbert covariances", repeat)
    factors = np.zeros((2, points, points))
    below, diagonal = np.tri(points, k=-1, dtype=bool), np.arange(points)
    factors[:, below] = rng.standard_normal((2, below.sum()))
    factors[:, diagonal, diagonal] = np.sqrt(rng.chisquare(paths - 1 - diagonal, (2, points)))
    X, g = factors.cumsum(axis=1)
    ascending, vectors = np.linalg.eigh(X @ X.T)
    return np.array([ascending, ((g.T @ vectors) ** 2).sum(axis=0)])[:, ::-1]


def earlier_exceeds(values: Floats) -> Mask:
    """For each pair i < j along the last axis."""
    i, j = np.triu_indices(values.shape[-1], 1)
    return values[..., i] > values[..., j]


def printed_numbers(frequencies: Floats) -> dict[str, Floats]:
    """The paper's two summaries of the pairs, which lie along the last axis."""
    return {SHARE: (frequencies > 0.5).mean(axis=-1), LOWEST: frequencies.min(axis=-1)}


def main(job: Job) -> None:
    seed, size = job.settings["seed"], job.settings["hilbert"]
    repeats, studies, points = size["repeats"], size["studies"], size["points"]
    if size["paths"] <= points:
        raise ValueError("hilbert.paths must exceed hilbert.points, or some eigenvalues are zero.")
    # The first study is the paper's, path by path. The others show how far a whole study varies.
    drawn = [
        (one_repeat if repeat < repeats else quick_repeat)(seed, repeat, size["paths"], points)
        for repeat in range(studies * repeats)
    ]
    eigenvalues, variances = np.reshape(drawn, (studies, repeats, 2, -1)).transpose(2, 0, 1, 3)
    # A bootstrap within one study understates that spread, so studies are drawn from all of them.
    counts = generator(seed, "hilbert bootstrap").multinomial(
        repeats, np.full(len(drawn), 1 / len(drawn)), size=RESAMPLES
    )
    frequencies, resampled = [], np.zeros((RESAMPLES, points * (points - 1) // 2))
    for ratios, weights in zip(eigenvalues / variances, np.hsplit(counts, studies), strict=True):
        holds = earlier_exceeds(ratios)
        frequencies.append(holds.mean(axis=0))
        resampled += np.matmul(weights, holds, dtype=np.float32)

    i, j = np.triu_indices(points, 1)
    corrected = earlier_exceeds(eigenvalues[0] * variances[0]).mean(axis=0)
    pairs = {"i": i + 1, "j": j + 1, "frequency": frequencies[0], "corrected_frequency": corrected}
    write_tidy(pd.DataFrame(pairs), job.output("pairs"))
    whole, spread = printed_numbers(np.array(frequencies)), printed_numbers(resampled / repeats)
    write_tidy(pd.DataFrame(spread), job.output("resampled"))
    summary = pd.DataFrame(
        {"quantity": name, "value": values[0], "se": spread[name].std(ddof=1), "repeats": repeats}
        | {"studies": studies, "mean": values.mean(), "points": points}
        for name, values in whole.items()
    )
    write_tidy(summary, job.output("summary"))
