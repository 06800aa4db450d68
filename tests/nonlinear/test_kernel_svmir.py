import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.decomposition import KernelPCA
from sklearn.svm import SVC

from svmir import DR, SVMIR, KernelSVMIR, TooLargeError

random = np.random.default_rng(0)
(X, new), noise = random.normal(size=(2, 400, 4)), 0.2 * random.normal(size=400)


def radius(rows):
    return np.hypot(rows[:, 0], rows[:, 1])


def agreement(model, truth):
    return spearmanr(model.transform(new)[:, 0], truth).statistic


@pytest.mark.parametrize("scheme", ["lvr", "ova"])
def test_it_recovers_a_radius_that_no_linear_predictor_holds(scheme):
    y = radius(X) + noise
    assert agreement(KernelSVMIR(1, scheme=scheme).fit(X, y), radius(new)) > 0.95
    assert abs(agreement(DR(1).fit(X, y), radius(new))) < 0.2


def test_it_minimises_9_25_as_libsvm_does_on_scikit_learns_components():
    labels = radius(X) + noise > 1.2
    ours = KernelSVMIR(C=1.0, class_weight=None, bandwidth=2.0, n_basis=20, standardize=False).fit(
        X, labels
    )
    basis = KernelPCA(20, kernel="rbf", gamma=1 / 8, eigen_solver="dense").fit(X)
    scale = basis.transform(X).std(axis=0)
    machine = SVC(kernel="linear", tol=1e-7).fit(basis.transform(X) / scale, labels)
    expected = basis.transform(new) / scale @ machine.coef_[0] / np.linalg.norm(machine.coef_)
    np.testing.assert_allclose(ours.transform(new)[:, 0], expected, atol=1e-4)


def test_the_linear_kernel_gives_svmir():
    y = X[:, 0] / (0.5 + (X[:, 1] + 1.5) ** 2) + noise
    ours, linear = KernelSVMIR(2, kernel="linear", n_basis=4, C=1.0).fit(X, y), SVMIR(2).fit(X, y)
    expected = linear.transform(new) / linear.transform(X).std(axis=0)
    np.testing.assert_allclose(abs(ours.transform(new)), abs(expected), atol=1e-4)


def test_a_nearly_full_basis_fits_noise():
    fitted = KernelSVMIR(kernel="laplace", n_basis=98, C=1.0).fit_transform(
        X[:100], noise[:100] > 0
    )
    assert np.array_equal(fitted[:, 0] > 0, noise[:100] > 0)
    assert KernelSVMIR(kernel="laplace").fit(X[:100], noise[:100] > 0).n_basis_ < 15
    with pytest.raises(ValueError, match="fit any y"):
        KernelSVMIR(n_basis=99).fit(X[:100], noise[:100])


def test_many_rows_take_the_low_rank_route():
    long = random.normal(size=(2500, 4))
    model = KernelSVMIR(1, n_basis=20).fit(long, radius(long))
    assert model.n_anchors_ == 600
    assert agreement(model, radius(new)) > 0.98


def test_it_refuses_too_many_values():
    long = random.normal(size=(300_000, 1))
    with pytest.raises(TooLargeError, match="lower n_basis"):
        KernelSVMIR().fit(long, long[:, 0])
