"""Rows that occur more than once: copies of one observation, or counts in a table."""

from dataclasses import replace

import numpy as np

from svmir.core.sample import Sample
from svmir.numeric.arrays import Floats
from svmir.numeric.duplicates import row_keys

# A table of larger counts is scaled down to about this many rows before it is resampled.
_MOST_EXPANDED_ROWS = 200_000


def merged(sample: Sample) -> Sample:
    """Each distinct row once, with the total weight of its repeats."""
    if sample.distinct is None:
        return sample
    first, which = sample.distinct
    return replace(sample.take(first), weights=np.bincount(which, sample.weights).astype(float))


def independent(sample: Sample) -> Sample:
    """The same data as rows that may be taken for independent, to judge evidence by.

    In a table of a few settings, repeats are expected, and each is an observation. Elsewhere a
    repeated row is a copy, which adds weight but no evidence: the weights then add up to Kish's
    effective number of rows. Whole weights and repeated rows give the same result.
    """
    if sample.weights is None and sample.distinct is None:
        return sample
    once = merged(sample)
    counts = once.weights
    assert counts is not None
    if not _is_table_of_counts(once.X, counts):
        return replace(once, weights=counts * (counts.sum() / (counts @ counts)))
    most = max(_MOST_EXPANDED_ROWS, 5 * len(counts))
    repeats = np.ceil(counts * min(most / counts.sum(), 1.0)).astype(np.intp)
    return replace(once.take(np.repeat(np.arange(len(counts)), repeats)), weights=None)


def _is_table_of_counts(X: Floats, counts: Floats) -> bool:
    if (counts != counts.round()).any():
        return False
    # Settings of X that occur with several responses show that repeats arise by themselves.
    if len(np.unique(row_keys(X))) <= 0.9 * len(X):
        return True
    few = max(3, np.sqrt(len(X)))
    return float(counts.sum()) >= 2 * len(X) and all(
        len(np.unique(column)) <= few for column in X.T
    )
