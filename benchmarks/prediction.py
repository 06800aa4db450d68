"""Prediction and evidence beside the same jobs done with scikit-learn, in CPU time."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.model_selection import permutation_test_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder

from benchmarks.command_line import python
from benchmarks.timing import Comparison, best_time
from svmir import SDRRegressor, evaluate, predictor_tests
from svmir.prediction.encoding import learn_encoding

_SCRIPT = """
import sys, pandas
from sklearn.ensemble import RandomForestRegressor
from sklearn.inspection import permutation_importance
from sklearn.model_selection import cross_val_score
X = pandas.get_dummies(pandas.read_csv(sys.argv[1]).dropna())
y = X.pop("y")
forest = RandomForestRegressor(min_samples_leaf=3, max_features=1 / 3, random_state=0).fit(X, y)
print(cross_val_score(forest, X, y).mean(), permutation_importance(forest, X, y).importances_mean)
"""


# `comparisons` compiles everything first, so one run of slow work is enough.
cpu_time = partial(best_time, least=1)


def table(n: int, p: int, seed: int = 0) -> tuple[pd.DataFrame, pd.Series]:
    """Correlated, long-tailed columns, one with gaps, and two columns of labels."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.standard_t(6, (n, p - 2)) + rng.normal(size=(n, 1))).add_prefix("x")
    X = X.assign(site=rng.choice(list("abcdef"), n), sex=rng.choice(["f", "m"], n))
    y = 3 * np.tanh((X["x0"] - X["x1"] + (X["site"] == "b")) / 2) + rng.normal(size=n)
    return X.assign(x2=X["x2"].mask(rng.random(n) < 0.02)), y


def encoder() -> Any:
    return make_column_transformer(
        (SimpleImputer(add_indicator=True), make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(drop="first", sparse_output=False),
    )


def forest() -> Pipeline:
    trees = RandomForestRegressor(min_samples_leaf=3, max_features=1 / 3, random_state=0)
    return make_pipeline(encoder(), trees)


def compare(
    work: str,
    peer: str,
    ours: Callable[[], object],
    theirs: Callable[[], object],
    accuracy: str = "",
) -> Comparison:
    return Comparison(work, peer, cpu_time(ours), cpu_time(theirs), None, accuracy)


def comparisons(_: object) -> Iterator[Comparison]:
    SDRRegressor().fit(*table(100, 6))
    for n in (300, 200_000):
        X = table(n, 12)[0]
        yield compare(
            f"Encoding a frame, {n:,} × 12",
            "scikit-learn's imputer and one-hot encoder",
            lambda X=X: learn_encoding(X)(X),
            partial(encoder().fit_transform, X),
        )
    for n, p in ((300, 12), (5000, 12), (200, 2000)):
        (X, y), new = table(n, p), table(2000, p, seed=1)
        ours, theirs, size = SDRRegressor(), forest(), f"{n:,} × {p:,}"
        times = [cpu_time(partial(model.fit, X, y)) for model in (ours, theirs)]
        scores = f"R² {ours.score(*new):.3f} against {theirs.score(*new):.3f}"
        yield Comparison(f"SDRRegressor.fit, {size}", "a random forest", *times, None, scores)
        predictions = (partial(model.predict, new[0]) for model in (ours, theirs))
        yield compare(f"Its predict, 2,000 × {p:,}", "that forest's", *predictions)
        if n == 300:
            yield compare(
                f"evaluate, {size}",
                "permutation_test_score of the forest, 19 shuffles",
                partial(evaluate, ours, X, y),
                partial(permutation_test_score, theirs, X, y, n_permutations=19),
            )
        if p == 12:
            yield compare(
                f"predictor_tests, {size}",
                "permutation_importance of the forest",
                partial(predictor_tests, ours, X, y),
                partial(permutation_importance, theirs, X, y),
            )
    with TemporaryDirectory() as folder:
        yield from _commands(Path(folder))


def _python(*words: str | Path) -> Callable[[], object]:
    return partial(python, *words)


def _commands(folder: Path) -> Iterator[Comparison]:
    file, svmir = folder / "data.csv", ("-m", "svmir")
    for n in (500, 3000):
        X, y = table(n, 12)
        X.assign(y=y).round(4).to_csv(file, index=False)
        theirs, fit = cpu_time(_python("-c", _SCRIPT, file)), ("fit", file, "--response", "y")
        peer = "a script: a forest, its cross-validation and importances"
        for name, more in (("svmir fit", ()), ("svmir fit --out", ("--out", folder))):
            ours = cpu_time(_python(*svmir, *fit, *more))
            yield Comparison(f"{name}, {n:,} × 12", peer, ours, theirs, None)
    table(200_000, 12)[0].round(4).to_csv(file, index=False)
    copy = "import sys, pandas; pandas.read_csv(sys.argv[1]).iloc[:, :3].to_csv(sys.stdout)"
    yield compare(
        "svmir apply, 200,000 × 12",
        "pandas, only reading it and writing three columns",
        _python(*svmir, "apply", folder / "model.json", file),
        _python("-c", copy, file),
    )
