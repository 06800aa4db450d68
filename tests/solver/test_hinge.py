import signal
import threading
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import QuantileRegressor
from sklearn.svm import SVC

from svmir.solver.hinge import solve_hinge, solve_quantile
from svmir.solver.interior_point import advance
from svmir.solver.piecewise import interior_point

KINDS = ["noisy", "separable", "duplicated", "unbalanced", "heavy", "binary", "symmetric"]


def objective(Z, labels, C, theta):
    hinge = np.maximum(0, 1 - labels * (Z @ theta[:-1] + theta[-1]))
    return 0.5 * theta[:-1] @ theta[:-1] + np.sum(C * hinge)


def from_all_rows(Z, targets, costs, shares):
    """The minimum, by the interior-point method alone."""
    problem = np.array([np.broadcast_arrays(targets, costs, shares)], dtype=float)
    *_, value, gap = interior_point(Z, problem, np.zeros(Z.shape[1] + 2), 1e-10)[0]
    assert gap <= 1e-8 * value
    return value


def balanced(labels):
    return np.where(labels > 0, 0.5 / np.mean(labels > 0), 0.5 / np.mean(labels < 0))


def problem(kind, n, p, seed):
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(n, p))
    if kind == "duplicated":
        Z = Z[rng.integers(0, n // 10, n)]
    elif kind == "heavy":
        Z = rng.standard_t(2, size=(n, p))
    elif kind == "binary":
        Z = (Z > 0.5).astype(float)
    y = (Z[:, 0] ** 2 if kind == "symmetric" else Z[:, 0]) + rng.normal(size=n) * (
        kind != "separable"
    )
    share = 0.02 if kind == "unbalanced" else 0.3
    return Z, np.where(y.argsort().argsort() < share * n, -1.0, 1.0)


@pytest.mark.parametrize("key", ["centered_cost1", "whitened_cost1", "whitened_cost_1_over_2n"])
def test_objective_lies_between_the_dual_and_primal_of_e1071(oracle, key):
    A = oracle.X - oracle.X.mean(axis=0)
    if key.startswith("whitened"):
        variances, axes = np.linalg.eigh(A.T @ A / len(A))
        A = A @ (axes / np.sqrt(variances)) @ axes.T
    C = 1 / (2 * len(A)) if key.endswith("2n") else 1.0
    for cut, theirs in enumerate(oracle.results("e1071")[key]["fits"], start=1):
        labels = oracle.labels[f"cut{cut}"].to_numpy(float)
        ours = objective(A, labels, C, solve_hinge(A, labels, C))
        assert theirs["dual"] * (1 - 1e-12) <= ours <= theirs["primal"] * (1 + 1e-10)


@pytest.mark.filterwarnings("ignore:Solver terminated early")
@pytest.mark.parametrize("kind", KINDS)
@given(seed=st.integers(0, 10**6), C=st.sampled_from([0.01, 1.0, 30.0]), p=st.integers(1, 8))
def test_never_worse_than_libsvm(kind, seed, C, p):
    Z, labels = problem(kind, 60, p, seed)
    weights = np.random.default_rng(seed).lognormal(0, 2 * (seed % 2), 60)
    peer = SVC(kernel="linear", C=C, tol=1e-6, max_iter=10**5).fit(Z, labels, weights)
    C = C * weights
    theirs = objective(Z, labels, C, np.append(peer.coef_, peer.intercept_))
    assert objective(Z, labels, C, solve_hinge(Z, labels, C)) <= theirs * (1 + 1e-9)


@pytest.mark.parametrize("C", [0.01, 1.0, 1000.0])
@pytest.mark.parametrize("kind", KINDS)
def test_working_near_the_margin_reaches_the_whole_problems_lower_bound(kind, C):
    Z, labels = problem(kind, 6000, 6, 0)
    for costs in (C, C * balanced(labels)):
        ours = objective(Z, labels, costs, solve_hinge(Z, labels, costs))
        assert ours == pytest.approx(from_all_rows(Z, labels, costs, labels > 0), rel=1e-8)


@pytest.mark.parametrize("kind", KINDS)
def test_quantiles_of_long_data_reach_the_whole_problems_lower_bound(kind):
    Z, labels = problem(kind, 6000, 6, 0)
    y = labels if kind == "binary" else labels + np.random.default_rng(1).standard_cauchy(6000)
    levels = np.array([0.02, 0.5, 0.8])
    for level, theta in zip(levels, solve_quantile(Z, y, levels, 1.0), strict=True):
        residuals = y - Z @ theta[:-1] - theta[-1]
        ours = 0.5 * theta[:-1] @ theta[:-1] + residuals @ (level - (residuals < 0))
        assert ours == pytest.approx(from_all_rows(Z, y, 1.0, level), rel=1e-8)


@given(seed=st.integers(0, 10**6), level=st.floats(0.05, 0.95))
def test_quantiles_at_a_high_cost_are_those_of_a_linear_programme(seed, level):
    rng = np.random.default_rng(seed)
    Z, weights = rng.normal(size=(60, 3)), rng.lognormal(size=60)
    y = Z[:, 0] + np.exp(Z[:, 1]) * rng.normal(size=60)
    peer = QuantileRegressor(quantile=level, alpha=0).fit(Z, y, weights)
    (ours,) = solve_quantile(Z, y, np.array([level]), 1e5 * weights)
    np.testing.assert_allclose(ours, np.append(peer.coef_, peer.intercept_), atol=1e-5)


@pytest.mark.parametrize("share", [0.005, 0.015, 0.025])
def test_a_rare_class_whose_normal_almost_vanishes(share):
    # The objective is nearly flat along the normal, which costs both routes the most steps.
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(50_000, 20))
    y = Z[:, 0] / (0.5 + (Z[:, 1] + 1.5) ** 2) + 0.5 * rng.normal(size=len(Z))
    labels = np.where(y > np.quantile(y, share), 1.0, -1.0)
    value = from_all_rows(Z, labels, 1.0, labels > 0)
    assert objective(Z, labels, 1.0, solve_hinge(Z, labels, 1.0)) == pytest.approx(value, rel=1e-8)


def test_two_points_give_the_closed_form():
    Z, labels = np.array([[0.0, 1.0], [4.0, 1.0]]), np.array([-1.0, 1.0])
    np.testing.assert_allclose(solve_hinge(Z, labels, 10.0), [0.5, 0, -1], atol=1e-8)


@given(seed=st.integers(0, 10**6), n=st.sampled_from([40, 200]))
def test_the_normal_is_zero_exactly_when_a_linear_programme_says_so(seed, n):
    # w = 0 is optimal iff weights in [0, 1] on the larger class match the smaller one's sums.
    Z, labels = problem("symmetric", n, 4, seed)
    rows = np.column_stack([Z, np.ones(n)])
    larger = rows[labels > 0]
    match = linprog(
        np.zeros(len(larger)), A_eq=larger.T, b_eq=rows[labels < 0].sum(0), bounds=(0, 1)
    )
    assert (not solve_hinge(Z, labels, 1.0)[:-1].any()) == match.success


def test_a_cost_beyond_double_precision_is_an_error():
    with pytest.raises(ValueError, match="C nearer to 1"):
        solve_hinge(*problem("noisy", 100, 3, 0), 1e200)


def test_ctrl_c_is_a_plain_keyboard_interrupt_between_steps(monkeypatch):
    Z, labels = problem("noisy", 3000, 400, 0)
    solve_hinge(Z[:50, :3], labels[:50], 1.0)
    steps = []

    def interrupted(*arguments):
        steps.append(arguments[5])
        # The timer's thread gets its turn once the compiled code has released the lock.
        threading.Timer(0.001, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
        finished = advance(*arguments)
        time.sleep(5)
        return finished

    monkeypatch.setattr("svmir.solver.piecewise.advance", interrupted)
    with pytest.raises(KeyboardInterrupt):
        solve_hinge(Z, labels, 1.0)
    assert steps == [1]


@pytest.mark.parametrize("kind", ["plain", "heavy", "binary", "separable", "symmetric"])
@pytest.mark.parametrize("C", [0.005, 1.0, 20.0])
def test_wide_problems_solved_together_equal_each_solved_alone(kind, C):
    Z, first = problem(kind, 150, 45, seed=3)
    labels = np.array([np.roll(first, shift) for shift in range(5)])
    for row, theta in zip(labels, solve_hinge(Z, labels, C), strict=True):
        alone = from_all_rows(Z, row, C, row > 0)
        assert objective(Z, row, C, theta) == pytest.approx(alone, rel=1e-9)
