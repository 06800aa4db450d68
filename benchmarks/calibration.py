"""Coverage of the intervals, hit rates of n_components="auto", and more predictors than rows.

Prints the tables of docs/inference.md: python -m benchmarks.calibration [PART ...]
"""

import sys
import tracemalloc
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from tabulate import tabulate

from reproduction.chapter10.models import MODELS
from svmir import DR, SIR, SVMIR, UndeterminedDirectionError, bootstrap, standard_errors
from svmir.inference.intervals import Intervals
from svmir.numeric.arrays import Floats

POPULATION_ROWS = 1_000_000
Rows = Iterator[dict[str, Any]]


@dataclass(frozen=True)
class Case:
    model: str
    n: int
    scheme: str = "lvr"
    sigma: float = 1.0
    p: int = 5
    C: float = 1.0
    predictors: str = "normal"
    method: str = "asymptotic"
    samples: int = 300

    def draw(self, rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
        X = rng.normal(size=(n, self.p))
        if self.predictors == "t5":
            X /= np.sqrt(rng.chisquare(5, size=(n, 1)) / 3)
        elif self.predictors == "binary":
            X = np.sign(X)
        return X, MODELS[self.model].signal(X) + self.sigma * rng.normal(size=n)

    def estimator(self, n: int) -> SVMIR:
        """At any n, the same cost in (9.2), and so the same population hyperplanes."""
        d = len(MODELS[self.model].directions)
        return SVMIR(d, scheme=self.scheme, C=self.C * self.n / n)


CASES = [
    Case("1", 5000),
    Case("1", 5000, "ova"),
    Case("2", 5000, sigma=0.5),
    Case("3", 5000, "ova", sigma=0.5),
    Case("1", 2000, predictors="t5"),
    Case("1", 2000, C=0.001),
    Case("1", 200, p=10),
    Case("1", 60, p=10),
    Case("1", 500, sigma=0.1, C=1000),
    Case("1", 2000, sigma=3),
    Case("4", 2000, sigma=0.5, p=6),
    Case("1", 2000, predictors="binary", samples=50),
    Case("1", 200, p=10, method="bootstrap", samples=60),
]


def coverage() -> Rows:
    for case in CASES:
        rng = np.random.default_rng(0)
        truth = case.estimator(POPULATION_ROWS).fit(*case.draw(rng, POPULATION_ROWS))
        directions, normals = [], []
        for _ in range(case.samples):
            X, y = case.draw(rng, case.n)
            model = case.estimator(case.n).fit(X, y)
            try:
                if case.method == "bootstrap":
                    found: Any = bootstrap(model, X, y, n_resamples=200)
                else:
                    found = standard_errors(model, X, y)
            except ValueError:
                continue
            signs = np.sign(np.sum(model.components_ * truth.components_, axis=1, keepdims=True))
            directions.append(_covers(found.components, signs * truth.components_))
            # An infinite interval would count as a success.
            normals.append(
                np.where(model.vanished_[:, None], np.nan, _covers(found.normals, truth.normals_))
            )
        row = {name: value for name, value in vars(case).items() if name != "samples"}
        row["given"] = f"{len(normals)}/{case.samples}"
        for name, hits in (("directions", directions), ("normals", normals)):
            row[name] = "-"
            if hits:
                row[name] = f"{np.nanmean(hits):.1%} ({np.nanmin(np.nanmean(hits, axis=0)):.0%})"
        yield row


def _covers(intervals: Intervals, truth: Floats) -> Floats:
    return ((intervals.lower <= truth) & (truth <= intervals.upper)).astype(float)


def dimension(samples: int = 50) -> Rows:
    for method, n in product((SVMIR, SIR, DR), (200, 1000)):
        row: dict[str, Any] = {"method": method.__name__, "n": n}
        for name in "12345":
            rng, case = np.random.default_rng(0), Case(name, n, sigma=0.2, p=10)
            d, hits = len(MODELS[name].directions), {"ladle": 0, "bic": 0}
            for _ in range(samples):
                X, y = case.draw(rng, n)
                for criterion in hits:
                    try:
                        model = method("auto", criterion=criterion).fit(X, y)
                    except UndeterminedDirectionError:
                        continue
                    hits[criterion] += model.n_components_ == d
            row[f"model {name} (d = {d})"] = " / ".join(f"{h / samples:.0%}" for h in hits.values())
        yield row


def wide(samples: int = 10, n: int = 100, p: int = 5000) -> Rows:
    for loading in (1, 0.3, 0.1, 0.05):
        rng, found, by_chance = np.random.default_rng(0), [], []
        for _ in range(samples):
            factors = rng.normal(size=(4 * n, 5))
            X = factors @ rng.normal(scale=loading, size=(5, p)) + rng.normal(size=(4 * n, p))
            signal = factors[:, 0] + factors[:, 1]
            y = signal[:n] + 0.5 * rng.normal(size=n)
            for scores, response in ((found, y), (by_chance, rng.permutation(y))):
                model = SVMIR(1).fit(X[:n], response)
                scores.append(abs(np.corrcoef(model.transform(X[n:])[:, 0], signal[n:])[0, 1]))
        tracemalloc.start()
        SVMIR(1).fit(X[:n], y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield {
            "loadings' sd": loading,
            "correlation (least)": f"{np.mean(found):.2f} ({min(found):.2f})",
            "with y shuffled": f"{np.mean(by_chance):.2f}",
            "peak MB": round(peak / 1e6),
        }


def main() -> None:
    parts = {part.__name__: part for part in (coverage, dimension, wide)}
    warnings.simplefilter("ignore")
    for name in sys.argv[1:] or parts:
        table = tabulate(list(parts[name]()), "keys", "github", disable_numparse=True)
        print(table, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
