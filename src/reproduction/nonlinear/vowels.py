"""The vowel data: reduce on the training speakers, then classify the test speakers."""

import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from reproduction.nonlinear.methods import METHODS

DIMENSIONS = (2, 10)
ERROR_COLUMNS = ["method", "dimension", "part", "error"]
SCORE_COLUMNS = ["method", "part", "vowel", "first", "second"]


def classify(tables: dict[str, pd.DataFrame]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Error rates of linear discriminant analysis on the leading predictors, and the first two.

    Both are empty if the data could not be fetched.
    """
    if not {"vowel_train", "vowel_test"} <= tables.keys():
        return pd.DataFrame(columns=ERROR_COLUMNS), pd.DataFrame(columns=SCORE_COLUMNS)
    X = {part: tables[f"vowel_{part}"].drop(columns="y") for part in ("train", "test")}
    y = {part: tables[f"vowel_{part}"]["y"] for part in X}
    errors, scores = [], []
    for method, make in METHODS.items():
        reducer = make(max(DIMENSIONS)).fit(X["train"], y["train"].astype("category"))
        reduced = {part: reducer.transform(X[part]) for part in X}
        for d in DIMENSIONS:
            rule = LinearDiscriminantAnalysis().fit(reduced["train"][:, :d], y["train"])
            errors += [(method, d, p, 1 - rule.score(reduced[p][:, :d], y[p])) for p in X]
        for part in X:
            pairs = zip(y[part], reduced[part][:, :2].round(4), strict=True)
            scores += [(method, part, vowel, *pair) for vowel, pair in pairs]
    return pd.DataFrame(errors, columns=ERROR_COLUMNS), pd.DataFrame(scores, columns=SCORE_COLUMNS)
