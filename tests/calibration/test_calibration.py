import numpy as np
import pytest

from reproduction.calibration.law import rejections
from reproduction.chapter5.design import PAIRS, TRIPLES
from reproduction.chapter5.expected import excess, expected_outcome
from reproduction.chapter5.mean_test import p_values
from reproduction.chapter5.panels import Panel
from reproduction.chapter10.halves import audit_halves


def test_the_law_passes_on_regressions_that_obey_it_and_would_not_without_the_correction():
    """Whole data sets, which do not share the calibration's shortcut to their correlations."""
    rng, (databases, sets, n) = np.random.default_rng(0), (300, 40, 25)
    X = rng.normal(size=(sets, n, 8)) * 3.0 ** -np.arange(8)
    scores, singular, _ = np.linalg.svd(X - X.mean(axis=1, keepdims=True), full_matrices=False)
    signal = X @ rng.normal(size=(sets, 8, databases)) * rng.lognormal(size=(sets, 1, 1))
    y = signal + rng.normal(size=signal.shape)
    y -= y.mean(axis=1, keepdims=True)
    correlations = abs(scores[..., :5].mT @ y) / np.linalg.norm(y, axis=1, keepdims=True)
    panel = Panel(np.full(sets, n), singular[:, :5] ** 2, correlations.transpose(2, 0, 1))
    for orders in (PAIRS, TRIPLES):
        assert 0.01 < (p_values(excess(panel, orders)) < 0.05).mean() < 0.09
    assert (p_values(panel.outcome(PAIRS) - panel.law(PAIRS)) < 0.05).mean() > 0.5


def test_the_expected_share_runs_from_a_coin_toss_to_the_law():
    eigenvalues = np.array([[16.0, 8, 4, 2, np.nan]])
    strong = Panel(np.array([10_000]), eigenvalues, np.sqrt(eigenvalues / 31))
    np.testing.assert_allclose(expected_outcome(strong, PAIRS), strong.law(PAIRS), atol=1e-3)
    none = strong._replace(correlations=eigenvalues * 1e-5)
    np.testing.assert_allclose(expected_outcome(none, PAIRS), [[0.5, 0.5, 0.5, np.nan]], atol=0.01)


def test_tied_components_take_each_order_equally():
    panel = Panel(np.array([9]), np.ones((1, 5)), np.full((1, 5), 0.3))
    for orders in (PAIRS, TRIPLES):
        np.testing.assert_allclose(panel.outcome(orders), panel.law(orders))


def test_the_calibration_sees_both_size_and_power():
    eigenvalues = np.tile(4.0 ** -np.arange(5), (80, 1))
    panel = Panel(np.full(80, 40), eigenvalues, 0.7 * np.sqrt(eigenvalues))
    rates = rejections({("arc", "gaussian"): panel}, 600, 0).set_index("truth")["rate"]
    assert rates["true"] == pytest.approx(0.05, abs=0.027)
    assert rates["flat"] > 0.8


def test_halves_of_normal_samples_differ_as_often_as_three_standard_errors_say():
    rng = np.random.default_rng(0)
    halves = audit_halves(rng.normal(0, 100, (500, 2000)), 10, rng).groupby("quantity").mean()
    assert (halves["differing"] / 2000).between(0.001, 0.006).all()
    assert halves.loc["sd", "found"] > 1990 > 100 > halves.loc["mean", "found"]
