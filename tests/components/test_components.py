import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_directions
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmir import KernelPCA, TooLargeError, UndeterminedDirectionError
from svmir.components import gram
from svmir.components.elementwise import decay
from svmir.components.kernel_basis import kernel_basis
from svmir.components.kernels import KERNELS, mean_distance, shuffled_rows

DISTANCE_KERNELS = ["gaussian", "exponential", "laplace", "linear"]


def sample(rows, columns=4, seed=0):
    return np.random.default_rng(seed).standard_t(4, (rows, columns)) * np.arange(1, columns + 1)


def textbook(X, kernel, new):
    """Eigenvalues, scores and new rows' scores, straight from the formulas."""
    rows = np.vstack([X, new])
    d, sigma, cos = cdist(rows, X), pdist(X).mean(), 1 - cdist(rows, X, "cosine")
    matrix = {
        "gaussian": np.exp(-(d**2) / (2 * sigma**2)),
        "exponential": np.exp(-d / (2 * sigma**2)),
        "laplace": np.exp(-d / sigma),
        "sigmoid": np.tanh(cos + 1),
        "polynomial": (cos + 1) ** 2,
        "linear": rows @ X.T,
    }[kernel]
    matrix = matrix - matrix[: len(X)].mean(axis=0)
    matrix -= matrix.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(matrix[: len(X)])
    values, vectors = values[:-5:-1], vectors[:, :-5:-1]
    return values / len(X), matrix @ vectors / np.sqrt(values)


@parametrize_with_checks([KernelPCA(), KernelPCA(kernel="laplace", rank=20)])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("name", "kernel"), [("rbfdot", "gaussian"), ("laplacedot", "laplace")])
def test_equals_kernlab(oracle, name, kernel):
    results = oracle.results("kernlab")
    S = (oracle.X - oracle.X.mean(axis=0)) / oracle.X.std(axis=0, ddof=1)
    model, theirs = KernelPCA(5, kernel=kernel), results[name]
    scores = np.vstack([model.fit_transform(S), model.transform((S[:5] + S[5:10]) / 2)])
    assert model.bandwidth_ == pytest.approx(results["mean_pairwise_distance"], rel=1e-12)
    assert_allclose(model.eigenvalues_, theirs["eigenvalues"], rtol=1e-8)
    expected = np.hstack([theirs["scores"], theirs["new_point_scores"]])
    assert_same_directions(scores.T * np.sqrt(len(S)), expected, atol=1e-6)


def test_kernlabs_polynomial_is_the_linear_kernel_on_its_features(oracle):
    S = (oracle.X - oracle.X.mean(axis=0)) / oracle.X.std(axis=0, ddof=1)
    padded = np.c_[S, np.ones(len(S))]
    features = np.einsum("ij,ik->ijk", padded, padded).reshape(len(S), -1)
    expected = oracle.results("kernlab")["polydot"]["eigenvalues"]
    assert_allclose(KernelPCA(5, kernel="linear").fit(features).eigenvalues_, expected, rtol=1e-9)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("rows", "atol"), [(40, 1e-9), (500, 1e-4)], ids=["dense", "krylov"])
def test_equals_the_formula(kernel, rows, atol):
    X, new = sample(rows) + 1, sample(7, seed=1)
    values, scores = textbook(X, kernel, new)
    model = KernelPCA(4, kernel=kernel)
    ours = np.vstack([model.fit_transform(X), model.transform(new)])
    assert_allclose(model.eigenvalues_, values, rtol=1e-9)
    assert_same_directions((ours / np.sqrt(values)).T, (scores / np.sqrt(values)).T, atol=atol)


@pytest.mark.parametrize(
    "X",
    [sample(450) / 300, sample(450, 60) / np.arange(1, 61), np.vstack([sample(449), [[1e4] * 4]])],
    ids=["nearly the identity", "flat spectrum", "outlier"],
)
@pytest.mark.parametrize("kept_entries", [0, 100_000])
def test_hard_spectra_whatever_is_kept_between_passes(X, kept_entries, monkeypatch):
    monkeypatch.setattr(gram, "_KEPT_ENTRIES", kept_entries)
    found = kernel_basis(X, 4, "exponential").eigenvalues
    assert_allclose(found, textbook(X, "exponential", X[:1])[0], rtol=1e-6)


def test_the_search_ends_though_single_precision_errs_more_than_expected(monkeypatch):
    monkeypatch.setattr(gram, "_SINGLE", gram._SINGLE / 1000)
    X = sample(450, 10) * np.logspace(0, 3, 10) + 10_000
    dense, krylov = (kernel_basis(X, count, "sigmoid").eigenvalues for count in (200, 6))
    assert_allclose(krylov, dense[:6], rtol=1e-6)


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("seed", range(8))
def test_fewer_components_than_asked_for_among_tied_rows(columns, seed):
    X = sample(900, columns, seed).round()
    expected = np.linalg.eigvalsh(np.atleast_2d(np.cov(X.T, bias=True)))[::-1]
    assert_allclose(kernel_basis(X, 6, "linear").eigenvalues, expected, rtol=1e-10)


@pytest.mark.parametrize("offset", [10, 30, 100, 1_000])
@pytest.mark.parametrize("columns", [2, 3])
def test_tiny_positive_eigenvalues_among_large_negative_ones(offset, columns):
    X = sample(450, columns) + offset
    dense, krylov = (kernel_basis(X, count, "sigmoid").eigenvalues for count in (200, 6))
    assert_allclose(krylov, dense[:6], rtol=1e-8, atol=1e-14 * dense[0])


