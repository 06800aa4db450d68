import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.multitest import multipletests

from svmir import DR, SIR, RefinedSVMIR, SDRClassifier, SDRRegressor, predictor_tests

FEATURES = Path(__file__).parents[1] / "oracles" / "features"


def matter(tests):
    return tests.index[tests["adjusted_p_value"] < 0.01].tolist()


@pytest.mark.parametrize(("key", "dimension"), [("marginal", None), ("given_d2", 2)])
def test_sir_gets_the_coordinate_tests_of_dr(key, dimension):
    data = pd.read_csv(FEATURES / "data.csv")
    X, theirs = (
        data.filter(regex="^x"),
        json.loads((FEATURES / "dr_coordinate_test.json").read_text()),
    )
    for model in (SIR(n_slices=8).fit(X, data["y"]), SDRRegressor(SIR(2, n_slices=8))):
        tests = predictor_tests(model, X, data["y"], dimension=dimension)
        for name, row in tests.iterrows():
            assert row["statistic"] == pytest.approx(theirs[key][f"~.-{name}"]["Statistic"])
            assert row["p_value"] == pytest.approx(theirs[key][f"~.-{name}"]["P.value"], abs=1e-9)
    holm = multipletests(tests["p_value"], method="holm")[1]
    np.testing.assert_allclose(tests["adjusted_p_value"], holm)


def test_it_sees_a_bend_a_label_and_a_spread_but_not_a_curved_bystander():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(400, 4)), columns=["bend", "spread", "echo", "idle"])
    X = X.assign(echo=X["bend"] ** 2 + X["echo"], site=rng.choice(list("abcd"), 400), same=1.0)
    y = X["bend"] ** 2 + 2 * (X["site"] == "c") + np.exp(X["spread"] / 2) * rng.normal(size=400)
    tests = predictor_tests(RefinedSVMIR(), X, y)
    assert tests.index.tolist() == X.columns.tolist()
    assert matter(tests) == ["bend", "spread", "site"]
    assert tests.loc["same", "p_value"] == 1
    assert "echo" not in matter(predictor_tests(SIR(), X, y))
    assert "echo" in matter(predictor_tests(SIR(), X, y, test="coordinate"))
    assert "echo" not in matter(predictor_tests(SIR(n_slices=8), X, y, test="covariance"))


@pytest.mark.parametrize(("method", "rows"), [(DR, 100), (SIR, 19)])
def test_coordinate_tests_are_refused_where_they_do_not_apply(method, rows):
    X = np.random.default_rng(0).normal(size=(rows, 4))
    with pytest.raises(ValueError, match="do not apply here"):
        predictor_tests(method(1), X, X[:, 0], test="coordinate")


def test_directions_that_fit_only_noise_do_not_raise_the_level():
    rejected = []
    for seed in range(15):
        rng = np.random.default_rng(seed)
        X = rng.lognormal(size=(120, 8), sigma=0.5)
        y = X[:, 0] + rng.normal(size=120) / 2
        rejected.append(predictor_tests(DR(3), X, y)["p_value"] < 0.05)
    assert np.mean(rejected, axis=0)[0] == 1
    assert np.mean(rejected, axis=0)[1:].mean() <= 0.07


def test_a_rare_label_without_a_rare_class_is_no_finding():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"x": rng.normal(size=400), "few": np.arange(400) < 25})
    tests = predictor_tests(SDRClassifier(DR(1)), X, np.arange(400) >= 385)
    assert tests.loc["few", "p_value"] > 0.2


def test_of_wide_data_the_promising_are_tested_and_all_are_counted(monkeypatch):
    monkeypatch.setattr("svmir.inference.predictors.MOST_TESTED", 20)
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 400))
    tests = predictor_tests(SIR(1), X, X[:, 7] - X[:, 300] + 0.5 * rng.normal(size=100))
    assert (len(tests), tests["tested"].sum(), matter(tests)) == (400, 20, ["x7", "x300"])
    assert tests["adjusted_p_value"].min() == pytest.approx(400 * tests["p_value"].min())


@pytest.mark.parametrize("method", [SIR, RefinedSVMIR])
def test_a_given_column_is_not_tested(method):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"sex": rng.choice(["f", "m"], 200), "a": rng.normal(size=200)})
    X["b"] = rng.normal(size=200) + 2 * (X["sex"] == "f")
    y = X["a"] + 3 * (X["sex"] == "f") + rng.normal(size=200)
    tests = predictor_tests(method(1, given=["sex"]).fit(X, y), X, y)
    assert (tests.index.tolist(), matter(tests)) == (["a", "b"], ["a"])
