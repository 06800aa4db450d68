import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reproduction.chapter10.models import MODELS, contaminate
from svmir import MAVE, RefinedSVMIR, subspace_distance
from svmir.refined import finish


def draw(model, seed, outliers="none", n=200, p=10):
    rng = np.random.default_rng([seed, int(model)])
    X = contaminate(rng.normal(size=(n, p)), outliers, 100 if outliers == "variance" else 10)
    return X, MODELS[model].signal(X) + 0.2 * rng.normal(size=n)


def error(method, model, X, y):
    truth = MODELS[model].basis(X.shape[1])
    return subspace_distance(method(len(truth)).fit(X, y).components_, truth)


@pytest.mark.parametrize("outliers", ["none", "variance", "mean"])
@pytest.mark.parametrize(
    ("model", "least_printed"), {"1": 0.09, "2": 0.5, "3": 0.77, "4": 1.06}.items()
)
def test_halves_the_best_distance_printed_for_clean_data(model, least_printed, outliers):
    errors = [error(RefinedSVMIR, model, *draw(model, seed, outliers)) for seed in range(2)]
    assert np.mean(errors) < least_printed / 2


def test_solves_the_oscillation_that_leaves_mave_at_chance():
    ours, theirs = (
        [error(method, "5", *draw("5", seed)) for seed in range(5)]
        for method in (RefinedSVMIR, MAVE)
    )
    assert np.median(ours) < 0.1
    assert np.median(theirs) > 1.2


@pytest.mark.parametrize("speed", [1.25, 1.5, 2.0])
def test_finds_a_faster_oscillation_in_one_column(speed):
    X, _ = draw("5", 0, p=30)
    y = MODELS["5"].signal(speed * X) + 0.2 * np.random.default_rng(0).normal(size=200)
    assert error(RefinedSVMIR, "5", X, y) < 0.1


def test_spoilt_rows_and_responses_get_no_weight():
    X, y = draw("3", 0)
    X[:10] += 10
    y[10:20] = [1e9] * 9 + [-1e200]
    model = RefinedSVMIR().fit(X, y)
    assert subspace_distance(model.components_, np.eye(10)[:2]) < 0.25
    assert set(range(20)) <= {row for each in model.set_aside_ for row in each.rows}
    assert model.row_weights_[:20].max() < 0.01 < 0.5 < np.median(model.row_weights_[20:])


def test_remote_rows_that_agree_come_back():
    model = RefinedSVMIR(1).fit(*draw("1", 0, "variance"))
    assert model.remote_[:10].all()
    assert np.count_nonzero(model.row_weights_[:10]) >= 5


def test_a_rare_indicator_is_no_outlier_and_hides_none():
    X, y = draw("1", 0, p=6)
    X[:, 5] = np.arange(200) % 10 == 9
    y += 2 * X[:, 5]
    X[:8, :5] += 10
    model = RefinedSVMIR(1).fit(X, y)
    assert np.flatnonzero(model.remote_).tolist() == list(range(8))
    assert subspace_distance(model.components_, [1, 1, 1, 1, 0, 2]) < 0.1


def test_a_response_that_is_mostly_zero_keeps_its_other_values():
    X, y = draw("1", 0)
    assert error(RefinedSVMIR, "1", X, np.maximum(y - 1.5, 0)) < 0.1


@settings(max_examples=4)
@given(st.sampled_from("245"), st.integers(0, 999))
def test_ignores_units_and_the_order_of_rows(model, seed):
    X, y = draw(model, seed, "mean", p=7)
    rng = np.random.default_rng(seed)
    units, order = 10 ** rng.uniform(-3, 3, 7), rng.permutation(200)
    plain, other = RefinedSVMIR(2).fit(X, y), RefinedSVMIR(2).fit((X * units + 5)[order], y[order])
    assert subspace_distance(other.components_ * units, plain.components_) < 1e-5
    np.testing.assert_allclose(other.row_weights_, plain.row_weights_[order], atol=1e-4)


@pytest.mark.parametrize("model", "1345")
def test_chooses_the_dimension(model):
    chosen = [RefinedSVMIR().fit(*draw(model, seed)).n_components_ for seed in range(3)]
    assert np.median(chosen) == len(MODELS[model].directions)


def test_fitting_in_parts_loses_little(monkeypatch):
    X, y = draw("4", 0, "mean", n=6000)
    whole = RefinedSVMIR(2).fit(X, y).components_
    monkeypatch.setattr(finish, "PART", 2000)
    parts = RefinedSVMIR(2).fit(X, y).components_
    assert 0 < subspace_distance(parts, whole) < subspace_distance(whole, MODELS["4"].basis(10))


@pytest.mark.slow
def test_a_hundred_thousand_rows():
    assert error(RefinedSVMIR, "2", *draw("2", 0, "variance", n=100_000)) < 0.015
