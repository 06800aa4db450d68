import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import eigh

from svmir import SCR, UndeterminedDirectionError, subspace_distance


def pairwise_variances(X, first, second):
    differences = X[first] - X[second]
    contour = differences.T @ differences / len(differences)
    return eigh(contour, np.cov(X.T, bias=True), eigvals_only=True)


@given(st.integers(0, 10**6), st.floats(0.02, 0.5), st.sampled_from([0, 12]))
def test_running_sums_equal_the_loop_over_pairs(seed, share, decimals):
    X = np.random.default_rng(seed).normal(size=(60, 3))
    y = (2 * X[:, 0] + X[:, 1] ** 2).round(decimals)
    first, second = np.triu_indices(60, 1)
    gaps = np.abs(y[first] - y[second])
    close = gaps <= np.quantile(gaps, share, method="inverted_cdf")
    np.testing.assert_allclose(
        SCR(share=share).fit(X, y).contour_variances_,
        pairwise_variances(X, first[close], second[close]),
    )


def test_classes_pair_within_themselves():
    X = np.random.default_rng(0).normal(size=(90, 3))
    y = np.array(list("abc"))[X.argmax(axis=1)]
    first, second = np.nonzero(np.triu(y[:, None] == y, 1))
    np.testing.assert_allclose(
        SCR(share=0.9).fit(X, y).contour_variances_, pairwise_variances(X, first, second)
    )


def test_it_recovers_a_trend_and_a_bowl_from_many_rows():
    X = np.random.default_rng(0).normal(size=(100_000, 5))
    model = SCR(2).fit(X, X[:, 0] + X[:, 1] ** 2)
    assert subspace_distance(model.components_, np.eye(5)[:2]) < 0.03


def test_all_pairs_together_determine_nothing():
    X = np.random.default_rng(0).normal(size=(50, 3))
    with pytest.raises(UndeterminedDirectionError, match="share"):
        SCR(share=0.9).fit(X, (X[:, 0] > 0) * 1.0)
