"""The data on which methods are timed, and two ways to compare their answers."""

from collections.abc import Callable

import numpy as np

from reproduction.chapter10.models import MODELS
from svmir import subspace_distance
from svmir.numeric.arrays import Floats


def sample(n: int, p: int, tails: float = np.inf, seed: int = 0) -> tuple[Floats, Floats]:
    """Model 2. Finite `tails` are the degrees of freedom of correlated t predictors."""
    rng = np.random.default_rng([seed, n, p])
    X = rng.standard_normal((n, p))
    if np.isfinite(tails):
        X += 0.7 * rng.standard_normal((n, 1))
        X /= np.sqrt(rng.chisquare(tails, (n, 1)) / tails)
    return X, MODELS["2"].signal(X) + 0.5 * rng.standard_normal(n)


def sparse_sample(n: int, p: int) -> tuple[tuple[Floats, Floats], Floats]:
    """Two indices of three columns each, among neighbours correlated at 0.5; and those indices."""
    rng = np.random.default_rng([n, p])
    X, truth = rng.standard_normal((n, p)), np.zeros((2, p))
    for j in range(1, p):
        X[:, j] = 0.5 * X[:, j - 1] + np.sqrt(0.75) * X[:, j]
    truth[0, :3] = truth[1, 6:9] = 0.5
    u, v = truth @ X.T
    return (X, u * np.exp(v / 2) + 0.3 * rng.standard_normal(n)), truth


def apart(ours: Floats, theirs: Floats) -> str:
    return f"subspaces {subspace_distance(ours, theirs):.1g} apart"


def errors_from(truth: Floats) -> Callable[[Floats, Floats], str]:
    def error(rows: Floats) -> str:
        rows = rows[rows.any(axis=1)]
        return f"{subspace_distance(rows, truth):.2f}" if len(rows) else "no direction"

    return lambda ours, theirs: f"errors {error(ours)} and {error(theirs)}"
