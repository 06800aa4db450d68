import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.covariance import LedoitWolf

from svmir import subspace_distance
from svmir.covariance.whitening import whiten


@given(seed=st.integers(0, 10**6), offset=st.sampled_from([0, 1e9]), redundant=st.booleans())
def test_scores_are_white_and_span_the_data(seed, offset, redundant):
    rng = np.random.default_rng(seed)
    X = independent = rng.normal(size=(50, 4))
    if redundant:
        X = np.column_stack([X, X[:, 0], np.full(50, 0.1), X[:, 1] - 2 * X[:, 2]])
    Z = whiten((X + offset) * 10.0 ** rng.uniform(-8, 8, X.shape[1])).scores
    np.testing.assert_allclose(Z.T @ Z / 50, np.eye(4), atol=1e-9)
    assert subspace_distance(Z.T, (independent - independent.mean(axis=0)).T) < 1e-5


@pytest.mark.parametrize("shape", [(80, 10), (20, 60)])
def test_shrinkage_is_ledoit_and_wolfs(shape):
    rng = np.random.default_rng(0)
    X = rng.normal(size=shape) + rng.normal(size=(shape[0], 1))
    standardised = (X - X.mean(axis=0)) / X.std(axis=0)
    precision = LedoitWolf().fit(standardised).precision_
    Z = whiten(X, "shrinkage").scores
    np.testing.assert_allclose(Z @ Z.T, standardised @ precision @ standardised.T, atol=1e-8)


def test_the_classical_covariance_refuses_wide_data_and_auto_shrinks():
    X = np.random.default_rng(0).normal(size=(10, 30))
    assert whiten(X, "auto").covariance == "shrinkage"
    with pytest.raises(ValueError, match="10 rows and 30 columns"):
        whiten(X)
