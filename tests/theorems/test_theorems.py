from dataclasses import replace

import numpy as np
import pytest

from reproduction.theorems import designs
from reproduction.theorems.checks import CHECKS
from reproduction.theorems.experiments import Regression
from reproduction.theorems.simulate import frequencies, run_checks

EXPECTED = {"theorem": "holds", "answer": "holds", "as printed": "fails", "control": "fails"}


def test_every_result_is_checked_and_every_family_has_a_control():
    results = "1.6.1 1.8.1 2.1.1 2.2.1 3.1.1 3.1.2 3.2.1 3.2.2 3.3.1 3.3.2 4.2.1 5.5.1 5.6.1 5.7.1"
    checked = {check.result for check in CHECKS if check.role == "theorem"}
    assert checked == {*results.split(), "5", "6", "9.1.2"}
    controlled = {check.family for check in CHECKS if check.role == "control"}
    assert controlled == {check.family for check in CHECKS}


def test_the_features_are_those_of_the_quadratic_kernel():
    x = np.random.default_rng(0).normal(size=(5, 2))
    features = designs.quadratic_features(x)
    np.testing.assert_allclose(features @ features.T, (x @ x.T + 1) ** 2 - 1)


@pytest.mark.parametrize(
    "draw",
    [
        designs.quadratic_kernel,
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
    (row,) = frequencies(replace(CHECKS[0], experiment=experiment), 20_000, 0).itertuples()
    assert row.law - row.frequency > 3 * row.se
    assert abs(row.law - row.corrected) < (row.law - row.frequency) / 2


def test_the_printed_formulas_fail_where_their_restatements_hold():
    checks = [check for check in CHECKS if check.result in ("1.8.1", "6")]
    outcomes = run_checks(checks, 500, 0)
    assert outcomes["outcome"].tolist() == outcomes["role"].map(EXPECTED).tolist()


@pytest.mark.slow
def test_every_check_comes_out_as_its_role_says_under_another_seed():
    outcomes = run_checks(CHECKS, 4000, 1)
    assert outcomes["outcome"].tolist() == outcomes["role"].map(EXPECTED).tolist()
