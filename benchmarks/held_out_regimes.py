"""Designs for each regime, written down before RefinedSVMIR could handle any of them.

None was used to develop it. Each draws X, y, rows that span the central subspace, and the columns
to condition on. The criterion was set at the same time: over the designs, the geometric mean of
its distance over that of the best of SVMIR, SIR, SAVE, DR and MAVE is at most 0.5.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from svmir.numeric.arrays import Floats


def _independent(rng: Generator, n: int, p: int) -> Floats:
    return rng.normal(size=(n, p))


def _common_factor(rng: Generator, n: int, p: int) -> Floats:
    return (rng.normal(size=(n, p)) + rng.normal(size=(n, 1))) / np.sqrt(2)


def _blocks(rng: Generator, n: int, p: int) -> Floats:
    return 0.8 * rng.normal(size=(n, p)) + 0.6 * rng.normal(size=(n, p // 5)).repeat(5, axis=1)


def _skewed(rng: Generator, n: int, p: int) -> Floats:
    return (rng.gamma(3, size=(n, p)) - 3) / np.sqrt(3)


def _coins(rng: Generator, n: int, p: int) -> Floats:
    return rng.choice([-1.0, 1.0], (n, p))


def _three_classes(rng: Generator, u: Floats, v: Floats) -> Floats:
    utilities = np.column_stack([2 * u, 2 * v**2 - 2, -2 * u]) + rng.gumbel(size=(len(u), 3))
    return np.array(["a", "b", "c"])[utilities.argmax(axis=1)]


def _noise(rng: Generator, u: Floats) -> Floats:
    return rng.normal(size=len(u))


@dataclass(frozen=True)
class Design:
    """y = link(rng, indices…). Each index has `active` columns of its own, or all if that is 0."""

    regime: str
    n: int
    p: int
    d: int
    active: int
    columns: Callable[[Generator, int, int], Floats]
    link: Callable[..., Floats]
    # The share of rows whose X is replaced, after y is drawn, by noise six times as wide.
    spoilt: float = 0.0
    # With groups, the link also gets each row's group, which becomes the last column of X.
    groups: int = 0

    def draw(self, rng: Generator) -> tuple[Floats, Floats, Floats]:
        X = self.columns(rng, self.n, self.p)
        basis = rng.normal(size=(self.d, self.p))
        if self.active:
            basis[:] = 0
            chosen = rng.choice(self.p, (self.d, self.active), replace=False)
            for row, columns in zip(basis, chosen, strict=True):
                row[columns] = rng.uniform(0.6, 1, self.active) * rng.choice([-1, 1], self.active)
        basis /= (X @ basis.T).std(axis=0)[:, None]
        group = [rng.integers(self.groups, size=self.n)] if self.groups else []
        y = self.link(rng, *(basis @ X.T), *group)
        count = round(self.spoilt * self.n)
        X[:count] = 6 * rng.normal(size=(count, self.p))
        return np.column_stack([X, *group]), y, np.pad(basis, [(0, 0), (0, len(group))])


def _fan(rng: Generator, u: Floats, v: Floats) -> Floats:
    return np.tanh(1.5 * u) + (0.1 + expit(2 * v)) * _noise(rng, u)


def _slope_and_bowl(rng: Generator, u: Floats, v: Floats) -> Floats:
    return 3 * u + v**2 + 0.5 * _noise(rng, u)


def _ring(rng: Generator, u: Floats, v: Floats) -> Floats:
    return rng.random(len(u)) < expit(3 * (u**2 + v**2 - 1.5))


def _three_responses(rng: Generator, u: Floats, v: Floats) -> Floats:
    signals = np.column_stack([np.sin(u), np.abs(v), u * v / 2])
    return signals + 0.4 * (rng.normal(size=signals.shape) + rng.normal(size=(len(u), 1)))


def _by_group(rng: Generator, u: Floats, v: Floats, group: Floats) -> Floats:
    return np.where(group == 0, u, np.cos(1.5 * v) - u) + group + 0.4 * _noise(rng, u)


DESIGNS = {
    "fan": Design("spread", 300, 8, 2, 0, _independent, _fan),
    "fan, spoilt rows": Design("spread", 300, 8, 2, 0, _independent, _fan, spoilt=0.05),
    "hourglass": Design(
        "spread", 300, 10, 1, 0, _common_factor, lambda r, u: (0.2 + np.abs(u)) * _noise(r, u)
    ),
    "long-tailed fan": Design(
        "spread",
        400,
        8,
        2,
        3,
        _skewed,
        lambda r, u, v: u + np.exp(v / 2) * r.standard_t(3, 400) / 2,
    ),
    "common factor": Design(
        "wide", 200, 500, 1, 5, _common_factor, lambda r, u: np.exp(u / 2) + 0.2 * _noise(r, u)
    ),
    "bowl, common factor": Design(
        "wide", 300, 500, 1, 3, _common_factor, lambda r, u: u**2 + 0.4 * _noise(r, u)
    ),
    "slope and bowl": Design("wide", 300, 500, 2, 3, _blocks, _slope_and_bowl),
    "slope and bowl, common factor": Design(
        "wide", 300, 500, 2, 3, _common_factor, _slope_and_bowl
    ),
    "slope and bowl, spoilt rows": Design("wide", 300, 500, 2, 3, _blocks, _slope_and_bowl, 0.05),
    "ring": Design("classes", 400, 10, 2, 0, _independent, _ring),
    "ring, spoilt rows": Design("classes", 400, 10, 2, 0, _independent, _ring, spoilt=0.05),
    "three classes": Design("classes", 400, 12, 2, 0, _skewed, _three_classes),
    "counts": Design(
        "classes", 400, 10, 2, 0, _independent, lambda r, u, v: r.poisson(np.exp(u - v**2 / 2))
    ),
    "three responses": Design("responses", 250, 10, 2, 0, _common_factor, _three_responses),
    "two groups": Design("groups", 300, 8, 2, 0, _independent, _by_group, groups=2),
    "coins": Design(
        "binary columns", 200, 12, 2, 2, _coins, lambda r, u, v: u * (1 + v) + 0.3 * _noise(r, u)
    ),
}
