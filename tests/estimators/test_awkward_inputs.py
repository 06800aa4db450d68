"""Each input gives the right answer, or an error that names its cause."""

import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.base import clone

from svmir import PHD, KernelSIR, KernelSVMIR, UndeterminedDirectionError


def assert_same_scores(scores, expected):
    """Directions have unit length in the units of X, so scores agree up to a positive factor."""
    np.testing.assert_allclose(scores / scores.std(), expected / expected.std(), atol=1e-3)


def assert_finds_the_index(estimator, problem, least=0.9):
    scores = estimator.transform(problem.new)[:, 0]
    assert abs(spearmanr(scores, problem.new_index).statistic) > least


def test_the_clean_problem_is_solved(estimator, problem):
    assert abs(spearmanr(problem.reference(estimator), problem.new_index).statistic) > 0.9


@pytest.mark.parametrize("dtype", [np.int16, np.float32])
def test_narrow_types_are_computed_in_double_precision(estimator, problem, dtype):
    X = (1000 * problem.X).astype(dtype)
    scores = estimator.fit(X, problem.y).transform(X)
    wide = X.astype(np.float64)
    assert scores.dtype == np.float64
    assert_same_scores(scores, clone(estimator).fit(wide, problem.y).transform(wide))


@pytest.mark.parametrize(
    "change",
    [lambda X: X * [1e-8, 1, 1e8], lambda X: X + 1e9, lambda X: np.insert(X, 1, 0.1, axis=1)],
    ids=["scales", "offset", "constant column"],
)
def test_units_and_constants_change_nothing(estimator, problem, change):
    scores = estimator.fit(change(problem.X), problem.y).transform(change(problem.new))
    assert_same_scores(scores, problem.reference(estimator))


def test_the_units_of_y_change_nothing(estimator, problem):
    scores = estimator.fit(problem.X, 1e-12 * (problem.y + 1e6)).transform(problem.new)
    assert_same_scores(scores, problem.reference(estimator))


@pytest.mark.parametrize("extra", [[1, 0, 0], [1, -2, 0.5]], ids=["duplicated", "collinear"])
def test_a_redundant_column_does_no_harm(estimator, problem, extra):
    X, new = (np.column_stack([rows, rows @ extra]) for rows in (problem.X, problem.new))
    scores = estimator.fit(X, problem.y).transform(new)
    # A repeated column counts twice in a distance or a power of Σ; the rest are affine-equivariant.
    if {"kernel", "seed"} & estimator.get_params().keys():
        assert abs(spearmanr(scores, problem.new_index).statistic) > 0.9
    else:
        expected = problem.reference(estimator)
        assert_same_scores(scores * np.sign(np.vdot(scores, expected)), expected)


