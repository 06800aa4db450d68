import numpy as np
import pytest
from helpers import assert_same_directions

from svmir import DR, SAVE, SIR, UndeterminedDirectionError, subspace_distance
from svmir.core.response import Response
from svmir.core.slicing import SliceMoments, equal_slices
from svmir.covariance.whitening import whiten
from svmir.inverse.dr import dr_spectrum


@pytest.mark.parametrize("slices", [5, 10])
@pytest.mark.parametrize("method", [SIR, SAVE])
def test_equal_to_r_dr(oracle, method, slices):
    theirs = oracle.results("dr")[f"{method.__name__.lower()}_h{slices}"]
    ours = method(n_components=4, n_slices=slices).fit(oracle.X, oracle.y)
    np.testing.assert_allclose(ours.eigenvalues_, theirs["eigenvalues"], atol=1e-8)
    assert_same_directions(ours.components_, theirs["directions"][:4], atol=1e-8)


def test_dr_is_the_mean_square_of_equation_7_21(oracle):
    Z = whiten(oracle.X).scores
    groups = [Z[oracle.labels["dr_h5"] == h] for h in range(1, 6)]
    matrix = 0
    for first in groups:
        for second in groups:
            differences = (first[:, None] - second).reshape(-1, Z.shape[1])
            gap = 2 * np.eye(Z.shape[1]) - differences.T @ differences / len(differences)
            matrix += len(differences) / len(Z) ** 2 * gap @ gap
    ours = DR(n_slices=5).fit(oracle.X, oracle.y).eigenvalues_
    np.testing.assert_allclose(ours, np.linalg.eigvalsh(matrix / 2)[::-1], atol=1e-10)


def test_the_two_forms_of_dr_agree_with_textbook_divisors(oracle):
    moments = SliceMoments(whiten(oracle.X), equal_slices(Response(oracle.y), 5))
    expanded = dr_spectrum(moments, expanded=True).eigenvalues - 1
    np.testing.assert_allclose(expanded, dr_spectrum(moments).eigenvalues, atol=1e-10)


def test_sir_misses_a_symmetric_link_that_save_and_dr_find():
    X = np.random.default_rng(0).normal(size=(3000, 8))
    y, truth = X[:, 0] ** 2 + 0.1 * np.random.default_rng(1).normal(size=3000), np.eye(8)[0]
    assert SIR(1).fit(X, y).eigenvalues_[0] < 0.02
    for method in (SAVE, DR):
        assert subspace_distance(method(1).fit(X, y).components_, truth) < 0.15


def test_two_classes_give_sir_one_direction(oracle):
    with pytest.raises(UndeterminedDirectionError, match="2 slices span at most 1"):
        SIR(2).fit(oracle.X, oracle.y > np.median(oracle.y))


@pytest.mark.parametrize(("with_means", "less"), [(False, 1.0), (True, 1.0), (True, 0.0)])
def test_many_slices_give_the_same_mean_square_without_their_matrices(with_means, less):
    rng = np.random.default_rng(0)
    whitening = whiten(rng.normal(size=(200, 4)), weights=rng.random(200))
    moments = SliceMoments(whitening, np.arange(200) % 40)
    expected = moments.mean_square(with_means, less)
    np.testing.assert_allclose(
        moments._mean_square_by_rows(with_means, less, moments.shares), expected, atol=1e-12
    )
