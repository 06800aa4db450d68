"""Every estimator behaves as scikit-learn and pandas expect."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator


def test_check_estimator(default):
    results = check_estimator(default, on_fail=None, on_skip=None)
    failures = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert not failures
    assert sum(r["status"] == "passed" for r in results) > 35


def test_a_grid_search_over_a_pipeline_refits_the_same_model(estimator, problem):
    reducer = clone(estimator).set_params(n_components=None)
    steps = [("scale", StandardScaler()), ("reduce", reducer), ("fit", KNeighborsRegressor())]
    search = GridSearchCV(Pipeline(steps), {"reduce__n_components": [1]}, cv=2, error_score="raise")
    search.fit(problem.X, problem.y)
    scores = search.best_estimator_[:2].transform(problem.new)
    assert np.corrcoef(scores.T, problem.reference(estimator).T)[0, 1] > 0.9999
    assert search.best_score_ > 0


def test_a_pickle_keeps_the_fit_and_a_clone_drops_it(estimator, problem):
    estimator.fit(problem.X, problem.y)
    restored, fresh = pickle.loads(pickle.dumps(estimator)), clone(estimator)
    np.testing.assert_allclose(restored.transform(problem.new), problem.reference(estimator))
    assert fresh.get_params() == estimator.get_params()
    with pytest.raises(NotFittedError):
        fresh.transform(problem.new)


def test_data_frames_go_in_and_come_out(estimator, problem):
    X = pd.DataFrame(problem.X, columns=["age", "dose $", "größe"])
    new = pd.DataFrame(problem.new, columns=X.columns, index=range(1000, 1300))
    with config_context(transform_output="pandas"):
        scores = estimator.fit(X, pd.Series(problem.y, name="y")).transform(new)
    assert estimator.feature_names_in_.tolist() == X.columns.tolist()
    assert scores.columns.tolist() == [f"{type(estimator).__name__.lower()}0"]
    assert scores.index.equals(new.index)
    np.testing.assert_allclose(scores, problem.reference(estimator), atol=1e-4)
    with pytest.raises(ValueError, match="feature names"):
        estimator.transform(new[new.columns[::-1]])


@pytest.mark.parametrize("n_components", [None, "auto"])
def test_the_fitted_names_are_shared(estimator, problem, n_components):
    estimator.set_params(n_components=n_components).fit(problem.X, problem.y)
    count, eigenvalues = estimator.n_components_, estimator.eigenvalues_
    assert 1 <= count <= len(eigenvalues)
    assert (np.diff(eigenvalues) <= 0).all()
    assert eigenvalues[-1] >= 0
    assert (estimator.n_rows_, estimator.n_features_in_, estimator.classes_) == (300, 3, None)
    assert estimator.transform(problem.new).shape == (300, count)
    assert type(estimator).__name__ in estimator.summary()
    if hasattr(estimator, "components_"):
        np.testing.assert_allclose(np.linalg.norm(estimator.components_, axis=1), np.ones(count))
        assert n_components is None or count == 1


def test_a_failed_fit_leaves_nothing_stale(estimator, problem):
    estimator.fit(problem.X, problem.y)
    with pytest.raises(ValueError, match="n_components"):
        estimator.set_params(n_components=0).fit(problem.X, problem.y)
    with pytest.raises(NotFittedError):
        estimator.transform(problem.new)


@pytest.mark.parametrize(
    "nonsense", ["nonsense", float("nan"), object()], ids=["text", "NaN", "object"]
)
def test_every_parameter_is_validated(default, problem, nonsense):
    for parameter in default.get_params():
        model = clone(default).set_params(**{parameter: nonsense})
        with pytest.raises(ValueError, match=f"^{parameter} (must be|names)"):
            model.fit(problem.X, problem.y)
