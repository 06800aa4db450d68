import tracemalloc

import numpy as np

from svmir import SVMIR


def test_more_predictors_than_rows_beats_chance_without_a_square_matrix():
    rng, n, p = np.random.default_rng(0), 100, 5000
    factors = rng.normal(size=(3 * n, 5))
    X = factors @ rng.normal(scale=0.3, size=(5, p)) + rng.normal(size=(3 * n, p))
    signal = factors[:, 0] + factors[:, 1]
    y = signal + 0.5 * rng.normal(size=3 * n)
    SVMIR(1).fit(X[:n, :200], y[:n])  # so that compiling is not counted
    tracemalloc.start()
    model = SVMIR(1).fit(X[:n], y[:n])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * p * p / 5
    assert abs(np.corrcoef(model.transform(X[n:])[:, 0], signal[n:])[0, 1]) > 0.9