@pytest.mark.parametrize("tied", [False, True], ids=["distinct", "heavily tied"])
def test_the_order_of_the_rows_changes_nothing(estimator, problem, tied):
    y, order = problem.y, np.random.default_rng(1).permutation(300)
    if tied:
        y = np.maximum(y // 4, 1)
    expected = clone(estimator).fit(problem.X, y).transform(problem.new)
    assert_same_scores(estimator.fit(problem.X[order], y[order]).transform(problem.new), expected)
    # Below 0.8 the tied y is flat, and leaves a nonlinear predictor free.
    informed = problem.new_index > 0.8
    assert abs(spearmanr(expected[informed], problem.new_index[informed]).statistic) > 0.6


def test_two_classes_give_one_answer_however_they_are_written(estimator, problem):
    high = problem.index > 0.7
    expected = estimator.fit(problem.X, high).transform(problem.new)
    assert_finds_the_index(estimator, problem, least=0.75)
    for y in (high.astype(int), np.where(high, "yes", "no")):
        assert_same_scores(estimator.fit(problem.X, y).transform(problem.new), expected)
    assert estimator.classes_.tolist() == ["no", "yes"]


@pytest.mark.parametrize("lone", [False, True], ids=["three classes", "a class of one row"])
def test_text_classes(estimator, problem, lone):
    y = np.array(["low", "medium", "high"], dtype=object)[np.digitize(problem.index, [-0.5, 0.5])]
    if lone:
        y[0] = "lone"
    if estimator._needs_numbers or estimator.get_params().get("seed") == "covariance":
        with pytest.raises(ValueError, match="numeric"):
            estimator.fit(problem.X, y)
    else:
        assert_finds_the_index(estimator.fit(problem.X, y), problem, least=0.75)


def test_more_slices_than_values_gives_each_value_a_slice(estimator, problem):
    y = np.digitize(problem.y, [4, 8, 14]).astype(float)
    if "n_slices" in estimator.get_params():
        expected = clone(estimator).set_params(n_slices=4).fit(problem.X, y).transform(problem.new)
        estimator.set_params(n_slices=500)
        assert_same_scores(estimator.fit(problem.X, y).transform(problem.new), expected)
    assert_finds_the_index(estimator.fit(problem.X, y), problem, least=0.75)


@pytest.mark.parametrize(("bad", "cause"), [(np.nan, "NaN"), (np.inf, "infinity")])
def test_nan_and_infinity_are_named(estimator, problem, bad, cause):
    X, y = problem.X.copy(), problem.y.copy()
    X[7, 1] = y[7] = bad
    with pytest.raises(ValueError, match=f"X contains {cause}"):
        estimator.fit(X, problem.y)
    with pytest.raises(ValueError, match=f"y contains.*{cause}"):
        estimator.fit(problem.X, y)
    with pytest.raises(ValueError, match=f"X contains {cause}"):
        estimator.fit(problem.X[:100], problem.y[:100]).transform(X)


def test_constant_data_are_named(estimator, problem):
    with pytest.raises(ValueError, match="y is constant"):
        estimator.fit(problem.X, np.ones(300))
    with pytest.raises(ValueError, match="column of X is constant"):
        estimator.fit(np.full((300, 3), 0.1), problem.y)


def test_more_components_than_can_be_determined(estimator, problem):
    with pytest.raises(UndeterminedDirectionError, match="n_components=30"):
        estimator.set_params(n_components=30).fit(problem.X, problem.y)


def test_a_large_negative_hessian_eigenvalue_counts(problem):
    model = PHD(1).fit(problem.X, problem.X[:, 0] ** 2 - 5 * problem.X[:, 2] ** 2)
    assert model.signed_eigenvalues_[0] < 0 < model.signed_eigenvalues_[1]
    assert model.components_[0, 2] > 0.98


@pytest.mark.parametrize("method", [KernelSIR, KernelSVMIR])
class TestKernels:
    def test_an_indefinite_gram_matrix_gives_its_positive_part(self, method, problem):
        unit = problem.X / np.linalg.norm(problem.X, axis=1, keepdims=True)
        centring = np.eye(300) - 1 / 300
        eigenvalues = np.linalg.eigvalsh(centring @ np.tanh(unit @ unit.T + 1) @ centring)
        assert eigenvalues[0] < -0.1
        model = method(1, kernel="sigmoid", n_basis=250, standardize=False)
        model.fit(problem.X, problem.y)
        assert model.n_basis_ <= np.count_nonzero(eigenvalues > 1e-11)
        assert_finds_the_index(
            model.set_params(n_basis=None).fit(problem.X, problem.y), problem, 0.8
        )

    def test_a_gram_matrix_of_low_rank_gives_what_there_is(self, method, problem):
        corners = np.sign(problem.X[:, :2])
        same_sign = corners.prod(axis=1)
        model = method(1, n_basis=50).fit(corners, same_sign)
        assert model.n_basis_ == 3
        assert np.corrcoef(model.transform(corners)[:, 0], same_sign)[0, 1] > 0.999

    def test_the_bandwidth_stays_as_fitted(self, method, problem):
        model = method(1).fit(problem.X, problem.y)
        bandwidth, alone = model.bandwidth_, model.transform(problem.new[:1])
        among_far_rows = model.transform(np.vstack([problem.new[:1], 100 * problem.new]))
        np.testing.assert_allclose(among_far_rows[:1], alone, atol=1e-8)
        assert model.bandwidth_ == bandwidth
