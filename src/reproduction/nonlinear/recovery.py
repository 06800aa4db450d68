"""How well each method's first predictor tracks a nonlinear one, on rows it has not seen."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from reproduction.nonlinear.methods import METHODS
from reproduction.seeds import generator
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import UndeterminedDirectionError

ROWS, COLUMNS, NOISE, REPLICATES = 300, 5, 0.2, 10
PREDICTORS: dict[str, Callable[[Floats], Floats]] = {
    "√(x₁² + x₂²)": lambda X: np.hypot(X[:, 0], X[:, 1]),
    "x₁x₂": lambda X: X[:, 0] * X[:, 1],
    "x₁ + x₂x₃": lambda X: X[:, 0] + X[:, 1] * X[:, 2],
}


def first_predictors(seed: int, name: str, replicate: int) -> pd.DataFrame:
    """The true predictor and each method's estimate on new rows; empty where there is none."""
    random, predictor = generator(seed, "nonlinear", name, replicate), PREDICTORS[name]
    X, new = random.normal(size=(2, ROWS, COLUMNS))
    y = predictor(X) + NOISE * random.normal(size=ROWS)
    columns = {"truth": predictor(new)}
    for method, make in METHODS.items():
        try:
            columns[method] = make(1).fit(X, y).transform(new)[:, 0]
        except UndeterminedDirectionError:
            columns[method] = np.full(ROWS, np.nan)
    return pd.DataFrame(columns)


def agreements(seed: int) -> pd.DataFrame:
    """|Spearman's ρ| with the truth, since a predictor is known only up to a monotone map."""
    rows = []
    for name in PREDICTORS:
        for replicate in range(REPLICATES):
            found = first_predictors(seed, name, replicate)
            for method in METHODS:
                rho = abs(spearmanr(found["truth"], found[method]).statistic)
                rows.append((name, method, replicate, round(rho, 6)))
    return pd.DataFrame(rows, columns=["predictor", "method", "replicate", "agreement"])