@given(st.sampled_from(list(KERNELS)), st.integers(0, 99), st.sampled_from([None, 20]))
def test_row_order_changes_nothing_not_even_signs(kernel, seed, rank):
    X, order = sample(50, seed=seed), np.random.default_rng(seed).permutation(50)
    model = KernelPCA(3, kernel=kernel, rank=rank)
    assert_allclose(model.fit_transform(X[order]), model.fit_transform(X)[order], atol=1e-8)


@pytest.mark.parametrize("kernel", DISTANCE_KERNELS)
def test_a_large_offset_costs_no_digits(kernel):
    X = np.round(sample(60) * 1024) / 1024
    model = KernelPCA(3, kernel=kernel)
    assert_allclose(model.fit(X + 1e9).transform(X + 1e9), model.fit_transform(X), atol=1e-10)


@pytest.mark.parametrize("kernel", ["sigmoid", "polynomial"])
def test_far_from_the_origin_the_cosine_kernels_are_linear_across_the_offset(kernel):
    X = sample(60)
    across = PCA(2).fit(X - X.mean(axis=1, keepdims=True)).explained_variance_
    values = KernelPCA(kernel=kernel).fit(X + 1e9).eigenvalues_
    assert values[0] / values[1] == pytest.approx(across[0] / across[1], rel=1e-5)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_extreme_units(scale):
    X = sample(30)
    assert_allclose(KernelPCA().fit_transform(X * scale), KernelPCA().fit_transform(X), atol=1e-10)
    with pytest.raises(ValueError, match="Rescale X"):
        KernelPCA(kernel="linear").fit(X * 1e200)


@pytest.mark.parametrize("kernel", ["sigmoid", "polynomial"])
def test_a_zero_row_is_at_right_angles_to_the_rest(kernel):
    X = sample(30)
    X[:2] = 0
    explicit = np.c_[X, ~X.any(axis=1)]
    expected = textbook(explicit, kernel, explicit[:1])[0]
    assert_allclose(KernelPCA(4, kernel=kernel).fit(X).eigenvalues_, expected, rtol=1e-9)


@pytest.mark.parametrize("rows", [30, 500])
@pytest.mark.parametrize("rank", [None, 20])
def test_only_clearly_positive_eigenvalues_come_back(rows, rank):
    X = sample(rows, 2)
    assert len(kernel_basis(X, 8, "polynomial", rank=rank).eigenvalues) == 4
    assert len(kernel_basis(X, 8, "linear", rank=rank).eigenvalues) == 2
    on_a_ray = np.abs(X[:, :1]) * [0.3, 0.7]
    assert len(kernel_basis(on_a_ray, 5, "sigmoid", rank=rank).eigenvalues) == 0
    with pytest.raises(UndeterminedDirectionError, match="4 clearly positive"):
        KernelPCA(5, kernel="polynomial", rank=rank).fit(X)
    with pytest.raises(UndeterminedDirectionError, match="0 clearly positive"):
        KernelPCA(rank=rank).fit(np.ones((rows, 2)))


def test_low_rank_is_exact_for_a_kernel_of_low_rank_and_close_otherwise():
    X = sample(600)
    for kernel, rtol in [("polynomial", 1e-9), ("gaussian", 0.02)]:
        exact, rough = kernel_basis(X, 3, kernel), kernel_basis(X, 3, kernel, rank=100)
        assert_allclose(rough.eigenvalues, exact.eigenvalues, rtol=rtol)
        assert_allclose(np.cov(rough.scores.T, ddof=0), np.diag(rough.eigenvalues), atol=1e-10)


def test_the_exact_route_refuses_what_the_low_rank_one_takes():
    X = sample(200_000, 3)
    with pytest.raises(TooLargeError, match="rank=500"):
        KernelPCA().fit(X)
    with pytest.raises(TooLargeError, match="6,000"):
        KernelPCA(101).fit(X[:6_001])
    model = KernelPCA(3, kernel="linear", rank=10).fit(X)
    assert_allclose(model.eigenvalues_, np.linalg.eigvalsh(np.cov(X.T, ddof=0))[::-1], rtol=1e-8)


def test_mean_distance_within_groups_is_close():
    X = sample(4_100, 2)
    assert mean_distance(X) == pytest.approx(pdist(X).mean(), rel=1e-12)
    assert mean_distance(X, shuffled_rows(X)) == pytest.approx(pdist(X).mean(), rel=2e-3)


def test_decay_is_expm1():
    values = np.r_[0, np.logspace(-300, 300, 2001), np.linspace(0, 45, 2001)]
    expected = np.expm1(-values)
    decay(values)
    assert_allclose(values, expected, rtol=2e-15)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"kernel": "rbf"}, "kernel must be one of"),
        ({"bandwidth": 0}, "bandwidth must be a positive"),
        ({"n_components": "auto"}, "n_components must be a whole"),
        ({"rank": 2}, "rank must be a whole number of at least 3"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        KernelPCA(**settings).fit(sample(20))


def test_data_frames_keep_their_index():
    X = pd.DataFrame(sample(20), columns=list("abcd"), index=range(5, 25))
    scores = KernelPCA().set_output(transform="pandas").fit_transform(X)
    assert list(scores.columns) == ["kernelpca0", "kernelpca1"]
    assert scores.index.equals(X.index)


def test_kernel_values_that_are_not_kept_are_computed_again(monkeypatch):
    X = np.random.default_rng(0).normal(size=(5000, 3))
    kept = KernelPCA(3, rank=40).fit_transform(X)
    monkeypatch.setattr("svmir.components.kernel_basis._KEPT_ENTRIES", 100_000)
    np.testing.assert_allclose(KernelPCA(3, rank=40).fit_transform(X), kept, atol=1e-12)
