"""The stages against closed forms, finite differences and SciPy's densities."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from svmir import RefinedSVMIR
from svmir.numeric.parallel import blas_threads
from svmir.refined import waves
from svmir.refined.laws import Counts, Rows
from svmir.refined.noise import ANY_TAILS, fit_noise
from svmir.refined.penalty import penalty_path
from svmir.refined.readings import class_law
from svmir.refined.selection import select, size_charge
from svmir.refined.smooth import Channel, Smooth
from svmir.refined.space import Design, Space

METRIC = np.array([[1.0, 0.3], [-0.2, 0.6]])


@pytest.fixture
def curved():
    rng = np.random.default_rng(0)
    U = rng.normal(size=(80, 2))
    channel = Channel(np.sin(U[:, 0]) * U[:, 1] + rng.normal(size=80) / 3, rng.uniform(5, 9, 80), 2)
    return Design(Space.over(U, METRIC, 15), U), channel


def marginal_deviance(smooth):
    """Minus twice the log density of the targets, from their n × n covariance."""
    channel, features = smooth.channel, smooth.features
    covariance = features / smooth.prior @ features.T + np.diag(1 / channel.weights)
    return -2 * stats.multivariate_normal(cov=covariance).logpdf(channel.target)


def test_gradients_are_finite_differences(curved):
    design, channel = curved
    coefficients = Smooth(design.features, 3, channel).coefficients
    for axis, step in enumerate(1e-5 * np.eye(2)):
        up, down = (Design(design.space, design.indices + sign * step) for sign in (1, -1))
        slopes = (up.features - down.features) @ coefficients / 2e-5
        np.testing.assert_allclose(design.gradients(coefficients)[:, axis], slopes, atol=1e-5)


def test_the_chosen_penalty_is_the_likeliest(curved):
    design, channel = curved
    chosen = Smooth(design.features, 3, channel)
    others = [Smooth(design.features, 3, channel, chosen.penalty * k) for k in (1 / 3, 3)]
    assert marginal_deviance(chosen) < min(map(marginal_deviance, others))


def test_the_slope_in_the_metric_is_that_of_the_marginal_likelihood(curved):
    design, channel = curved
    change = np.array([[1.0, 0.5], [0.5, -2.0]])

    def deviance(step):
        stretch = np.eye(2) + step * change
        centres = design.space.centres @ stretch
        kernel = (1 + np.sum((centres[:, None] - centres) ** 2, axis=2) / 4) ** -2
        space = Space(METRIC @ stretch, centres, np.linalg.inv(np.linalg.cholesky(kernel)).T)
        return marginal_deviance(Smooth(Design(space, design.indices).features, 3, channel, 0.5))

    slope = design.metric_slope([Smooth(design.features, 3, channel, 0.5)])
    expected = (deviance(1e-4) - deviance(-1e-4)) / 2e-4
    assert np.sum(slope * change) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_selection_finds_the_likeliest_subset(seed):
    rng = np.random.default_rng(seed)
    J = rng.normal(size=(60, 12))
    z = J[:, 2:6] @ rng.normal(size=4) + rng.normal(size=60)

    def deviance(subset):
        used = J[:, np.isin(np.arange(12) // 2, subset)]
        law = stats.multivariate_normal(cov=used @ used.T + np.eye(60))
        return size_charge(len(subset), 6) - 2 * law.logpdf(z)

    best = min((s for k in range(2, 7) for s in combinations(range(6), k)), key=deviance)
    found = select(J.T @ J, J.T @ z, np.ones(6, bool), 6, thin=True)
    assert tuple(np.flatnonzero(found)) == best


def converged(law, X):
    rows, outcome = Rows(np.column_stack([np.ones(len(X)), X]), 3, np.ones(len(X))), None
    for _ in range(6):
        outcome = law.fit(rows, outcome)
    return outcome


def test_two_classes_on_a_plane_are_logistic_regression():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(500, 2))
    y = (X @ [2, -1] + rng.logistic(size=500) > 1).astype(np.intp)
    slopes = converged(class_law(y, 2), X).smooths[0].coefficients[1:]
    np.testing.assert_allclose(slopes, LogisticRegression(alpha=0.04).fit(X, y).coef_[0], atol=0.01)


def test_counts_have_the_likelihood_of_scipys_negative_binomial():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 2))
    y = rng.negative_binomial(1, 1 / (1 + np.exp(X[:, 0]))).astype(float)
    outcome = converged(Counts(y), X)
    likelihood = stats.nbinom.logpmf(y, 1, 1 / (1 + np.exp(outcome.smooths[0].fitted))).sum()
    assert (outcome.noise.freedom, outcome.noise.deviance) == (1, pytest.approx(-2 * likelihood))


def test_the_noise_has_the_likelihood_of_scipys_t():
    residuals = 2 * np.random.default_rng(0).standard_t(3, 5000)
    noise = fit_noise(residuals**2, np.ones(5000), ANY_TAILS)
    scale = stats.t.fit(residuals, fdf=3, floc=0)[2]
    assert noise.freedom == 3
    assert noise.deviance == pytest.approx(-2 * stats.t.logpdf(residuals, 3, 0, scale).sum(), 1e-4)


@pytest.mark.parametrize("p", [1, 3, 8])
def test_the_periodogram_peaks_at_the_frequency(p):
    rng = np.random.default_rng(p)
    Z, w = rng.normal(size=(200, p)), rng.normal(size=p)
    w *= 0.8 * waves._SPACING * waves._squared_reach(p) ** 0.5 / np.linalg.norm(w)
    found = waves.convincing_wave(Z, np.cos(Z @ w + 1))
    assert min(np.linalg.norm(found - w), np.linalg.norm(found + w)) < 0.3
    assert waves.convincing_wave(Z, rng.normal(size=200)) is None


@pytest.mark.parametrize(("plane", "bumps"), [(1, 1), (3, 40), (2, 0)])
def test_the_penalty_path_equals_direct_solves(plane, bumps):
    rng = np.random.default_rng(bumps)
    F = rng.normal(size=(90, plane + bumps)) * np.geomspace(1, 1e-3, plane + bumps)
    gram, moments, prior = F.T @ F, rng.normal(size=90) @ F, np.full(plane, 0.25)
    without_bumps = np.linalg.slogdet(gram[:plane, :plane] + np.diag(prior))[1]
    for penalty, *found in zip(*penalty_path(gram, moments, prior, 1e-4), strict=True):
        precision = gram + np.diag(np.append(prior, np.full(bumps, penalty)))
        expected = (
            moments @ np.linalg.solve(precision, moments),
            np.linalg.slogdet(precision)[1] - without_bumps - bumps * np.log(penalty),
            bumps - penalty * np.linalg.inv(precision)[plane:, plane:].trace(),
        )
        assert found == pytest.approx(expected, rel=1e-7, abs=1e-8)


def test_two_threads_give_the_fit_of_one_and_are_handed_back():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(17_000, 4))
    y = X[:, 0] * X[:, 1] + rng.normal(size=len(X))
    fits = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            allowed = blas_threads()
            fits.append(RefinedSVMIR(2).fit(X, y).components_)
            assert blas_threads() == allowed
    np.testing.assert_allclose(*fits, atol=1e-9)
