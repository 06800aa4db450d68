"""Limits within which the ladle chooses, which keep it from counting noise or missing the plain."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np

from svmir.core.relation import means_differ, permutations
from svmir.core.sample import Sample
from svmir.core.targets import smooth_targets
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats, Indices

_WAVES = 6
_STRICT, _LENIENT = 0.002, 0.2
# In a long table even a trifle is significant. A plain direction has this share of the first's R².
_WORTH_KEEPING = 0.1
_SHUFFLES = 5


def bounds_from_means(whitening: Whitening, sample: Sample, order: Indices) -> tuple[int, int]:
    """The directions in which E(Z | y) varies plainly, and those in which it may.

    As in Cook and Yin (2001), what is left of Z and of y past the leading pairs of directions is
    tested by permutation: at a strict level for the one count, and a lenient one for the other.
    """
    targets = smooth_targets(sample, _WAVES)
    Z, weighted = whitening.scores, whitening.weigh(targets.T).T
    left, singular, right = np.linalg.svd(Z.T @ weighted, full_matrices=False)
    targets, rank = targets @ right.T, int(np.count_nonzero(singular > 1e-7 * singular[0]))
    explained = singular[:rank] ** 2 / targets[:, :rank].var(axis=0)
    plain = 1
    for k in range(1, rank):
        rest = replace(
            whitening, matrix=whitening.matrix - whitening.matrix @ left[:, :k] @ left[:, :k].T
        )
        if not means_differ(rest, targets, order, sample.groups, _LENIENT, k):
            return plain, k
        large = plain == k and explained[k] > _WORTH_KEEPING * explained[0]
        plain += large and means_differ(rest, targets, order, sample.groups, _STRICT, k)
    return plain, whitening.rank


def above_shuffles(
    eigenvalues_of: Callable[[Sample], Floats], sample: Sample, order: Indices
) -> int:
    """How many eigenvalues exceed the largest that a few shuffles of the responses give."""
    shuffles = islice(permutations(order, sample.groups), _SHUFFLES)
    tops = [eigenvalues_of(sample.with_responses_of(rows))[0] for rows in shuffles]
    return int(np.count_nonzero(eigenvalues_of(sample) > max(tops)))
