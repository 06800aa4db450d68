import numpy as np
import pytest
from scipy.stats import spearmanr

from svmir import SIR, KernelSIR

random = np.random.default_rng(0)
X, new = random.normal(size=(2, 400, 4))
y = X[:, 0] * X[:, 1] + 0.2 * random.normal(size=400)


def test_it_recovers_a_product_that_sir_cannot():
    truth = new[:, 0] * new[:, 1]
    assert spearmanr(KernelSIR(1).fit(X, y).transform(new), truth).statistic > 0.95
    assert abs(spearmanr(SIR(1).fit(X, y).transform(new), truth).statistic) < 0.2


def test_the_linear_kernel_gives_the_sir_of_r(oracle):
    model = KernelSIR(kernel="linear", n_basis=oracle.X.shape[1]).fit(oracle.X, oracle.y)
    expected = oracle.results("dr")["sir_h10"]["eigenvalues"]
    np.testing.assert_allclose(model.eigenvalues_, expected, atol=1e-9)


def test_the_low_rank_route_is_close_to_the_exact_one():
    exact, low = (KernelSIR(1, n_basis=14, rank=rank).fit(X, y) for rank in (None, 150))
    assert (exact.n_anchors_, low.n_anchors_) == (400, 150)
    np.testing.assert_allclose(low.transform(new), exact.transform(new), atol=0.05)


@pytest.mark.parametrize("rank", [None, 150])
def test_training_predictors_are_standardised_uncorrelated_and_rise_with_y(rank):
    scores = KernelSIR(3, n_basis=30, rank=rank).fit_transform(X, y)
    np.testing.assert_allclose(scores.mean(axis=0), 0, atol=1e-8)
    np.testing.assert_allclose(scores.T @ scores / 400, np.eye(3), atol=1e-8)
    assert (y @ scores > 0).all()
