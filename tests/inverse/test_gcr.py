from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from svmir import GCR, SCR, TooLargeError, subspace_distance
from svmir.inverse.gcr import MOST_ROWS
from svmir.inverse.tubes import NO_LINE, tube_variances


def test_tube_variances_equal_the_geometry_written_out():
    random = np.random.default_rng(0)
    Z, y = random.normal(size=(37, 3)), random.normal(size=37)
    Z[20] = Z[3]
    expected = []
    for i, j in combinations(range(37), 2):
        length = np.linalg.norm(Z[j] - Z[i])
        inside = np.linalg.norm(np.cross(Z - Z[i], Z[j] - Z[i]), axis=1) <= 0.8 * length
        expected.append(y[inside].var(ddof=1) if length else NO_LINE)
    found = tube_variances(squareform(pdist(Z, "sqeuclidean")), y, 0.8)
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_it_recovers_a_trend_and_a_bowl():
    X = np.random.default_rng(0).normal(size=(600, 4))
    assert subspace_distance(GCR(2).fit(X, X[:, 0] + X[:, 1] ** 2).components_, np.eye(4)[:2]) < 0.2


def test_it_is_less_biased_than_simple_contours_if_x_is_not_elliptical():
    X = np.random.default_rng(0).uniform(-1, 1, size=(800, 4))
    X = X[X.max(axis=1) > 0.4]
    fits = (method(2).fit(X, X[:, 0] + X[:, 1] ** 2) for method in (GCR, SCR))
    general, simple = (subspace_distance(fit.components_, np.eye(4)[:2]) for fit in fits)
    assert general < simple / 2


def test_it_follows_an_oscillating_link_on_which_simple_contours_fail():
    random, distances = np.random.default_rng(0), []
    for _ in range(5):
        X = random.normal(size=(500, 3))
        y = np.sin(4 * X[:, 1] + 1) + 0.1 * random.normal(size=500)
        fits = GCR(1).fit(X, y), SCR(1).fit(X, y)
        distances.append([subspace_distance(fit.components_, [0, 1, 0]) for fit in fits])
    general, simple = np.mean(distances, axis=0)
    assert general < 0.2
    assert simple > 0.8


def test_it_refuses_too_many_rows():
    X = np.random.default_rng(0).normal(size=(MOST_ROWS + 1, 2))
    with pytest.raises(TooLargeError, match="use SCR"):
        GCR().fit(X, X[:, 0])
