import numpy as np
import pytest

from reproduction.chapter10.models import MODELS
from svmir import DR, SIR, SVMIR
from svmir.core.relation import _like_rows


def sample(model, n, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 10))
    return X, MODELS[model].signal(X) + 0.2 * rng.normal(size=n)


@pytest.mark.parametrize("method", [SVMIR, SIR, DR])
@pytest.mark.parametrize(("criterion", "n"), [("ladle", 1000), ("bic", 10_000)])
@pytest.mark.parametrize(("model", "d"), [("1", 1), ("2", 2), ("3", 2)])
def test_the_dimension_is_found(method, criterion, n, model, d):
    assert method("auto", criterion=criterion).fit(*sample(model, n)).n_components_ == d


def test_a_close_call_does_not_depend_on_row_order_or_units():
    chosen = set()
    for seed in range(12):
        X, y = sample("3", 120, seed)
        count = SIR("auto").fit(X, y).n_components_
        assert SIR("auto").fit(X[::-1] * np.logspace(-6, 6, 10), y[::-1]).n_components_ == count
        chosen.add(count)
    assert len(chosen) > 1


@pytest.mark.parametrize("d", [6, 7])
def test_many_equally_strong_directions_are_all_kept(d):
    y = np.arange(4000) % (d + 1)
    X = np.random.default_rng(0).normal(size=(4000, 7)) + 3 * np.eye(8, 7)[y] * (y < d)[:, None]
    assert SIR("auto").fit(X, y).n_components_ == d


def test_a_class_of_one_row_may_miss_a_resample():
    X, y = sample("1", 100)
    labels = np.where(y > 0, "up", "down")
    labels[0] = "odd"
    assert SVMIR("auto").fit(X, labels).n_components_ == 1


def test_an_unknown_criterion_is_named():
    with pytest.raises(ValueError, match="criterion"):
        SIR("auto", criterion="aic").fit(*sample("1", 100))


def test_a_long_table_is_permuted_through_rows_with_its_second_moments():
    rng = np.random.default_rng(0)
    Z, rare = rng.lognormal(size=(200_000, 2)), np.arange(200_000)[:, None] % 50_000 == 7
    rows, factors = _like_rows(Z[:, 0].argsort(), Z, 1.0 * rare)
    assert len(rows) <= 20_000
    assert rare[rows].sum() == 4
    few = Z[rows] * factors
    np.testing.assert_allclose(few.T @ few, Z.T @ Z, rtol=0.03)


@pytest.mark.parametrize("d", [1, 2])
def test_the_dimension_of_a_long_table(d):
    rng = np.random.default_rng(d)
    X = rng.normal(size=(60_000, 4))
    y = X[:, 0] + np.exp((d - 1) * X[:, 1]) * rng.normal(size=len(X))
    assert SIR("auto").fit(X, y).n_components_ == d
