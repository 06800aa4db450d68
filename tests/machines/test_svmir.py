import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from svmir import SIR, SVMIR, TooLargeError, UndeterminedDirectionError, subspace_distance


def regression(seed, n=200, p=5):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    return X, X[:, 0] / (0.5 + (X[:, 1] + 1.5) ** 2) + 0.2 * rng.normal(size=n)


def test_normals_equal_e1071s_within_its_duality_gap(oracle):
    model = SVMIR(class_weight=None).fit(oracle.X, oracle.y)
    covariance = np.cov(oracle.X.T, bias=True)
    cuts = oracle.results("e1071")["whitened_cost1"]["fits"]
    for normal, theirs in zip(model.normals_, cuts, strict=True):
        gap = normal - theirs["w_x_scale"]
        assert gap @ covariance @ gap <= 2 * (theirs["primal"] - theirs["dual"]) + 1e-8


def test_one_versus_another_gives_libsvms_decision_values():
    X, y = regression(0)
    classes = np.array(["a", "b", "c"])[np.digitize(y, [-0.2, 0.2])]
    model = SVMIR(class_weight=None).fit(X, classes)
    Z = (X - X.mean(axis=0)) @ np.linalg.inv(np.linalg.cholesky(np.cov(X.T, bias=True))).T
    peer = SVC(kernel="linear", tol=1e-9, decision_function_shape="ovo").fit(Z, classes)
    assert model.scheme_ == "ova"
    ours = X @ model.normals_.T + model.intercepts_
    np.testing.assert_allclose(ours, -peer.decision_function(Z), atol=1e-4)


@pytest.mark.parametrize("covariance", ["classical", "robust"])
@given(seed=st.integers(0, 10**6))
def test_affine_maps_and_shuffles_leave_the_scores(covariance, seed):
    X, y = regression(seed)
    rng = np.random.default_rng(seed + 1)
    order = rng.permutation(len(X))
    mapped = X @ (np.eye(5) + 0.3 * rng.normal(size=(5, 5))) * 10.0 ** rng.uniform(-6, 6, 5)
    first = SVMIR(2, covariance=covariance).fit(X, y)
    second = SVMIR(2, covariance=covariance).fit(mapped[order], y[order])
    np.testing.assert_allclose(first.eigenvalues_, second.eigenvalues_, rtol=1e-4, atol=1e-6)
    assert subspace_distance(first.transform(X).T, second.transform(mapped).T) < 1e-4


def test_outliers_move_it_less_than_sir_and_the_robust_covariance_less_still():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 10))
    X[:20] += 10
    truth = np.r_[np.ones(4), np.zeros(6)]
    y = X @ truth + 0.2 * rng.normal(size=400)
    models = SVMIR(1, covariance="robust"), SVMIR(1), SIR(1)
    robust, classical, sir = (subspace_distance(m.fit(X, y).components_, truth) for m in models)
    assert robust < 0.15 < classical < sir / 2


def test_vanished_normals_are_zero_and_leave_the_direction_undetermined():
    half = np.random.default_rng(0).normal(size=(100, 3))
    X = np.vstack([half, -half])
    with pytest.raises(UndeterminedDirectionError, match="4 of the 4 hyperplanes vanished"):
        SVMIR().fit(X, X[:, 0] ** 2)
    model = SVMIR(class_weight=None).fit(X, np.where(X[:, 0] > 0.8, X[:, 0] + 9, np.abs(X[:, 1])))
    assert model.vanished_[0]
    assert not model.vanished_[-1]
    assert not model.normals_[0].any()


def test_threads_change_nothing():
    X, y = regression(0, n=4000)
    alone, shared = (SVMIR(n_jobs=jobs).fit(X, y).normals_ for jobs in (None, 2))
    np.testing.assert_allclose(alone, shared, atol=1e-9)


def test_a_categoricals_own_order_is_left_to_right():
    X, y = regression(0)
    grades = pd.cut(pd.Series(y), [-9, -0.2, 0.2, 9], labels=["low", "medium", "high"])
    model = SVMIR(scheme="lvr").fit(X, grades)
    assert list(model.classes_) == ["low", "medium", "high"]
    assert (model.normals_[:, 0] > 0).all()


def test_too_many_classes_are_refused():
    X, _ = regression(0, n=1000)
    with pytest.raises(TooLargeError, match="Merge classes"):
        SVMIR().fit(X, (np.arange(1000) // 2).astype(str))


@pytest.mark.parametrize(
    "settings",
    [
        {"C": 0},
        {"loss": "l2"},
        {"class_weight": {0: 1}},
        {"n_slices": 1},
        {"scheme": "all"},
        {"covariance": "x"},
        {"n_components": 1.5},
    ],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        SVMIR(**settings).fit(*regression(0))
