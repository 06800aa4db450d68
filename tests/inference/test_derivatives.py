import numpy as np
from scipy.stats import norm

from svmir.inference.derivatives import gradient, hessian, influence


def two_normal_classes(n):
    rng = np.random.default_rng(0)
    labels = np.resize([-1.0, 1.0], n)
    return rng.normal(size=(n, 2)) + np.outer(labels, [1, 0]), labels


def test_gradient_is_the_derivative_of_the_objective():
    X, labels = two_normal_classes(200)
    X, labels[:30] = X @ [[2, 1], [0, 3]] + 5, 0
    theta = np.array([0.4, -0.2, -0.7])

    def objective(at):
        hinge = np.abs(labels) * np.maximum(0, 1 - labels * (X @ at[:2] + at[2]))
        return np.var(X @ at[:2]) + 3 * hinge.mean()

    slopes = [(objective(theta + h) - objective(theta - h)) / 2e-7 for h in 1e-7 * np.eye(3)]
    np.testing.assert_allclose(gradient(theta, X, labels, 3), slopes, atol=1e-6)


def test_hessian_matches_its_closed_form():
    # With ψ = (2, 0) the margins are at x₁ = ±1/2, where ψ'x has density φ(1/2) / 2.
    X, labels = two_normal_classes(400_000)
    expected = 2 * np.diag([2, 1, 0]) + 50 * norm.pdf(0.5) / 2 * np.diag([0.25, 1, 1])
    found = hessian(np.array([2.0, 0, 0]), X, labels, 50)
    np.testing.assert_allclose(found, expected, rtol=0.03, atol=0.1)


def test_influence_predicts_the_effect_of_adding_rows():
    from svmir import SVMIR

    X, labels = two_normal_classes(60_000)

    def fit(rows):
        model = SVMIR(class_weight=None, C=5 / (2 * len(rows))).fit(X[rows], labels[rows])
        return np.r_[model.normals_[0], model.intercepts_]

    every, added = np.arange(len(X)), np.flatnonzero(X.sum(axis=1) > 1)[:1200]
    theta = fit(every)
    predicted = influence(theta, X, labels, 5)[added].sum(axis=0) / (len(X) + len(added))
    change = fit(np.r_[every, added]) - theta
    assert np.linalg.norm(change - predicted) < 0.15 * np.linalg.norm(change)
