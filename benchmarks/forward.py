"""MAVE, OPG, SAE and RefinedSVMIR against R's MAVE, through the loop over SVC.

R is not run here. Its MAVE was timed at 28 times that loop for n = 200, p = 10, and at 2.8 times
for n = 10,000, p = 20, so the peer's time is the loop's, measured now, times that factor.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.hyperplanes import plain_svmir, sample, svc
from benchmarks.refined_accuracy import draw_model
from benchmarks.timing import Comparison, best_time
from reproduction.chapter10.models import MODELS
from svmir import MAVE, OPG, SAE, RefinedSVMIR, subspace_distance
from svmir.numeric.arrays import Floats

R_FACTORS = {(200, 10): 28.0, (10_000, 20): 2.8}


def _row(
    estimator: MAVE | OPG | SAE | RefinedSVMIR,
    data: tuple[Floats, Floats, Floats],
    loop_seconds: float,
    target: float | None,
    note: str = "",
) -> Comparison:
    X, y, truth = data
    estimator.fit(X[:200], y[:200])
    seconds = best_time(partial(estimator.fit, X, y))
    factor, (n, p) = R_FACTORS[X.shape], X.shape
    distance = subspace_distance(estimator.components_, truth)
    return Comparison(
        f"`{type(estimator).__name__}({estimator.n_components!r})`, n={n:,}, p={p}{note}",
        f"R's MAVE, as {factor:g}× the SVC loop",
        seconds,
        factor * loop_seconds,
        target,
        f"our distance {distance:.3f}, with {estimator.n_components_} of {len(truth)} directions",
    )


def comparisons() -> Iterator[Comparison]:
    for n, p in R_FACTORS:
        X, y = sample(n, p)
        data = X, y, MODELS["2"].basis(p)
        loop = best_time(partial(plain_svmir, X, y, svc))
        for estimator in (MAVE(2), MAVE("auto"), OPG(2), OPG("auto")):
            yield _row(estimator, data, loop, target=2)
        yield _row(SAE(2), data, loop, target=None)
        for d in (2, "auto"):
            yield _row(RefinedSVMIR(d), data, loop, target=1 if n == 200 else None)
        if n == 200:
            wave = draw_model("5", "none", 0.2, np.random.default_rng(0))
            yield _row(RefinedSVMIR("auto"), wave, loop, 1, ", Model 5")
