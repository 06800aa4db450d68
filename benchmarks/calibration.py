"""How often the 95% intervals hold the truth: python -m benchmarks.calibration"""

import warnings
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from tqdm import tqdm

import svmir
from benchmarks.tables import markdown, write_table
from reproduction.chapter10.models import MODELS
from svmir.inference.intervals import Intervals
from svmir.numeric.arrays import Floats

POPULATION_ROWS = 400_000
# A row given less often than this has too few samples for its own coverage to mean anything.
FEWEST_GIVEN = 50


@dataclass(frozen=True)
class Case:
    """One of Chapter 10's models. With `rare`, y is whether the response is in that top share."""

    name: str
    model: str
    n: int
    sigma: float = 1.0
    p: int = 5
    predictors: str = "normal"
    last_unit: float = 1.0
    rare: float | None = None
    weighted: bool = False
    method: str = "SVMIR"
    settings: dict[str, Any] = field(default_factory=dict)
    resamples: int = 0
    samples: int = 200

    def draw(self, rng: np.random.Generator, n: int) -> tuple[Floats, Floats, dict[str, Floats]]:
        X = rng.normal(size=(n, self.p))
        if self.predictors == "t5":
            X /= np.sqrt(rng.chisquare(5, size=(n, 1)) / 3)
        elif self.predictors == "binary":
            X = np.sign(X)
        y = MODELS[self.model].signal(X) + self.sigma * rng.normal(size=n)
        X *= np.geomspace(1, self.last_unit, self.p)
        weights = {"sample_weight": rng.lognormal(0, 0.5, n)} if self.weighted else {}
        return X, y, weights

    def estimator(self, n: int) -> Any:
        """At any n, the same cost in (9.2), and so the same population hyperplanes."""
        model = getattr(svmir, self.method)(len(MODELS[self.model].directions), **self.settings)
        return model.set_params(C=model.C * self.n / n) if self.method == "SVMIR" else model


_BALANCED, _OVA = {"class_weight": "balanced"}, {"scheme": "ova"}
CASES = [
    Case("one direction", "1", 2000),
    Case("balanced costs", "1", 2000, settings=_BALANCED),
    Case("few rows", "1", 200, p=10),
    Case("very few rows", "1", 60, p=10),
    Case("many columns", "1", 2000, p=40, samples=100),
    Case("weak signal", "1", 2000, sigma=6),
    Case("unlike units", "1", 500, p=8, last_unit=0.01),
    Case("heavy tails", "1", 2000, predictors="t5"),
    Case("C = 0.0002", "1", 2000, settings={"C": 0.0002}),
    Case("little noise, C = 1000", "1", 500, sigma=0.1, settings={"C": 1000}),
    Case("two directions", "2", 2000, sigma=0.5),
    Case("two directions, few rows", "2", 400, sigma=0.5),
    Case("a weak normal", "3", 5000, sigma=0.5, settings=_OVA),
    Case("a nearly tied direction", "4", 2000, sigma=0.5, p=6),
    Case("the same, balanced", "4", 2000, sigma=0.5, p=6, settings=_BALANCED),
    Case("a class of 3%", "1", 2000, sigma=2, rare=0.03),
    Case("two classes, two directions", "2", 3000, sigma=0.5, rare=0.4, samples=150),
    Case("squared hinge", "1", 200, p=10, settings={"loss": "squared_hinge"}),
    Case("logistic", "1", 200, p=10, settings={"loss": "logistic"}),
    Case("logistic, a class of 3%", "1", 2000, 2, rare=0.03, settings={"loss": "logistic"}),
    Case("logistic, binary X", "1", 1000, predictors="binary", settings={"loss": "logistic"}),
    Case("squared", "2", 1000, sigma=0.5, settings={"loss": "squared"}),
    Case("quantile", "2", 2000, sigma=0.5, settings={"loss": "quantile"}),
    Case("quantile, few rows", "1", 200, p=10, settings={"loss": "quantile"}),
    Case("bootstrap", "1", 200, resamples=50, samples=100),
    Case("bootstrap, row weights", "1", 300, weighted=True, resamples=50, samples=100),
    Case(
        "bootstrap, little noise",
        "1",
        200,
        sigma=0.1,
        settings={"C": 100},
        resamples=50,
        samples=100,
    ),
    Case("bootstrap, nearly tied", "4", 400, sigma=0.5, p=6, resamples=50, samples=100),
    Case("bootstrap of SIR", "2", 500, sigma=0.5, method="SIR", resamples=50, samples=200),
]


def coverage(case: Case) -> dict[str, str]:
    rng = np.random.default_rng(0)
    X, y, _ = case.draw(rng, POPULATION_ROWS)
    cut = None if case.rare is None else np.quantile(y, 1 - case.rare)

    @cache
    def truth(**costs: str | None) -> Any:
        model = case.estimator(POPULATION_ROWS).set_params(**costs)
        return model.fit(X, y if cut is None else y > cut)

    hits: dict[str, list[Floats]] = {"Directions": [], "Normals": []}
    for _ in range(case.samples):
        rows, response, weights = case.draw(rng, case.n)
        data = rows, response if cut is None else response > cut
        model = case.estimator(case.n).fit(*data, **weights)
        try:
            found = _intervals(model, case.resamples, *data, weights)
        except ValueError:
            continue
        true = truth(**{"class_weight": model.class_weight_} if case.method == "SVMIR" else {})
        signs = np.sign(np.vecdot(model.transform(rows).T, true.transform(rows).T))[:, None]
        hits["Directions"].append(_covers(found.components, signs * true.components_))
        if found.normals is not None:
            hits["Normals"].append(_covers(found.normals, true.normals_))
    row = {"Case": case.name, "Model": case.model, "n × p": f"{case.n:,} × {case.p}"}
    for name, each in hits.items():
        row[f"{name} given"], row[f"{name} covered"] = _summary(np.array(each), case.samples)
    return row


def _intervals(model: Any, resamples: int, X: Floats, y: Any, weights: dict[str, Floats]) -> Any:
    with warnings.catch_warnings(action="ignore"):
        if resamples:
            return svmir.bootstrap(model, X, y, n_resamples=resamples, **weights)
        return svmir.standard_errors(model, X, y)


def _covers(intervals: Intervals, truth: Floats) -> Floats:
    """NaN where no interval is given, since an infinite one would count as a success."""
    hits = (intervals.lower <= truth) & (truth <= intervals.upper)
    return np.where(intervals.given[:, None], hits, np.nan)


def _summary(hits: Floats, samples: int) -> tuple[str, str]:
    """The share given, and the coverage over all entries with that of the worst in brackets."""
    if not hits.size:
        return "", ""
    given = np.isfinite(hits[:, :, 0]).sum(axis=0)
    share = f"{given.mean() / samples:.0%}"
    if given.max() < FEWEST_GIVEN:
        return share, f"{np.nanmean(hits):.0%}" if given.any() else ""
    worst = np.nanmean(hits[:, given >= FEWEST_GIVEN], axis=0).min()
    return share, f"{np.nanmean(hits):.1%} ({worst:.0%})"


if __name__ == "__main__":
    table = [coverage(case) for case in tqdm(CASES, leave=False, disable=None)]
    print(markdown(table))
    write_table("coverage", table, "Measured by `python -m benchmarks.calibration`.")
