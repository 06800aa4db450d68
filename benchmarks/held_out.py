"""Regressions that were written down before RefinedSVMIR was developed, and not used to develop it.

The criteria were set at the same time. Each is a geometric mean, over cases, of a ratio of mean
distances:

- to the best of SVMIR, SIR, SAVE and DR in each case: at most 0.5;
- to MAVE, over the cases without contamination: at most 1.1;
- to MAVE, over the contaminated cases: at most 0.5.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from svmir.numeric.arrays import Floats

# Each link with the number of indices that it takes.
LINKS: dict[str, tuple[int, Callable[..., Floats]]] = {
    "growth": (1, lambda u: np.exp(0.8 * u)),
    "kink": (1, lambda u: np.abs(u - 0.3)),
    "step": (1, lambda u: np.where(u > 0.4, 1.0, -1.0)),
    "chirp": (1, lambda u: np.sin(2 * u + u**2 / 2)),
    "bump": (2, lambda u, v: 3 * np.exp(-(u**2 + v**2) / 2)),
    "larger": (2, np.maximum),
    "gate": (2, lambda u, v: u * np.tanh(2 * v)),
    "additive": (2, lambda u, v: np.log1p(2 * u**2) + np.arctan(2 * v)),
    "three": (3, lambda u, v, w: np.tanh(u) + np.hypot(1, 2 * v) + np.cos(1.5 * w)),
}

# Each takes the first index, on which the spread may depend.
ERRORS: dict[str, Callable[[Generator, Floats], Floats]] = {
    "normal": lambda rng, u: rng.normal(size=len(u)),
    "uniform": lambda rng, u: rng.uniform(-np.sqrt(3), np.sqrt(3), len(u)),
    "gumbel": lambda rng, u: (rng.gumbel(size=len(u)) - np.euler_gamma) * np.sqrt(6) / np.pi,
    "fanning": lambda rng, u: rng.normal(size=len(u)) * (0.3 + 1.4 / (1 + np.exp(-2 * u))),
    "cauchy": lambda rng, u: rng.standard_cauchy(len(u)) / 2,
    "shifted": lambda rng, u: rng.normal(size=len(u)) + 25 * (rng.random(len(u)) < 0.08),
}


def _curved(rng: Generator, n: int, p: int) -> Floats:
    X = rng.normal(size=(n, p))
    X[:, 1::2] = (X[:, 1::2] + (X[:, : p - 1 : 2] ** 2 - 1) / np.sqrt(2)) / np.sqrt(2)
    return X


# Columns have mean 0 and variance 1.
DESIGNS: dict[str, Callable[[Generator, int, int], Floats]] = {
    "correlated": lambda rng, n, p: (rng.normal(size=(n, p)) + rng.normal(size=(n, 1))) / 2**0.5,
    "cube": lambda rng, n, p: rng.uniform(-np.sqrt(3), np.sqrt(3), (n, p)),
    "laplace": lambda rng, n, p: rng.laplace(scale=np.sqrt(0.5), size=(n, p)),
    "two groups": lambda rng, n, p: 0.8 * rng.normal(size=(n, p)) + rng.choice([-0.6, 0.6], (n, 1)),
    "counts": lambda rng, n, p: (rng.poisson(3, (n, p)) - 3) / np.sqrt(3),
    "curved": _curved,
}


@dataclass(frozen=True)
class Case:
    """y = link(indices) + 0.3 × error, along random directions with uncorrelated indices.

    `misrecorded` rows of X are spoilt after y is computed: a tenth are "scattered" with standard
    deviation 6, or a tenth form a "cluster" 12 units away.
    """

    link: str
    error: str
    design: str
    n: int = 200
    p: int = 10
    misrecorded: str = ""

    @property
    def contaminated(self) -> bool:
        return bool(self.misrecorded) or self.error in ("cauchy", "shifted")

    def draw(self, rng: Generator) -> tuple[Floats, Floats, Floats]:
        """X, y, and rows that span the central subspace."""
        d, link = LINKS[self.link]
        X = DESIGNS[self.design](rng, self.n, self.p)
        basis = rng.normal(size=(d, self.p))
        spread = np.linalg.cholesky(np.atleast_2d(np.cov(basis @ X.T)))
        basis = np.linalg.solve(spread, basis)
        indices = basis @ X.T
        y = link(*indices) + 0.3 * ERRORS[self.error](rng, indices[0])
        spoilt = rng.normal(size=(self.n // 10, self.p))
        if self.misrecorded == "scattered":
            X[: len(spoilt)] = 6 * spoilt
        elif self.misrecorded == "cluster":
            X[: len(spoilt)] = spoilt / 2 + 12 * spoilt[0] / np.linalg.norm(spoilt[0])
        return X, y, basis


CASES = (
    Case("growth", "normal", "cube"),
    Case("growth", "fanning", "curved"),
    Case("growth", "cauchy", "two groups"),
    Case("kink", "gumbel", "correlated"),
    Case("kink", "uniform", "counts", n=100, p=6),
    Case("kink", "normal", "laplace", misrecorded="cluster"),
    Case("step", "normal", "two groups"),
    Case("step", "uniform", "laplace"),
    Case("step", "shifted", "cube"),
    Case("chirp", "normal", "correlated"),
    Case("chirp", "gumbel", "cube", n=400, p=15),
    Case("chirp", "normal", "counts", misrecorded="scattered"),
    Case("bump", "uniform", "curved"),
    Case("bump", "fanning", "laplace"),
    Case("bump", "cauchy", "correlated"),
    Case("larger", "normal", "counts"),
    Case("larger", "gumbel", "two groups", n=400, p=15),
    Case("larger", "normal", "cube", misrecorded="scattered"),
    Case("gate", "fanning", "correlated"),
    Case("gate", "normal", "cube", n=100, p=6),
    Case("gate", "shifted", "laplace"),
    Case("additive", "gumbel", "curved"),
    Case("additive", "uniform", "two groups"),
    Case("additive", "normal", "correlated", misrecorded="cluster"),
    Case("three", "normal", "laplace", n=400),
    Case("three", "fanning", "counts", n=400),
    Case("three", "cauchy", "cube", n=400),
)
