import numpy as np

from svmir import OPG, subspace_distance


def test_eigenvalues_are_those_of_the_gradients_outer_product():
    X = np.random.default_rng(0).normal(size=(4000, 4))
    y = 2 * X[:, 0] + np.sin(X[:, 1])
    model = OPG(2).fit(X, y)
    # E cos X = exp(−1/2) and E cos² X = (1 + exp(−2)) / 2.
    cross = 2 * np.exp(-0.5)
    expected = np.linalg.eigvalsh([[4, cross], [cross, (1 + np.exp(-2)) / 2]])[::-1] / y.var()
    np.testing.assert_allclose(model.eigenvalues_, [*expected, 0, 0], atol=0.03)
    assert subspace_distance(model.components_, np.eye(4)[:2]) < 0.02


def test_finds_a_symmetric_link_whose_average_gradient_is_zero():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 8))
    y = (X[:, 0] + X[:, 1]) ** 2 + 0.3 * rng.normal(size=300)
    assert subspace_distance(OPG(1).fit(X, y).components_, [1, 1, 0, 0, 0, 0, 0, 0]) < 0.05
