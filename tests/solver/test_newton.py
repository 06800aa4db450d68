import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import LinearSVC

from svmir.solver.losses import SMOOTH_LOSSES
from svmir.solver.newton import solve_smooth

# Each minimises our objective at C = 1. LinearSVC's intercept is nearly free at this scaling.
PEERS = {
    "squared": Ridge(alpha=0.5),
    "logistic": LogisticRegression(solver="newton-cholesky", tol=1e-12),
    "squared_hinge": LinearSVC(dual=False, intercept_scaling=300, tol=1e-12),
}


def problem(seed, n=80, noise=1.0):
    rng = np.random.default_rng(seed)
    Z = rng.standard_t(4, size=(n, 4))
    y = Z[:, 0] + noise * rng.normal(size=n)
    return Z, np.where(y > np.quantile(y, [0.1, 0.5])[:, None], 1.0, -1.0), rng


@pytest.mark.parametrize("loss", PEERS)
@given(seed=st.integers(0, 10**6))
def test_equals_scikit_learn_with_a_cost_for_each_row(loss, seed):
    Z, labels, rng = problem(seed)
    costs = rng.lognormal(size=labels.shape)
    planes = solve_smooth(Z, labels, costs, SMOOTH_LOSSES[loss])
    for ours, these, weights in zip(planes, labels, costs, strict=True):
        peer = PEERS[loss].fit(Z, these, sample_weight=weights)
        np.testing.assert_allclose(ours, np.append(peer.coef_, peer.intercept_), atol=1e-4)


@pytest.mark.parametrize("loss", PEERS)
@pytest.mark.parametrize("C", [1e-5, 1.0, 1e6])
@given(seed=st.integers(0, 10**6))
def test_separable_rows_are_certified_at_any_cost(loss, C, seed):
    Z, labels, _ = problem(seed, noise=0)
    planes = solve_smooth(Z, labels, np.full(labels.shape, C), SMOOTH_LOSSES[loss])
    assert (planes[:, 0] > 0).all()


@pytest.mark.parametrize("loss", PEERS)
def test_a_search_cut_short_is_not_passed_off_as_the_minimum(loss, monkeypatch):
    monkeypatch.setattr("svmir.solver.newton.MOST_STEPS", 0)
    Z, labels, _ = problem(0)
    with pytest.raises(ValueError, match="cannot be found"):
        solve_smooth(Z, labels, np.ones(labels.shape), SMOOTH_LOSSES[loss])


@pytest.mark.parametrize("loss", PEERS)
def test_sides_with_one_mean_give_a_normal_of_exactly_zero(loss):
    Z, labels, _ = problem(0)
    both = np.hstack([labels, labels])
    planes = solve_smooth(np.vstack([Z, -Z]), both, np.ones(both.shape), SMOOTH_LOSSES[loss])
    assert not planes[:, :-1].any()
