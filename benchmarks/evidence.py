"""The size and power of `evaluate`'s p-value and of `predictor_tests`, by simulation.

    python -m benchmarks.evidence [--samples 200]

It writes docs/measured/no_relation.md and docs/measured/predictor_tests.md.
"""

import argparse
import zlib
from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.special import expit
from threadpoolctl import threadpool_limits

from benchmarks.tables import write_table
from svmir import SIR, RefinedSVMIR, evaluate, predictor_tests
from svmir.inference import baselines
from svmir.numeric.arrays import Floats

Random = np.random.Generator
Design = Callable[[Random], tuple[Any, Any]]
LEVEL = 0.05
_RATES = "Percent of tests that reject at the 5% level, ± one standard error"
_COMMAND = "Measured by `python -m benchmarks.evidence --samples {}`."


def correlated(rng: Random, n: int = 200, p: int = 8, rho: float = 0.5) -> Floats:
    """Normal columns, of which neighbours correlate by `rho`."""
    X = rng.normal(size=(n, p))
    for j in range(1, p):
        X[:, j] = rho * X[:, j - 1] + np.sqrt(1 - rho**2) * X[:, j]
    return X


def skewed(rng: Random) -> Floats:
    return np.exp(0.8 * correlated(rng))


def heavy_tailed(rng: Random) -> Floats:
    return correlated(rng) / np.sqrt(rng.chisquare(4, (200, 1)) / 4)


def curved(rng: Random) -> Floats:
    """Three idle columns are noisy functions of the two that will matter."""
    X = correlated(rng, rho=0)
    a, b = X[:, 0], X[:, 1]
    X[:, 2:5] = np.column_stack([a**2, a * b, 2 * np.sin(2 * b)]) + 0.5 * X[:, 2:5]
    return X


def common_factor(rng: Random) -> Floats:
    return (rng.normal(size=(100, 300)) + rng.normal(size=(100, 1))) / np.sqrt(2)


def design(predictors: Callable[[Random], Floats], link: Callable[..., Any]) -> Design:
    """`link` takes the first two columns and standard normal noise."""

    def draw(rng: Random) -> tuple[Any, Any]:
        X = predictors(rng)
        return X, link(X[:, 0], X[:, 1], rng.normal(size=len(X)))

    return draw


def labels(rng: Random) -> tuple[Any, Any]:
    """Labels, some of them rare, and a class of one row in ten."""
    X = pd.DataFrame(correlated(rng, 400, 6)).add_prefix("x")
    for name in ("x1", "x2", "x3"):
        X[name] = pd.cut(X[name], [-9, -1.8, -0.5, 0.5, 1.8, 9], labels=list("abcde"))
    odds = X["x0"] + 1.5 * X["x1"].isin(["d", "e"]) - 3.3
    return X, rng.random(400) < expit(odds)


def many_labels(rng: Random) -> tuple[Any, Any]:
    """Thirty labels of unequal frequency in each of four columns, and skewed, unequal noise."""
    codes = (30 * rng.random((200, 4)) ** 1.5).astype(int)
    x = rng.normal(size=200)
    X = pd.DataFrame(codes).add_prefix("label ").astype("category")
    X.insert(0, "x", x)
    return X, x + rng.normal(size=30)[codes[:, 0]] + np.exp(x / 3) * rng.exponential(size=200)


