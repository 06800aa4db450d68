import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from svmir import SIR, PolynomialSDR, TooLargeError

random = np.random.default_rng(0)
(X, new), noise = random.normal(size=(2, 600, 4)), 0.2 * random.normal(size=600)


def index(rows):
    return rows[:, 0] + rows[:, 1] * rows[:, 2]


def agreement(model, truth):
    return abs(np.corrcoef(model.transform(new)[:, 0], truth)[0, 1])


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_the_global_estimate_is_sir_on_scikit_learns_features(degree):
    y = index(X) + noise
    theirs = make_pipeline(PolynomialFeatures(degree, include_bias=False), SIR(1)).fit(X, y)
    ours = PolynomialSDR(1, degree=degree).fit(X, y)
    assert agreement(ours, theirs.transform(new)[:, 0]) == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize(
    ("estimation", "least"), [("global", 0.99), ("invariant", 0.98), ("nonlinear", 0.9)]
)
def test_one_predictor_holds_an_interaction_that_linear_sir_cannot(estimation, least):
    y = index(X) + noise
    assert agreement(PolynomialSDR(1, estimation=estimation).fit(X, y), index(new)) > least
    assert agreement(SIR(1).fit(X, y), index(new)) < 0.75


def test_invariant_aggregation_lessens_the_bias_of_features_that_are_not_elliptical():
    long = random.normal(size=(4000, 3))
    y = np.sin(1.2 * index(long))
    whole, local = (PolynomialSDR(1, estimation=e).fit(long, y) for e in ("global", "invariant"))
    errors = [
        1 - np.corrcoef(m.transform(long)[:, 0], index(long))[0, 1] ** 2 for m in (whole, local)
    ]
    assert errors[0] > 0.03
    assert errors[1] < errors[0] / 2


def test_the_coefficients_state_the_predictor():
    model = PolynomialSDR(2).fit(3 * X + 5, index(X) + noise)
    standard = (new - model.mean_) / model.scale_
    features = np.column_stack([standard[:, term].prod(axis=1) for term in model.terms_])
    np.testing.assert_allclose(
        features @ model.coefficients_.T + model.intercepts_, model.transform(new), atol=1e-10
    )


def test_it_refuses_too_many_features():
    with pytest.raises(TooLargeError, match="Lower the degree"):
        PolynomialSDR(degree=20).fit(X, noise)


def test_features_that_overflow_are_an_error():
    with pytest.raises(ValueError, match="overflow"):
        PolynomialSDR().fit(X, index(X)).transform(1e200 * new)
