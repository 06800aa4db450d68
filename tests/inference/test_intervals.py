import numpy as np
import pandas as pd
import pytest

from svmir import OLS, SIR, SVMIR, KernelSIR, bootstrap, standard_errors


def sample(seed, n=1000, noise=1.0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    return X, X[:, 0] + 2 * X[:, 1] + noise * rng.normal(size=n)


@pytest.mark.parametrize(
    ("settings", "classes"),
    [
        ({"class_weight": None}, False),
        ({"scheme": "ova", "class_weight": "balanced"}, False),
        ({"C": 0.001, "class_weight": "balanced"}, False),
        ({}, True),
        ({"loss": "logistic", "scheme": "ova", "class_weight": "balanced"}, False),
        ({"loss": "squared"}, True),
        ({"loss": "quantile"}, False),
    ],
)
def test_standard_errors_match_the_spread_over_samples(settings, classes):
    models, found = [], []
    for seed in range(150):
        X, y = sample(seed)
        X, y = X @ [[1, 0.5, 0], [0, 2, 1], [0, 0, 1]] + 0.3, y > 2 if classes else y
        models.append(SVMIR(1, n_slices=3, **settings).fit(X, y))
        if seed < 30:
            found.append(standard_errors(models[-1], X, y))
    for part in ("components", "normals", "intercepts"):
        spread = np.std([getattr(model, f"{part}_") for model in models], axis=0)
        errors = np.mean([getattr(one, part).standard_error for one in found], axis=0)
        # A standard deviation from 150 samples errs by 6%, so the entries are judged together.
        assert 0.85 < np.mean(errors / spread) < 1.2, part


def test_the_bootstrap_agrees_with_the_influence_function():
    X, y = sample(0, 2000)
    model = SVMIR(1, n_slices=3).fit(X, y)
    resampled, asymptotic = bootstrap(model, X, y, n_resamples=80), standard_errors(model, X, y)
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
    with pytest.raises(ValueError, match="use bootstrap with sample_weight"):
        standard_errors(SVMIR(1).fit(X, y, sample_weight=np.exp(X[:, 2])), X, y)
    with pytest.raises(TypeError, match="Use bootstrap"):
        standard_errors(SIR(1).fit(X, y), X, y)
    with pytest.raises(TypeError, match="linear directions"):
        bootstrap(KernelSIR(1), X, y)
    with pytest.raises(ValueError, match="as many columns as rows"):
        bootstrap(SIR(1), np.random.default_rng(0).normal(size=(20, 30)), y[:20])


def asymptotic(model, X, y):
    return standard_errors(model.fit(X, y), X, y)


def resampled(model, X, y):
    return bootstrap(model, X, y, n_resamples=30)


both_kinds = pytest.mark.parametrize("intervals", [asymptotic, resampled])


@both_kinds
@pytest.mark.parametrize("class_weight", ["balanced", None])
def test_a_weak_or_vanished_normal_gets_no_intervals(intervals, class_weight):
    X, y = sample(0)
    y = np.where(y > 1, y + 9, np.abs(X[:, 2]))
    with pytest.warns(UserWarning, match="hyperplane 1.*too weak, or vanished"):
        found = intervals(SVMIR(1, class_weight=class_weight, scheme="ova", n_slices=3), X, y)
    assert found.normals.given.tolist() == found.intercepts.given.tolist() == [False, True, True]
    assert np.isinf(found.normals.upper[0]).all()
    assert found.components.given.all()


@both_kinds
def test_tied_directions_get_no_intervals(intervals):
    corners = np.tile([[1, 0], [-0.5, 0.75**0.5], [-0.5, -(0.75**0.5)]], (300, 1))
    y, rng = np.tile([0, 1, 2], 300), np.random.default_rng(0)
    for X in corners + rng.normal(size=(5, 900, 2)):
        with pytest.warns(UserWarning, match="direction 1, 2.*cannot be told"):
            assert not intervals(SVMIR(2), X, y).components.given.any()


@both_kinds
@pytest.mark.filterwarnings("ignore:No intervals")
def test_noise_gets_no_intervals(intervals):
    for seed in range(5):
        X, y = sample(seed, 300, noise=1e6)
        assert not intervals(SVMIR(1), X, y).components.given.any()


@both_kinds
def test_a_direction_whose_length_is_noise_is_still_covered(intervals):
    # The estimate is nearly (0, 0, ±1), and to first order it looks precise.
    X, y = sample(0)
    found = intervals(SVMIR(1), X * [1, 1, 1e-4], y).components
    truth = np.array([1, 2, 0]) / np.sqrt(5)
    assert np.all((found.lower <= truth) & (truth <= found.upper))
    assert (found.lower[0, :2] > 0).all()


@both_kinds
def test_an_entry_of_one_is_covered_among_many_columns(intervals):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 30))
    found = intervals(SVMIR(1, loss="squared"), X, X[:, 0] + rng.normal(size=1000)).components
    assert found.lower[0, 0] < 1 < found.upper[0, 0]


@both_kinds
def test_intervals_carry_the_predictors_names(intervals):
    X, y = sample(0)
    found = intervals(SVMIR(1), pd.DataFrame(X, columns=["age", "dose", "mass"]), y)
    assert found.components.names == ("age", "dose", "mass")
    assert found.normals.to_frame().loc[(2, "dose"), "upper"] == found.normals.upper[1, 1]
    assert "mass" in repr(found)


def test_the_bootstrap_draws_rows_with_their_weights():
    X, y = sample(0)
    weights = np.where(np.arange(1000) < 250, 1.0, 1e-6)
    errors = [
        bootstrap(SVMIR(1, loss="squared"), X, y, sample_weight=each, n_resamples=100)
        for each in (None, weights)
    ]
    ratio = errors[1].components.standard_error / errors[0].components.standard_error
    assert ratio.mean() == pytest.approx(2, rel=0.25)


def test_a_shrunk_fit_has_distances_and_no_intervals():
    with pytest.warns(UserWarning, match="shrank its covariance"):
        found = resampled(SVMIR(1, covariance="shrinkage"), *sample(0, 200))
    assert not found.components.given.any()
    assert found.normals is None
    assert len(found.distances) == 30
