import numpy as np
import pytest

from svmir import OLS, SIR, SVMIR, KernelSIR, bootstrap, standard_errors


def sample(seed, n=1000, noise=1.0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    return X, X[:, 0] + 2 * X[:, 1] + noise * rng.normal(size=n)


@pytest.mark.parametrize(("scheme", "C"), [("lvr", 1.0), ("ova", 1.0), ("lvr", 0.001)])
def test_standard_errors_match_the_spread_over_samples(scheme, C):
    found = []
    for seed in range(200):
        X, y = sample(seed)
        X = X @ [[1, 0.5, 0], [0, 2, 1], [0, 0, 1]] + 0.3
        found.append(standard_errors(SVMIR(1, scheme=scheme, C=C, n_slices=3).fit(X, y), X, y))
    for part in ("components", "normals", "intercepts"):
        spread = np.std([getattr(one, part).estimate for one in found], axis=0)
        errors = np.mean([getattr(one, part).standard_error for one in found], axis=0)
        # A standard deviation from 200 samples errs by 5%.
        np.testing.assert_allclose(errors, spread, rtol=0.2, err_msg=part)


def test_the_bootstrap_agrees_with_the_influence_function():
    X, y = sample(0, 2000)
    model = SVMIR(1, n_slices=3).fit(X, y)
    resampled, asymptotic = bootstrap(model, X, y, n_resamples=150), standard_errors(model, X, y)
    for part in ("components", "normals"):
        ratios = getattr(resampled, part).standard_error / getattr(asymptotic, part).standard_error
        assert 0.8 < ratios.mean() < 1.25


def test_the_bootstrap_matches_least_squares_theory_in_any_row_order():
    X, y = sample(0)
    found = bootstrap(OLS(), X, y, n_resamples=300).components
    assert found.standard_error[0, 2] == pytest.approx(1 / np.sqrt(5 * 1000), rel=0.15)
    backwards = bootstrap(OLS(), X[::-1], y[::-1], n_resamples=300).components
    np.testing.assert_allclose(backwards.lower, found.lower)


def test_the_bootstrap_takes_text_classes():
    X, y = sample(0, 200)
    found = bootstrap(SVMIR(1), X, np.where(y > 0, "up", "down"), n_resamples=20)
    assert found.failed == 0
    assert found.normals.lower[0, 1] > 0


def test_where_the_theory_fails_it_is_refused():
    X, y = sample(0, 400)
    for model, rows, response, cause in [
        (SVMIR(1, covariance="shrinkage"), X, y, "classical covariance"),
        (SVMIR(1), np.c_[X, X[:, 0]], y, "collinear"),
        (SVMIR(1, n_slices=2), np.sign(X), y, "discrete predictors"),
        (SVMIR(1, C=1000), X + 9 * (y > 0)[:, None], y > 0, "almost perfectly"),
    ]:
        with pytest.raises(ValueError, match=cause):
            standard_errors(model.fit(rows, response), rows, response)
    with pytest.raises(ValueError, match="data that the estimator was fitted to"):
        standard_errors(SVMIR(1).fit(X, y), *sample(1, 400))
    with pytest.raises(TypeError, match="Use bootstrap"):
        standard_errors(SIR(1).fit(X, y), X, y)
    with pytest.raises(TypeError, match="linear directions"):
        bootstrap(KernelSIR(1), X, y)
    with pytest.raises(ValueError, match="as many columns as rows"):
        bootstrap(SIR(1), np.random.default_rng(0).normal(size=(20, 30)), y[:20])


def test_a_vanished_normal_has_infinite_errors():
    X, y = sample(0, noise=6)
    model = SVMIR(1).fit(X, y)
    with pytest.warns(UserWarning, match="vanished"):
        found = standard_errors(model, X, y)
    assert np.isinf(found.normals.upper).all(axis=1).tolist() == model.vanished_.tolist()
    assert np.isfinite(found.components.standard_error).all()


def test_tied_eigenvalues_are_flagged():
    corners = np.tile([[1, 0], [-0.5, 0.75**0.5], [-0.5, -(0.75**0.5)]], (300, 1))
    y, rng = np.tile([0, 1, 2], 300), np.random.default_rng(0)
    samples = corners + rng.normal(size=(40, 900, 2))
    with pytest.warns(UserWarning, match="cannot be told"):
        flags = [standard_errors(SVMIR(2).fit(X, y), X, y).separated for X in samples]
    assert np.mean(flags) < 0.2
