import numpy as np

from svmir import SAE, subspace_distance
from svmir.forward.iterations import structure_adaptive
from svmir.forward.regression import Regression


def cosines(d, seed, n=400):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 8))
    return X, np.cos(1.5 * X[:, :d]).sum(axis=1) + 0.1 * rng.normal(size=n)


def test_adapting_the_windows_beats_round_ones():
    X, y = cosines(2, 0)
    first, last = (
        subspace_distance(
            structure_adaptive(Regression(X, y[:, None]), 2, k).vectors.T[:2], np.eye(8)[:2]
        )
        for k in (1, 6)
    )
    assert last < min(0.1, first / 2)


def test_accuracy_falls_past_three_directions():
    def error(d):
        fits = (SAE(d).fit(*cosines(d, seed)).components_ for seed in range(4))
        return np.mean([subspace_distance(fit, np.eye(8)[:d]) for fit in fits])

    # Two and six directions in eight have as many parameters, and the same chance level.
    assert error(6) > 3 * error(2)