UNRELATED: dict[str, Design] = {
    "Normal, 60 × 5": design(lambda r: correlated(r, 60, 5), lambda a, b, e: e),
    "Skewed X and y, 200 × 8": design(skewed, lambda a, b, e: np.exp(1.5 * e)),
    "A class of 5%, 200 × 8": design(heavy_tailed, lambda a, b, e: e > 1.645),
    "Three classes, 100 × 300": design(common_factor, lambda a, b, e: np.digitize(e, [-0.4, 0.4])),
}
RELATED: dict[str, Design] = {
    "Linear, R² = 0.08, 200 × 8": design(correlated, lambda a, b, e: 0.3 * a + e),
    "x₁², R² = 0.11": design(correlated, lambda a, b, e: 0.25 * a**2 + e),
    "x₁x₂, R² = 0.24": design(correlated, lambda a, b, e: 0.5 * a * b + e),
    "Spread, exp(0.3x₁)ε": design(correlated, lambda a, b, e: np.exp(0.3 * a) * e),
}
# The first two columns matter, but for the noise.
BY_PREDICTOR: dict[str, Design] = {
    "Noise, skewed X and y": design(skewed, lambda a, b, e: np.exp(e)),
    "Weak linear": design(correlated, lambda a, b, e: 0.25 * (a + b) + e),
    "Correlation 0.9": design(lambda r: correlated(r, rho=0.9), lambda a, b, e: 0.6 * (a + b) + e),
    "Skewed X, log link": design(skewed, lambda a, b, e: np.log(a + b) + 0.7 * e),
    "Symmetric, heavy-tailed X": design(heavy_tailed, lambda a, b, e: np.abs(a - b) + e),
    "Interaction x₁x₂": design(correlated, lambda a, b, e: a * b + e),
    "Idle columns curved": design(curved, lambda a, b, e: a**2 + a * b + 2 * np.sin(b) + e),
    "x₂ moves the spread": design(correlated, lambda a, b, e: a + np.exp(b / 2) * e),
    "Classes in a ring": design(correlated, lambda a, b, e: np.hypot(a, b) + 0.3 * e > 1.2),
    "Labels and a rare class, 400 × 6": labels,
    "Thirty labels a column, 200 × 5": many_labels,
    "Common factor, 100 × 300": design(common_factor, lambda a, b, e: a - b + e),
}  # fmt: skip


def samples_of(name: str, draw: Design, count: int) -> Iterator[tuple[Any, Any]]:
    return (draw(np.random.default_rng([zlib.crc32(name.encode()), k])) for k in range(count))


def rate(rejections: Any) -> str:
    """The share of rejections, with its standard error over the samples."""
    shares = np.reshape(rejections, (len(rejections), -1)).mean(axis=1)
    return f"{100 * shares.mean():.1f} ± {100 * shares.std() / np.sqrt(len(shares)):.1f}"


def no_relation(count: int) -> None:
    rows = []
    for kind, designs in (("size", UNRELATED), ("power", RELATED)):
        for name, draw in designs.items():
            row = {"Design": name, "Measures": kind}
            for method, times in ((RefinedSVMIR(), count), (SIR(1), 2 * count)):
                found = [evaluate(method, *each).p_value for each in samples_of(name, draw, times)]
                row[type(method).__name__] = rate(np.less_equal(found, LEVEL))
            print(*row.values(), sep=" | ", flush=True)
            rows.append(row)
    note = f"{_RATES}, in {count} samples for RefinedSVMIR and {2 * count} for SIR."
    write_table("no_relation", rows, f"{note} {_COMMAND.format(count)}")


def by_predictor(count: int) -> None:
    rows = []
    for name, draw in BY_PREDICTOR.items():
        row, active = {"Design": name}, 0 if name.startswith("Noise") else 2
        samples = list(samples_of(name, draw, count // 4 if "× 300" in name else count))
        for method in (RefinedSVMIR(), SIR(1)):
            tables = [predictor_tests(method, *each) for each in samples]
            rejected = np.array([table["p_value"] <= LEVEL for table in tables])
            flagged = np.array([table["adjusted_p_value"] <= LEVEL for table in tables])
            measures = {
                "size": rate(rejected[:, active:]),
                "power": rate(rejected[:, :active]) if active else "",
                "any false": f"{flagged[:, active:].any(axis=1).sum()} of {len(samples)}",
            }
            row |= {f"{type(method).__name__}: {what}": x for what, x in measures.items()}
        print(*row.values(), sep=" | ", flush=True)
        rows.append(row)
    note = (
        f"{_RATES}, in samples of 200 × 8 unless stated. Size is over the idle predictors, and "
        "power over the two that matter. “Any false” counts the samples in which an idle predictor "
        "has an adjusted p-value under 0.05."
    )
    write_table("predictor_tests", rows, f"{note} {_COMMAND.format(count)}")


def main() -> None:
    parts = {"predictor_tests": by_predictor, "no_relation": no_relation}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=200, help="of each design")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.samples)


if __name__ == "__main__":
    # The forest takes most of the time, and has no part in the p-value.
    with threadpool_limits(1), patch.object(baselines, "unreduced", baselines.linear):
        main()
