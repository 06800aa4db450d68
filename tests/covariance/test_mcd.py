import json
from pathlib import Path

import numpy as np
import pytest
from helpers import Oracle
from sklearn.covariance import MinCovDet

from svmir import robust_covariance
from svmir.covariance.mcd import small_sample_factor

FOLDER = Path(__file__).parents[1] / "oracles" / "sim_ratio"
ROBUSTBASE = json.loads((FOLDER / "robustbase.json").read_text())


def log_determinant(rows):
    return np.linalg.slogdet(np.cov(rows.T))[1]


def test_equal_to_covmcd_of_r():
    X = Oracle(FOLDER).X
    X[:20] += 8
    ours = robust_covariance(X)
    theirs = np.array(ROBUSTBASE["best"]) - 1
    assert ours.raw_support.sum() == len(theirs)
    assert log_determinant(X[ours.raw_support]) <= log_determinant(X[theirs])
    np.testing.assert_allclose(ours.location, ROBUSTBASE["center"], atol=1e-10)
    np.testing.assert_allclose(ours.covariance.ravel(), ROBUSTBASE["cov"], atol=1e-10)
    np.testing.assert_allclose(
        ours.whitener.T @ ours.covariance @ ours.whitener, np.eye(6), atol=1e-9
    )


@pytest.mark.parametrize(
    ("p", "n", "raw", "reweighted"), ROBUSTBASE["p_n_raw_and_reweighted_factors"]
)
def test_small_sample_factors_equal_those_of_r(p, n, raw, reweighted):
    assert small_sample_factor(int(p), n, 0.75, raw=True) == pytest.approx(raw)
    assert small_sample_factor(int(p), n, 0.75) == pytest.approx(reweighted)


def test_the_determinant_is_on_average_no_larger_than_scikit_learns():
    gaps = []
    for seed in range(10):
        X = np.random.default_rng(seed).normal(size=(200, 10))
        ours = robust_covariance(X).raw_support
        peer = MinCovDet(support_fraction=(ours.sum() + 0.5) / 200, random_state=seed).fit(X)
        gaps.append(log_determinant(X[ours]) - log_determinant(X[peer.raw_support_]))
    assert np.mean(gaps) <= 1e-12


@pytest.mark.parametrize("n", [300, 20_000])
@pytest.mark.parametrize("distance", [8, 1e9])
def test_a_fifth_of_the_rows_anywhere_leave_it_near_the_truth(n, distance):
    X = np.random.default_rng(0).normal(size=(n, 4))
    X[: n // 5] += distance
    ours = robust_covariance(X)
    assert not ours.support[: n // 5].any()
    np.testing.assert_allclose(ours.covariance, np.eye(4), atol=5 / np.sqrt(n) + 0.07)


def test_a_rare_binary_column_is_named_as_the_cause():
    X = np.random.default_rng(0).normal(size=(200, 3))
    X[:, 2] = X[:, 2] > 1.5
    with pytest.raises(ValueError, match="binary or nearly constant"):
        robust_covariance(X)


@pytest.mark.parametrize("offset", [0.1, 1 / 3, 1234.567])
def test_a_binary_column_whose_rarer_value_is_lost_only_on_reweighting(offset):
    X = (np.arange(1000) < 255)[:, None] + offset
    with pytest.raises(ValueError, match="singular"):
        robust_covariance(X)
