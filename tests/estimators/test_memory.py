"""Methods that are linear in n hold little more than X."""

import tracemalloc

import numpy as np
import pytest

from svmir import IHT, OLS, PHD, SCR, SeededSDR


@pytest.mark.parametrize("method", [OLS, PHD, IHT, SCR, SeededSDR])
def test_the_peak_is_under_four_times_x_with_x_counted(method):
    X = np.random.default_rng(0).normal(size=(100_000, 20))
    y = X[:, 0] + X[:, 1] ** 2
    tracemalloc.start()
    method(1).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert X.nbytes + peak < 4 * X.nbytes
