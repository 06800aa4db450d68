import tracemalloc

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression

from svmir import SeededSDR, subspace_distance


def factor_model(n, p, seed=0):
    random = np.random.default_rng(seed)
    factors = random.normal(size=(n, 4))
    return factors @ random.normal(size=(4, p)) + 2 * random.normal(size=(n, p)), factors


@pytest.mark.parametrize("powers", [1, 2, 4])
def test_the_covariance_seed_gives_partial_least_squares(oracle, powers):
    ours = SeededSDR(seed="covariance", n_powers=powers).fit(oracle.X, oracle.y)
    theirs = PLSRegression(powers).fit(oracle.X, oracle.y)
    assert subspace_distance(ours.components_, theirs.coef_) < 1e-8


def test_enough_powers_span_the_sir_directions_of_r(oracle):
    ours, theirs = SeededSDR(n_powers=50).fit(oracle.X, oracle.y), oracle.results("dr")["sir_h5"]
    assert ours.n_powers_ == 2
    assert subspace_distance(ours.components_, theirs["directions"][:4]) < 1e-6


def test_it_equals_equation_7_22_with_more_columns_than_rows():
    X, factors = factor_model(40, 90)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    slices = factors[:, 0].argsort().argsort() // 10
    seed, sigma = np.array([X[slices == h].mean(axis=0) for h in range(3)]).T, X.T @ X / 40
    R = np.hstack([seed, sigma @ seed])
    expected = R @ np.linalg.solve(R.T @ sigma @ R, R.T @ seed)
    ours = SeededSDR(n_powers=2, n_slices=4).fit(X, factors[:, 0])
    assert subspace_distance(ours.components_, expected.T) < 1e-7


def test_it_finds_a_factor_among_5000_columns_without_a_square_matrix():
    X, factors = factor_model(300, 5000)
    tracemalloc.start()
    model = SeededSDR(1).fit(X[:100], np.exp(factors[:100, 2]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert abs(np.corrcoef(model.transform(X[100:])[:, 0], factors[100:, 2])[0, 1]) > 0.9
    assert peak < 8 * 5000**2 / 4


def test_cross_validation_finds_the_dimension():
    X, factors = factor_model(200, 300)
    assert SeededSDR("auto").fit(X, factors[:, 0]).n_components_ == 1
    assert SeededSDR("auto").fit(X, factors[:, :3].argmax(axis=1)).n_components_ == 2


def test_one_power_misses_a_direction_of_small_variance_and_the_default_does_not():
    X = np.random.default_rng(0).normal(size=(2000, 12))
    X += 4 * X[:, :1] * (np.arange(12) > 0)
    y = X[:, 1] - 0.9 * X[:, 2]
    one, chosen = SeededSDR(1, seed="covariance", n_powers=1), SeededSDR(1, seed="covariance")
    assert abs(np.corrcoef(one.fit_transform(X, y)[:, 0], y)[0, 1]) < 0.5
    assert abs(np.corrcoef(chosen.fit_transform(X, y)[:, 0], y)[0, 1]) > 0.99
