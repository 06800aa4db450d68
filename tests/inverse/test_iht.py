import numpy as np
import pytest
from helpers import assert_same_directions

from svmir import IHT, UndeterminedDirectionError, subspace_distance
from svmir.inverse.iht import iht_spectrum

X = np.random.default_rng(0).normal(size=(20_000, 5))


@pytest.mark.parametrize("hessian", ["response", "residual"])
def test_it_recovers_a_trend_and_its_curvature(hessian):
    model = IHT(2, hessian=hessian).fit(X, X[:, 0] * (X[:, 0] + X[:, 1] + 2))
    assert subspace_distance(model.components_, np.eye(5)[:2]) < 0.15


def test_it_equals_the_powers_written_out():
    slope, hessian = X[0, :4], 0.1 * (X[1:5, :4] + X[1:5, :4].T)
    powers = np.array([np.linalg.matrix_power(hessian, j) @ slope for j in range(4)])
    eigenvalues, vectors = np.linalg.eigh(powers.T @ powers)
    found = iht_spectrum(slope, hessian)
    np.testing.assert_allclose(found.eigenvalues, eigenvalues[::-1], atol=1e-12)
    assert_same_directions(found.vectors.T[:3], vectors.T[::-1][:3], atol=1e-7)


def test_high_powers_do_not_drown_the_slope():
    hessian = np.diag(np.r_[50.0, np.zeros(399)])
    found = iht_spectrum(np.r_[1.0, 1.0, np.zeros(398)], hessian)
    assert subspace_distance(found.vectors.T, np.eye(400)[:2]) < 1e-9


def test_it_misses_a_direction_that_the_slope_never_reaches():
    mirrored = np.vstack([X[:, :2], X[:, :2] * [1, -1]])
    y = mirrored[:, 0] + mirrored[:, 1] ** 2
    assert subspace_distance(IHT().fit(mirrored, y).components_, [1, 0]) < 1e-9
    with pytest.raises(UndeterminedDirectionError, match="nowhere new"):
        IHT(2).fit(mirrored, y)
