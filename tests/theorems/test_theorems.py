import numpy as np
import pandas as pd
import pytest

from reproduction.theorems import designs
from reproduction.theorems.checks import CHECKS, EQUALITY, INEQUALITY
from reproduction.theorems.experiments import Regression
from reproduction.theorems.settings import SETTINGS
from reproduction.theorems.simulate import frequencies, outcome, run_checks
from reproduction.theorems.statements import STATEMENTS

EXPECTED = dict.fromkeys(("theorem", "restated", "answer"), "holds")
EXPECTED |= dict.fromkeys(("as printed", "control"), "fails")


def test_every_result_is_stated_and_every_family_has_a_control():
    assert {check.result for check in CHECKS} == set(STATEMENTS)
    assert {check.setting for check in CHECKS} == set(SETTINGS)
    controlled = {check.family for check in CHECKS if check.role == "control"}
    assert controlled == {check.family for check in CHECKS}


@pytest.mark.parametrize(
    ("claim", "z", "expected"),
    [
        (EQUALITY, [-2, 2], "holds"),
        (EQUALITY, [0, 4], "fails"),
        (INEQUALITY, [4, 9], "holds"),
        (INEQUALITY, [2, 9], "undecided"),
        (INEQUALITY, [-4, 9], "fails"),
    ],
)
def test_the_rule(claim, z, expected):
    assert outcome(claim, pd.Series(z), 3) == expected


def test_the_features_are_those_of_the_quadratic_kernel():
    x = np.random.default_rng(0).normal(size=(5, 2))
    features = designs.quadratic_features(x)
    np.testing.assert_allclose(features @ features.T, (x @ x.T + 1) ** 2 - 1)


@pytest.mark.parametrize(
    "draw",
    [
        designs.quadratic_kernel(0.1),
        designs.brownian,
        designs.random_covariance(designs.uniform, "rotated"),
        designs.random_covariance(designs.scale_mixture, "permuted"),
        designs.fixed_covariance(designs.second_skewed),
        designs.fixed_covariance(designs.first_nearly_binary),
    ],
)
def test_predictors_have_the_eigenpairs_that_the_laws_are_given(draw):
    X = draw(np.random.default_rng(0), 1, 100_000)
    whitened = X.values[0] @ X.vectors[0] / np.sqrt(X.eigenvalues[0])
    np.testing.assert_allclose(np.cov(whitened.T), np.eye(whitened.shape[1]), atol=0.03)
    assert (np.diff(X.eigenvalues[0]) < 0).all()


def test_the_jackknife_removes_most_of_the_pull_toward_one_half():
    def noisy(rng, index, X):
        return index + 6 * rng.normal(size=index.shape)

    experiment = Regression(
        designs.fixed_covariance(designs.normal), designs.spherical, noisy, n=60, orders=((0, 2),)
    )
    (row,) = frequencies(experiment(np.random.default_rng(0), 20_000), EQUALITY).itertuples()
    assert row.law - row.frequency > 3 * row.se
    assert abs(row.law - row.corrected) < (row.law - row.frequency) / 2


def test_the_printed_formulas_fail_where_their_restatements_hold():
    checks = [check for check in CHECKS if check.role in ("as printed", "restated")]
    checks = [check for check in checks if "squared" not in check.setting]
    outcomes = run_checks(checks, 500, 0)
    assert outcomes["outcome"].tolist() == outcomes["role"].map(EXPECTED).tolist()


@pytest.mark.slow
def test_no_check_contradicts_its_role_under_another_seed():
    outcomes = run_checks(CHECKS, 1000, 1).query("outcome != 'undecided'")
    assert outcomes["check"].nunique() > 0.9 * len(CHECKS)
    assert outcomes["outcome"].tolist() == outcomes["role"].map(EXPECTED).tolist()
