import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from sklearn.linear_model import LinearRegression

from svmir import information_criterion, squared_multiple_correlation


def related(seed, n=80):
    data = np.random.default_rng(seed).normal(size=(n, 5)).cumsum(axis=1)
    return data[:, :3], data[:, 3:]


def test_one_column_gives_r_squared():
    U, V = related(0)
    r_squared = LinearRegression().fit(U, V[:, 0]).score(U, V[:, 0])
    assert squared_multiple_correlation(U, V[:, 0]) == pytest.approx(r_squared)


def test_definition_2_2_1():
    U, V = related(1)
    S = np.cov(U.T, V.T)
    trace = np.trace(np.linalg.solve(S[:3, :3], S[:3, 3:]) @ np.linalg.solve(S[3:, 3:], S[3:, :3]))
    assert squared_multiple_correlation(U, V) == pytest.approx(trace)


def test_information_is_a_difference_of_normal_entropies():
    U, V = related(2)
    u, v, both = (multivariate_normal(cov=np.cov(M.T)).entropy() for M in (U, V, np.c_[U, V]))
    assert information_criterion(U, V) == pytest.approx(u + v - both)


def test_neighbours_recover_the_information_behind_a_monotone_transform():
    x, noise = np.random.default_rng(3).normal(size=(2, 5000))
    estimate = information_criterion(np.exp(x), x + noise, "neighbours")
    assert estimate == pytest.approx(np.log(2) / 2, abs=0.03)


@pytest.mark.parametrize("measure", [squared_multiple_correlation, information_criterion])
@given(seed=st.integers(0, 100), exponent=st.integers(-200, 200))
def test_units_and_redundant_columns_change_nothing(measure, seed, exponent):
    U, V = related(seed)
    padded = np.c_[(U + 7) * [10.0**exponent, 1, -3], U[:, 0] - U[:, 1], np.full(len(U), 0.1)]
    assert measure(V, padded) == pytest.approx(measure(U, V))


@pytest.mark.parametrize("measure", [squared_multiple_correlation, information_criterion])
def test_stacked_samples_are_measured_one_by_one(measure):
    pairs = [related(seed) for seed in range(3)]
    stacked = measure(*map(np.array, zip(*pairs, strict=True)))
    np.testing.assert_allclose(stacked, [measure(*pair) for pair in pairs])


@pytest.mark.parametrize(
    ("U", "cause"),
    [([1, 1, 1, 1], "constant"), ([1, 2, 3], "3 rows"), ([1, 2, np.nan, 4], "NaN"), (5, "shape")],
)
def test_bad_input_is_named(U, cause):
    with pytest.raises(ValueError, match=cause):
        squared_multiple_correlation(U, [1, 3, 2, 4])
