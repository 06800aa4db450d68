"""Read a reader's file, and compare methods on it."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svmir.core.base import Reducer
from svmir.files.dataset import Dataset, select
from svmir.files.table import read_table
from svmir.prediction.encoding import learn_encoding

FOLDS, NEIGHBOURS, MOST_ROWS = 5, 10, 5000


def read_data(path: str | None, response: str, predictors: list[str] | None) -> Dataset:
    """The file's complete rows, with labels as 0/1 columns. Without a path, simulated ones."""
    with tempfile.TemporaryDirectory() as folder:
        table = read_table(path or _simulated_file(Path(folder)))
    data = select(table, str(response), predictors)
    encoding = learn_encoding(data.X)
    X = pd.DataFrame(encoding(data.X), data.X.index, encoding.names)
    return replace(data, X=X, notices=[*data.notices, *encoding.notices()])


def _simulated_file(folder: Path) -> Path:
    """y depends on the five predictors through x1 + x2 and x3."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.standard_normal((300, 5)), columns=[f"x{k}" for k in range(1, 6)])
    signal = (frame["x1"] + frame["x2"]) * np.exp(frame["x3"] / 2)
    path = folder / "simulated.csv"
    frame.assign(y=signal + 0.2 * rng.standard_normal(300)).to_csv(path, index=False)
    return path


def held_out_fit(methods: list[Reducer], data: Dataset) -> pd.DataFrame:
    """R² or accuracy of nearest neighbours on each method's directions, on at most 5,000 rows."""
    rows = data.X.sample(min(len(data.X), MOST_ROWS), random_state=0).index
    is_numeric = data.y.dtype.kind == "f"
    neighbours = KNeighborsRegressor if is_numeric else KNeighborsClassifier
    measure, fits = "held-out R²" if is_numeric else "held-out accuracy", {}
    for method in methods:
        pipeline = make_pipeline(
            method, StandardScaler(), neighbours(min(NEIGHBOURS, len(rows) // 2))
        )
        try:
            scores = cross_val_score(
                pipeline, data.X.loc[rows], data.y.loc[rows], cv=KFold(FOLDS), error_score="raise"
            )
            fit = {measure: scores.mean(), "standard deviation over folds": scores.std(ddof=1)}
        except ValueError as error:
            fit = {"cannot be fitted": str(error)}
        fits[type(method).__name__] = fit
    return pd.DataFrame.from_dict(fits, orient="index").round(3)
