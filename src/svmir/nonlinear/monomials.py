"""Polynomial features."""

from itertools import combinations_with_replacement

import numpy as np

from svmir.numeric.arrays import Floats


def monomials(p: int, degree: int) -> list[tuple[int, ...]]:
    """The columns multiplied in each feature of (7.25), lowest degree first."""
    return [
        term for k in range(1, degree + 1) for term in combinations_with_replacement(range(p), k)
    ]


def polynomial_features(X: Floats, terms: list[tuple[int, ...]]) -> Floats:
    columns = np.ascontiguousarray(X.T)
    features, place = np.empty((len(terms), len(X))), {term: i for i, term in enumerate(terms)}
    for feature, (*others, last) in zip(features, terms, strict=True):
        np.multiply(features[place[tuple(others)]] if others else 1.0, columns[last], out=feature)
    return features.T
