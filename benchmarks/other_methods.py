"""pHd against statsmodels, and the other Chapter 7 and kernel methods against plain peers.

Except for pHd's targets, X is correlated and heavy-tailed, in shapes that nothing was tuned to.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import cdist, pdist
from scipy.stats import spearmanr
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import KernelPCA
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC
from statsmodels.regression import dimred

import svmir
from benchmarks.peers import Peers
from benchmarks.timing import Comparison, best_time
from svmir.core.base import Reducer
from svmir.core.response import Response
from svmir.covariance.whitening import whiten
from svmir.forward.kdr import response_features, starting_bases
from svmir.inverse.gcr import default_radius
from svmir.numeric.arrays import Floats

Fit = Callable[[Floats, Floats], Floats]


def sample(n: int, p: int, heavy: bool = True) -> tuple[Floats, Floats]:
    random = np.random.default_rng([n, p])
    X = random.standard_normal((n, p))
    if heavy:
        X = (X + random.standard_normal((n, 1))) / np.sqrt(random.chisquare(5, (n, 1)) / 2.5)
    return X, X[:, 0] * (X[:, 1] + 2) + 0.3 * random.standard_normal(n)


def plain_whitening(X: Floats) -> tuple[Floats, Floats]:
    root = np.linalg.inv(np.linalg.cholesky(np.cov(X.T, bias=True)))
    return (X - X.mean(axis=0)) @ root.T, root


def statsmodels_phd(X: Floats, y: Floats) -> Floats:
    # It uses NumPy's general eigenvalue routine, whose results are always complex.
    return dimred.PHD(y, X).fit().params[:, :2].T.real


def plain_iht(X: Floats, y: Floats) -> Floats:
    (Z, root), y = plain_whitening(X), (y - y.mean()) / y.std()
    powers = [Z.T @ y / len(y)]
    hessian = (Z.T * (y - Z @ powers[0])) @ Z / len(y)
    hessian /= max(np.linalg.norm(hessian, 2), 1)
    for _ in range(X.shape[1] - 1):
        powers.append(hessian @ powers[-1])
    return np.linalg.svd(powers)[2][:2] @ root


def plain_contours(Z: Floats, variation: Floats) -> Floats:
    chosen = variation <= np.quantile(variation, 0.1, method="inverted_cdf")
    first, second = (rows[chosen] for rows in np.triu_indices(len(Z), 1))
    differences = Z[first] - Z[second]
    return np.linalg.eigh(differences.T @ differences)[1][:, :2].T


def plain_scr(X: Floats, y: Floats) -> Floats:
    Z, root = plain_whitening(X)
    return plain_contours(Z, pdist(y[:, None])) @ root


def plain_gcr(X: Floats, y: Floats) -> Floats:
    (Z, root), variances = plain_whitening(X), []
    for i in range(len(Z) - 1):
        offsets = Z - Z[i]
        squares = np.sum(offsets**2, axis=1)
        across = squares - (offsets[i + 1 :] @ offsets.T) ** 2 / squares[i + 1 :, None]
        inside = (across <= default_radius(Z.shape[1]) ** 2).astype(np.float64)
        count = inside.sum(axis=1)
        variances.append((inside @ y**2 - (inside @ y) ** 2 / count) / (count - 1))
    return plain_contours(Z, np.concatenate(variances)) @ root


def plain_kdr(X: Floats, y: Floats) -> Floats:
    """The same contrast from one of our two starts, with whole Gram matrices."""
    whitening, features = whiten(X), response_features(Response(y))
    Z, n = whitening.scores, len(X)

    def contrast(entries: Floats) -> tuple[float, Floats]:
        basis, triangle = np.linalg.qr(entries.reshape(-1, 2))
        points = Z @ basis / 1.5
        gram = np.exp(-cdist(points, points, "sqeuclidean") / 2)
        centred = gram - gram.mean(axis=0) - gram.mean(axis=1)[:, None] + gram.mean()
        weights = np.linalg.solve(centred + 0.5 * np.eye(n), features)
        pulls = weights @ weights.T * gram
        gradient = Z.T @ (pulls.sum(axis=1)[:, None] * points - pulls @ points) / (1.5 * n)
        gradient = (gradient - basis @ (basis.T @ gradient)) @ np.linalg.inv(triangle).T
        return 0.5 / n * np.sum(weights * features), gradient.ravel()

    start = starting_bases(whitening, Response(y))[0][:, :2]
    found = minimize(contrast, start.ravel(), jac=True, method="L-BFGS-B")
    return (whitening.matrix @ found.x.reshape(-1, 2)).T


def cross_validated_pls(X: Floats, y: Floats) -> Floats:
    """`SeededSDR` reports a five-fold R² as its eigenvalue, so the peer computes one too."""
    cross_val_score(PLSRegression(3), X, y, cv=5)
    return PLSRegression(3).fit(X, y).coef_


def statsmodels_sir(features: Floats, y: Floats) -> Floats:
    return features @ dimred.SIR(y, features).fit(slice_n=len(y) // 10).params[:, :1]


def polynomial_sir(X: Floats, y: Floats) -> Floats:
    return statsmodels_sir(PolynomialFeatures(include_bias=False).fit_transform(X), y)


def kernel_components(X: Floats) -> Floats:
    rows = StandardScaler().fit_transform(X)
    components = KernelPCA(60, kernel="rbf", gamma=0.5 / pdist(rows).mean() ** 2)
    components.set_params(eigen_solver="randomized", random_state=0)
    return make_pipeline(components, StandardScaler()).fit_transform(rows)


def svc_on_components(X: Floats, y: Floats) -> Floats:
    Z, machine = kernel_components(X), SVC(kernel="linear", C=0.5 / len(X))
    normals = [machine.fit(Z, y > cut).coef_[0] for cut in np.quantile(y, [0.2, 0.4, 0.6, 0.8])]
    return Z @ np.linalg.svd(normals)[2][:1].T


def compare(
    estimator: Reducer, peer: str, fit: Fit, n: int, p: int, target: float | None = None
) -> Comparison:
    """`fit` returns directions as rows, or for a nonlinear method the first predictor."""
    X, y = sample(n, p, heavy=peer != "statsmodels")
    ours, theirs = estimator.fit(X, y), fit(X, y)
    if hasattr(ours, "components_"):
        distance = svmir.subspace_distance(ours.components_, theirs)
        accuracy = f"subspaces {distance:.0e} apart"
    else:
        rho = abs(spearmanr(ours.transform(X), theirs).statistic)
        accuracy = f"rank correlation {rho:.4f}"
    times = (best_time(partial(work, X, y), least=1) for work in (estimator.fit, fit))
    work = f"`{type(estimator).__name__}`, {n:,} × {p:,}"
    return Comparison(work, peer, next(times), next(times), target, accuracy)


def comparisons(peers: Peers) -> Iterator[Comparison]:
    phd = svmir.PHD(2, hessian="response")
    yield compare(phd, "statsmodels", statsmodels_phd, 200, 10)
    yield compare(phd, "statsmodels", statsmodels_phd, 100_000, 20, target=2)
    yield compare(
        svmir.OLS(),
        "LinearRegression",
        lambda X, y: LinearRegression().fit(X, y).coef_,
        150_000,
        37,
    )
    yield compare(svmir.IHT(2), "NumPy", plain_iht, 150_000, 37)
    yield compare(svmir.SCR(2), "NumPy, over all pairs", plain_scr, 3_500, 13)
    yield compare(svmir.GCR(2), "NumPy, a row at a time", plain_gcr, 700, 7)
    yield compare(svmir.KDR(2), "NumPy, whole Gram matrices", plain_kdr, 1_000, 8)
    yield compare(
        svmir.SeededSDR(seed="covariance", n_powers=3),
        "PLSRegression, cross-validated likewise",
        cross_validated_pls,
        300,
        12_000,
    )
    yield compare(
        svmir.PolynomialSDR(1), "PolynomialFeatures, statsmodels' SIR", polynomial_sir, 40_000, 11
    )
    yield compare(
        svmir.KernelSIR(1, n_basis=60),
        "KernelPCA, statsmodels' SIR",
        lambda X, y: statsmodels_sir(kernel_components(X), y),
        3_000,
        7,
    )
    yield compare(
        svmir.KernelSVMIR(1, n_basis=60, class_weight=None),
        "KernelPCA, SVC",
        svc_on_components,
        3_000,
        7,
    )
