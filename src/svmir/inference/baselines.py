"""Two fits without any reduction, beside which a reducer's skill can be judged."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.ensemble import ExtraTreesRegressor
lazy from sklearn.linear_model import LogisticRegression, RidgeCV

from svmir.core.response import Response
from svmir.numeric.arrays import Floats

TREES, MOST_ROWS_PER_TREE, MOST_COLUMNS_PER_SPLIT = 40, 5000, 300


def linear(X: Floats, response: Response, weights: Floats | None, new: Floats) -> Floats:
    """Ridge regression tuned by leave-one-out; for classes, logistic regression shrunk as much."""
    truth = response.columns()
    penalties = np.geomspace(1e-3, 100 * max(X.shape), 30)
    ridge = RidgeCV(penalties).fit(X, truth, sample_weight=weights)
    if response.classes is None:
        return ridge.predict(new).reshape(-1, 1)
    # A unit of log odds moves a probability by its variance, which is about the squared error.
    error = max(-ridge.best_score_ / (1 if weights is None else weights.mean()), 1e-3)
    logistic = LogisticRegression(alpha=ridge.alpha_ * error, max_iter=200)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        logistic.fit(X, response.values.astype(int), weights)
    probabilities = np.zeros((len(new), truth.shape[1]))
    probabilities[:, logistic.classes_] = logistic.predict_proba(new)
    return probabilities


def unreduced(X: Floats, response: Response, weights: Floats | None, new: Floats) -> Floats:
    """A forest of extremely randomised trees, which assumes neither directions nor smoothness."""
    truth, long = response.columns(), len(X) > MOST_ROWS_PER_TREE
    # Trees do not split a node whose variance is tiny, whatever the units.
    centre, spread = truth.mean(axis=0), np.ptp(truth)
    forest = ExtraTreesRegressor(
        TREES,
        min_samples_leaf=min(1 + len(X) // 200, 3),
        max_features=min(X.shape[1] // 2 + 1, MOST_COLUMNS_PER_SPLIT),
        bootstrap=long,
        max_samples=MOST_ROWS_PER_TREE if long else None,
        random_state=0,
    )
    shares = None if weights is None else weights / weights.mean()
    forest.fit(X, ((truth - centre) / spread).squeeze(), shares)
    return centre + spread * forest.predict(new).reshape(len(new), -1)
