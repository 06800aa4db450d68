import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.metrics.pairwise import rbf_kernel

from svmir import KDR, TooLargeError, subspace_distance
from svmir.core.response import Response
from svmir.forward.conditional_covariance import Contrast
from svmir.forward.kdr import MOST_ROWS, response_features

random = np.random.default_rng(0)
X, noise = random.normal(size=(400, 5)), random.normal(size=400)


def test_the_contrast_and_its_gradient_equal_the_formula_with_whole_gram_matrices():
    Z, features = X[:80], response_features(Response(X[:80, 0] * X[:80, 1]))
    centring, basis = np.eye(80) - 1 / 80, np.linalg.qr(X[-5:, :2]).Q

    def written_out(entries):
        gram = centring @ rbf_kernel(Z @ entries.reshape(5, 2), gamma=0.5 / 1.5**2) @ centring
        return 0.01 * np.trace(features @ features.T @ np.linalg.inv(gram + 0.8 * np.eye(80)))

    value, gradient, _ = Contrast(Z, features, 1.5, 0.01).evaluate(basis)
    assert value == pytest.approx(written_out(basis), rel=1e-6)
    np.testing.assert_allclose(
        gradient.ravel(), approx_fprime(basis.ravel(), written_out), atol=1e-5
    )


def test_it_recovers_a_plane_from_skewed_dependent_predictors():
    skewed = np.exp(0.5 * X)
    skewed[:, 2] += skewed[:, 0] ** 2
    y = skewed[:, 0] / (0.5 + skewed[:, 1] ** 2) + 0.05 * noise
    assert subspace_distance(KDR(2).fit(skewed, y).components_, np.eye(5)[:2]) < 0.15


def test_it_finds_a_direction_that_moves_only_the_variance():
    model = KDR(1).fit(X, X[:, 2] ** 2 * noise)
    assert subspace_distance(model.components_, np.eye(5)[2]) < 0.2


def test_it_separates_classes_in_rings():
    rings = np.array(list("abc"))[np.digitize(np.hypot(X[:, 0], X[:, 1]), [0.9, 1.5])]
    assert subspace_distance(KDR().fit(X, rings).components_, np.eye(5)[:2]) < 0.15


@pytest.mark.parametrize(("signal", "dimension"), [(X[:, 0] ** 2, 1), (X[:, 0] * X[:, 1], 2)])
def test_cross_validation_finds_the_dimension(signal, dimension):
    assert KDR("auto").fit(X, signal + 0.2 * noise).n_components_ == dimension


def test_it_refuses_too_many_rows():
    long = random.normal(size=(MOST_ROWS + 1, 2))
    with pytest.raises(TooLargeError, match="use DR"):
        KDR().fit(long, long[:, 0])
