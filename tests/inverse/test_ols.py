import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from svmir import OLS, UndeterminedDirectionError, subspace_distance

X = np.random.default_rng(0).normal(size=(4000, 5))


def test_it_is_the_least_squares_slope_and_r_squared(oracle):
    ours, theirs = OLS().fit(oracle.X, oracle.y), LinearRegression().fit(oracle.X, oracle.y)
    assert subspace_distance(ours.components_, theirs.coef_) < 1e-9
    assert ours.eigenvalues_[0] == pytest.approx(theirs.score(oracle.X, oracle.y))


def test_it_recovers_a_direction_under_the_wrong_link():
    model = OLS().fit(X, np.tanh(2 * (X[:, 0] - X[:, 1])))
    assert subspace_distance(model.components_, [1, -1, 0, 0, 0]) < 0.05


def test_it_gives_one_direction_only():
    with pytest.raises(UndeterminedDirectionError, match="one direction"):
        OLS(2).fit(X, X[:, 0] + X[:, 1] ** 3)


def test_it_is_blind_to_a_symmetric_link():
    mirrored = np.vstack([X, -X])
    with pytest.raises(UndeterminedDirectionError, match="uncorrelated"):
        OLS().fit(mirrored, mirrored[:, 0] ** 2)
