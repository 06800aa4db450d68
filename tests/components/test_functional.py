import numpy as np
import pytest
from scipy.integrate import trapezoid
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmir import FunctionalPCA, UndeterminedDirectionError

UNEVEN = np.linspace(0, 1, 80) ** 3


def brownian(grid, n):
    steps = np.random.default_rng(0).normal(size=(n, len(grid)))
    return (steps * np.sqrt(np.diff(grid, prepend=0))).cumsum(axis=1)


@parametrize_with_checks([FunctionalPCA()])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("grid", [np.linspace(0, 1, 80), UNEVEN])
def test_karhunen_loeve_expansion_of_brownian_motion(grid):
    model = FunctionalPCA(3, grid=grid).fit(brownian(grid, 20_000))
    frequencies = (np.arange(3) + 0.5) * np.pi
    np.testing.assert_allclose(model.eigenvalues_[:3], frequencies**-2, rtol=0.04)
    sines = np.sqrt(2) * np.sin(np.outer(frequencies, grid))
    np.testing.assert_allclose(np.abs(trapezoid(model.components_ * sines, grid)), 1, atol=2e-3)


@pytest.mark.parametrize("n", [20, 300])
def test_scores_are_uncorrelated_and_restore_the_curves(n):
    curves = brownian(UNEVEN, n)
    model = FunctionalPCA(grid=UNEVEN).fit(curves)
    scores = model.transform(curves)
    variances = model.eigenvalues_[: model.n_components_]
    np.testing.assert_allclose(np.cov(scores.T), np.diag(variances), atol=1e-12)
    np.testing.assert_allclose(model.inverse_transform(scores), curves, atol=1e-6)


@pytest.mark.parametrize(("grid", "cause"), [([0, 1], "3 columns"), ([0, 1, 1], "increasing")])
def test_a_bad_grid_is_named(grid, cause):
    with pytest.raises(ValueError, match=cause):
        FunctionalPCA(grid=grid).fit(np.eye(3))


def test_identical_curves_have_no_component():
    with pytest.raises(UndeterminedDirectionError, match="0 direction"):
        FunctionalPCA().fit(np.full((7, 3), 0.1))
