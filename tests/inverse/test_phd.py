import numpy as np
import pytest
from helpers import assert_same_directions

from svmir import PHD, UndeterminedDirectionError, subspace_distance

random = np.random.default_rng(0)
X, noise = random.normal(size=(8000, 5)), random.normal(size=8000)


@pytest.mark.parametrize(("hessian", "key"), [("response", "phdy"), ("residual", "phdres")])
def test_it_equals_r(oracle, hessian, key):
    ours, theirs = PHD(hessian=hessian).fit(oracle.X, oracle.y), oracle.results("dr")[key]
    np.testing.assert_allclose(ours.signed_eigenvalues_, theirs["eigenvalues"], atol=1e-9)
    np.testing.assert_allclose(ours.eigenvalues_, np.abs(theirs["eigenvalues"]), atol=1e-9)
    assert_same_directions(ours.components_, theirs["directions"], atol=1e-7)


@pytest.mark.parametrize("hessian", ["response", "residual"])
def test_a_large_negative_eigenvalue_comes_first(hessian):
    model = PHD(2, hessian=hessian).fit(X, X[:, 0] ** 2 - 2 * X[:, 1] ** 2 + noise)
    # By Stein's lemma the matrix is the mean Hessian.
    np.testing.assert_allclose(model.signed_eigenvalues_, [-4, 2, 0, 0, 0], atol=0.3)
    assert_same_directions(model.components_, np.eye(5)[[1, 0]], atol=0.08)


@pytest.mark.parametrize("units", [1e-200, 1.0, 1e200])
def test_the_chosen_dimension_is_free_of_the_units_of_y(units):
    y = units * (X[:, 0] * X[:, 1] + 0.5 * noise)
    model = PHD("auto").fit(X, y)
    assert subspace_distance(model.components_, np.eye(5)[:2]) < 0.15


def test_it_misses_a_linear_trend():
    model = PHD(1).fit(X, 5 * X[:, 0] + X[:, 1] ** 2 + noise)
    assert abs(model.components_[0, 0]) < 0.05
    assert model.eigenvalues_[1] < 0.1 * model.eigenvalues_[0]
    with pytest.raises(UndeterminedDirectionError, match="no curvature"):
        PHD(1).fit(X, 5 * X[:, 0])
