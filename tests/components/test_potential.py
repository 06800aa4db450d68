import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmir import UndeterminedDirectionError, p_hat, pi_hat, predictive_potential
from svmir.components.potential import Potential

RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=(40, 3)) * [3, 2, 1], RANDOM.normal(size=(40, 2))


def test_correlations_are_those_of_kernlabs_scores(oracle):
    S = (oracle.X - oracle.X.mean(axis=0)) / oracle.X.std(axis=0, ddof=1)
    theirs = oracle.results("kernlab")["rbfdot"]
    found = predictive_potential(S, oracle.y)
    assert_allclose(found.eigenvalues, theirs["eigenvalues"], rtol=1e-9)
    expected = np.corrcoef(oracle.y, theirs["scores"])[0, 1:]
    assert_allclose(np.abs(found.correlations), np.abs(expected), atol=1e-9)


def test_several_responses_are_each_as_alone():
    alone = [predictive_potential(X, y).correlations for y in Y.T]
    assert_allclose(predictive_potential(X, Y).correlations.T, alone, atol=1e-12)


def test_all_linear_components_together_give_the_least_squares_fit():
    found = predictive_potential(X, Y[:, 0] + 1e9, "linear")
    fitted = np.c_[X, np.ones(40)] @ np.linalg.lstsq(np.c_[X, np.ones(40)], Y[:, 0])[0]
    assert len(found.eigenvalues) == 3
    assert np.sum(found.correlations**2) == pytest.approx(fitted.var() / Y[:, 0].var(), rel=1e-5)


@pytest.mark.parametrize("n_components", [1, 3])
def test_tied_components_of_a_design_share_their_correlation(n_components):
    design = np.array(list(itertools.product([-1.0, 0, 1], repeat=3)))
    found = predictive_potential(design, design[:, 0], "linear", n_components)
    assert_allclose(found.correlations, [3**-0.5] * n_components)


def test_the_arctan_law_holds_when_coefficients_are_spherical():
    random = np.random.default_rng(1)
    y = X @ random.normal(size=(3, 20_000))
    found = [predictive_potential(X, y, "linear")]
    assert pi_hat(found, 1, 3) > 0.7
    assert p_hat(found, 1, 3) == pytest.approx(pi_hat(found, 1, 3), abs=3 * 0.5 / 20_000**0.5)


def test_a_data_set_counts_only_where_it_has_both_components():
    short = Potential(np.array([3.0, 1.0]), np.array([0.1, -0.5]))
    long = Potential(np.array([1.0, 1.0, 1 / 3]), np.array([0.4, 0.4, 0.1]))
    assert pi_hat([short, long]) == pytest.approx((2 / 3 + 1 / 2) / 2)
    assert p_hat([short, long]) == 0.25
    assert pi_hat([short, long], 2, 3) == pytest.approx(2 / 3)
    with pytest.raises(ValueError, match="No data set has both"):
        p_hat([short, long], 3, 4)
    with pytest.raises(ValueError, match="i must be a whole number"):
        p_hat([short], 0, 1)


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (np.ones(40), "constant"),
        (["a", "b"] * 20, "finite numbers"),
        (np.full(40, np.nan), "finite numbers"),
        (Y[:39], "inconsistent"),
    ],
)
def test_a_bad_response_is_named(y, message):
    with pytest.raises(ValueError, match=message):
        predictive_potential(X, y)


def test_no_component_at_all_is_an_error():
    with pytest.raises(UndeterminedDirectionError, match="too few features"):
        predictive_potential(np.abs(X[:, :1]), Y, "polynomial")
