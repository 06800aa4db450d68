"""Designs that each call for a specialist: spread, many columns, classes, responses and groups.

They follow the usual simulations of the literature from memory, so none is a paper's exact design.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from svmir.numeric.arrays import Floats

Vectors = Sequence[Sequence[float] | Floats]


def _normal(rng: Generator, n: int, p: int) -> Floats:
    return rng.standard_normal((n, p))


def _chained(rng: Generator, n: int, p: int) -> Floats:
    """Each column is correlated at 0.5 with its neighbours."""
    X = rng.standard_normal((n, p))
    for j in range(1, p):
        X[:, j] = (X[:, j - 1] + np.sqrt(3) * X[:, j]) / 2
    return X


@dataclass(frozen=True)
class Regime:
    """y = link(indices…, noise), where the noise has `noises` standard normal rows.

    With `groups`, each row's group shifts its X, is given to the link, and is X's last column.
    """

    title: str
    n: int
    p: int
    directions: Vectors | Callable[[Generator], Vectors]
    link: Callable[..., Floats]
    columns: Callable[[Generator, int, int], Floats] = _normal
    noises: int = 1
    groups: int = 0

    def draw(self, rng: Generator) -> tuple[Floats, Floats, Floats]:
        """X, y, and rows that span the central subspace."""
        X, noise = self.columns(rng, self.n, self.p), rng.standard_normal((self.noises, self.n))
        vectors = self.directions(rng) if callable(self.directions) else self.directions
        basis = np.array([np.pad(np.array(row, float), (0, self.p - len(row))) for row in vectors])
        if not self.groups:
            return X, self.link(*(basis @ X.T), *noise), basis
        group = rng.integers(self.groups, size=self.n)
        y = self.link(*(basis @ X.T), *noise, group)
        return np.column_stack([X + group[:, None] / 2, group]), y, np.pad(basis, [(0, 0), (0, 1)])


def _ratio(u: Floats, v: Floats) -> Floats:
    return u / (0.5 + (v + 1.5) ** 2)


def _noisy_ratio(u: Floats, v: Floats, e: Floats) -> Floats:
    return _ratio(u, v) + 0.2 * e


def _sign_of(title: str, signal: Callable[[Floats, Floats], Floats]) -> Regime:
    return Regime(title, 500, 10, _AXES[:2], lambda u, v, e: np.sign(signal(u, v) + 0.2 * e))


def _four_responses(title: str, first: Callable[[Floats], Floats]) -> Regime:
    def link(u: Floats, v: Floats, *e: Floats) -> Floats:
        return np.column_stack([first(u) + e[0], v + (np.sqrt(3) * e[1] - e[0]) / 2, *e[2:]])

    return Regime(title, 200, 10, [[1], [0, 2, 1]], link, noises=4)


def _square(title: str, n: int, p: int) -> Regime:
    direction = np.array([1, 1, 1, -1, -1]) / np.sqrt(5)
    return Regime(title, n, p, [direction], lambda u, e: u**2 + e / 2, _chained)


_AXES = [[1.0], [0.0, 1.0], [0.0, 0.0, 1.0]]
_THIRDS: Vectors = [[1 / 3, 2 / 3, 0, 0, 0, 0, 0, 0, 0, 2 / 3], [0, 0, 0.6, 0.8]]
_HALVES = [[0.5] * 4, [0.0] * 6 + [0.5, -0.5] * 2]

REGIMES = {
    "spread_x3sq": Regime(
        "Spread by a square", 400, 10, _AXES, lambda u, v, w, e: _ratio(u, v) + w**2 * e
    ),
    "spread_exp": Regime(
        "Spread beside a slope",
        200,
        10,
        _THIRDS,
        lambda u, v, e: 2 * u + 2 * np.exp(v) * e,
        lambda rng, n, p: rng.uniform(-1, 1, (n, p)) * np.sqrt(3),
    ),
    "spread_pure": Regime("Spread alone", 200, 10, _THIRDS[:1], lambda u, e: (u - 1) ** 2 * e / 2),
    "spread_signlog": Regime(
        "A sign times a logarithm",
        200,
        10,
        _HALVES,
        lambda u, v, e, f: np.sign(2 * u + e) * np.log(np.abs(2 * v + 4 + f)),
        noises=2,
    ),
    "lzl_cubic": Regime(
        "A cube of 20 columns",
        1000,
        4000,
        lambda rng: [rng.standard_normal(20)],
        lambda u, e: u**3 / 2 + e,
        _chained,
    ),
    "lzl_double": Regime(
        "A sign times a cube",
        1000,
        1000,
        [[1] * 4, [0] * 4 + [1] * 3],
        lambda u, v, e: np.sign(u) * np.abs(v / 4 + 2) ** 3 + e,
        _chained,
    ),
    "sparse_ratio": Regime(
        "A ratio of 5 columns", 200, 200, [[0.6] * 3, [0] * 5 + [0.7] * 2], _noisy_ratio, _chained
    ),
    "sparse_p30": Regime("A ratio of 2 columns", 300, 30, _AXES[:2], _noisy_ratio),
    "sparse_square": _square("A square of 5 columns", 200, 200),
    "sparse_square_big": _square("The same, larger", 400, 1000),
    "seas_m1": Regime(
        "Ten weak columns", 200, 1000, lambda rng: [rng.uniform(0.1, 0.4, 10)], np.add, _chained
    ),
    "seas_m3a": Regime(
        "A product of 6 columns",
        200,
        1000,
        lambda rng: list(rng.uniform(0.3, 0.6, (2, 6)) * [[1] * 6, [1] * 3 + [-1] * 3]),
        lambda u, v, e: u * np.exp(v + e / 2),
        _chained,
    ),
    "dense_p80": Regime(
        "All of 80 columns",
        600,
        80,
        list(np.eye(2).repeat(40, axis=1) / np.sqrt(40)),
        lambda u, v, e: u + u * v + e / 2,
    ),
    "biny_ratio": _sign_of("Two classes by a ratio", lambda u, v: _ratio(u, v - 0.5)),
    "biny_sinexp": _sign_of("Two classes by a sine", lambda u, v: np.sin(u) / np.exp(v)),
    "biny_product": _sign_of("Two classes by a product", lambda u, v: u * (u + v + 1)),
    "multi_linear": _four_responses("Four responses, straight", lambda u: u),
    "multi_square": _four_responses("Four responses, curved", lambda u: 1 + u**2),
    "grouped": Regime(
        "Three groups",
        300,
        10,
        _HALVES,
        lambda u, v, e, group: np.choose(group, [u, 1 - u, np.exp(0.7 * v)]) + 0.4 * e,
        groups=3,
    ),
    "binx_two": Regime(
        "Binary columns",
        200,
        10,
        _AXES[:2],
        lambda u, v, e: _noisy_ratio(u, v - 0.5, e),
        lambda rng, n, p: rng.integers(2, size=(n, p)).astype(float),
    ),
}
# The league plays one of each kind, for the sake of time. The benchmarks play them all.
IN_THE_LEAGUE = (
    "spread_exp",
    "sparse_ratio",
    "sparse_square",
    "biny_product",
    "multi_square",
    "grouped",
)
