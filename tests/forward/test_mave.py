"""MAVE, and what it shares with OPG and SAE."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from svmir import MAVE, OPG, SAE, TooLargeError, UndeterminedDirectionError, subspace_distance
from svmir.forward import windows
from svmir.forward.regression import Regression

each_method = pytest.mark.parametrize("method", [MAVE, OPG, SAE])


def ratio_model(n, p=6, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    return X, X[:, 0] / (0.5 + (X[:, 1] + 1.5) ** 2) + 0.2 * rng.normal(size=n)


@pytest.mark.parametrize(("method", "name"), [(MAVE, "meanMAVE"), (OPG, "meanOPG")])
def test_agrees_with_r_and_is_as_accurate(oracle, method, name):
    theirs = oracle.results("mave")[name]
    d = theirs["chosen_dimension"]
    ours = method(d).fit(oracle.X, oracle.y).components_
    assert subspace_distance(ours, theirs[f"basis_d{d}"]) < 0.06
    if oracle.name == "sim_ratio":
        truth = np.eye(6)[:2]
        assert subspace_distance(ours, truth) <= subspace_distance(theirs["basis_d2"], truth)


@each_method
def test_chooses_the_true_dimension(method):
    X, y = ratio_model(200)
    assert method().fit(X, y).n_components_ == 2
    assert method().fit(X, X[:, 0]).n_components_ == 1


def test_the_chosen_dimension_is_rs_or_predicts_better(oracle):
    """On the athletes' data R's local averages choose one direction, and our planes two."""

    def held_out_error(d):
        cubic = make_pipeline(MAVE(d), StandardScaler(), PolynomialFeatures(3), LinearRegression())
        folds = KFold(5, shuffle=True, random_state=0)
        return np.mean((cross_val_predict(cubic, oracle.X, oracle.y, cv=folds) - oracle.y) ** 2)

    ours = MAVE().fit(oracle.X, oracle.y).n_components_
    theirs = oracle.results("mave")["meanMAVE"]["chosen_dimension"]
    assert ours == theirs or held_out_error(ours) < held_out_error(theirs)


def test_a_window_fits_the_weighted_least_squares_plane(monkeypatch):
    monkeypatch.setattr(windows, "_BACKGROUND", 0.0)
    monkeypatch.setattr(windows, "_BLOCK_ENTRIES", 1)
    X, y = ratio_model(450, p=3)
    slopes = windows.window_moments(Regression(X, y[:, None]), np.eye(3)[:, :2]).slopes()
    for anchor in (0, 449):
        root = np.exp(-np.sum((X - X[anchor])[:, :2] ** 2, axis=1) / 4)
        plane = np.linalg.lstsq(np.column_stack([np.ones(450), X]) * root[:, None], y * root)[0]
        np.testing.assert_allclose(slopes[anchor, :, 0], plane[1:], atol=1e-6)


def test_leave_one_out_leaves_the_row_out():
    X, noise = np.random.default_rng(0).normal(size=(2, 300, 1))
    assert windows.leave_one_out_error(Regression(X, noise), np.eye(1), width=0.01) > noise.var()


@each_method
@settings(max_examples=3)
@given(st.integers(0, 999))
def test_ignores_affine_maps_and_order_with_tied_y_and_fewer_anchors_than_rows(method, seed):
    X, y = ratio_model(600, p=4, seed=seed)
    rng = np.random.default_rng(seed)
    mixing, order, y = rng.normal(size=(4, 4)), rng.permutation(600), y.round(1)
    mixed = method(2).fit((X @ mixing + 7)[order], 1e6 * y[order]).components_
    assert subspace_distance(mixed @ mixing.T, method(2).fit(X, y).components_) < 1e-6


@each_method
def test_rows_past_those_searched_are_used(method):
    X, y = ratio_model(12_000)
    errors = [
        subspace_distance(method(2).fit(X[:n], y[:n]).components_, np.eye(6)[:2])
        for n in (1500, 12_000)
    ]
    assert errors[1] < min(0.03, 0.7 * errors[0])


@each_method
def test_finds_the_plane_that_holds_three_classes(method):
    X = np.random.default_rng(0).normal(size=(400, 5))
    labels = np.where(X[:, 0] ** 2 > 1, "outer", np.where(X[:, 1] > 0, "upper", "lower"))
    assert subspace_distance(method(2).fit(X, labels).components_, np.eye(5)[:2]) < 0.2


@each_method
def test_sees_across_the_gaps_of_binary_predictors(method):
    rng = np.random.default_rng(0)
    X = 1.0 * (rng.random((200, 8)) < 0.3)
    y = X[:, :3].sum(axis=1) + 0.1 * rng.normal(size=200)
    assert subspace_distance(method(1).fit(X, y).components_, np.arange(8) < 3) < 0.25


def test_needs_no_linearity_condition():
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, size=(300, 4))
    X[:, 1] = X[:, 0] ** 2 + 0.3 * X[:, 1]
    y = np.cos(3 * X[:, 0]) + 0.05 * rng.normal(size=300)
    assert subspace_distance(MAVE(1).fit(X, y).components_, np.eye(4)[0]) < 0.1


def test_misses_a_direction_that_acts_on_the_variance_alone():
    errors = []
    for seed in range(5):
        X, noise = np.split(np.random.default_rng(seed).normal(size=(300, 9)), [8], axis=1)
        y = (1.5 + np.tanh(X[:, 0])) * noise[:, 0]
        errors.append(subspace_distance(MAVE(1).fit(X, y).components_, np.eye(8)[0]))
    assert np.mean(errors) > 1


@each_method
def test_limits_are_named(method):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(300, 101)), rng.normal(size=300)
    with pytest.raises(TooLargeError, match="100 independent columns"):
        method(1).fit(X, y)
    with pytest.raises(TooLargeError, match="Lower n_components"):
        method(30).fit(X[:, :50], y)
    with pytest.raises(TooLargeError, match="Merge classes"):
        method(1).fit(X[:, :3], (np.arange(300) % 60).astype(str))
    with pytest.raises(UndeterminedDirectionError, match="3 linearly independent"):
        method(4).fit(X[:, :3], y)
