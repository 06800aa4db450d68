"""Ranked directions on the whitened scale."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats
from svmir.numeric.signs import TIED

# An eigenvalue this far below the largest is rounding noise, and its vector is arbitrary.
NEGLIGIBLE = 1e-12


@dataclass(frozen=True)
class Spectrum:
    """What a method finds in Z.

    Attributes
    ----------
    eigenvalues : ndarray
        Non-negative and descending.
    vectors : ndarray of shape (rank of Z, determined)
        Orthonormal columns, best first: only those that the data determine.
    limit : str
        Why there are no more, for the error raised when more are asked for.
    fitted : dict
        Further fitted attributes for the estimator, by name.
    ranked_by : ndarray, optional
        What tells the vectors apart, if two with equal `eigenvalues` may yet differ.
    """

    eigenvalues: Floats
    vectors: Floats
    limit: str = "the remaining eigenvalues are zero"
    fitted: dict[str, Any] = field(default_factory=dict)
    ranked_by: Floats | None = None

    @property
    def determined(self) -> int:
        return self.vectors.shape[1]

    def leading(self, count: int, whitening: Whitening) -> Floats:
        """The first `count` vectors, with a fixed choice among those that tie.

        On a symmetric design rounding, and so the order of the rows, would choose. Here the first
        of the tied directions leans as far as it can toward the earliest column, and so on.
        """
        values = (self.eigenvalues if self.ranked_by is None else self.ranked_by)[: self.determined]
        apart = [abs(b - a) > TIED**1.5 * abs(a) for a, b in pairwise(values.tolist())]
        if all(apart[:count]):
            return self.vectors[:, :count]
        blocks = np.split(self.vectors, np.flatnonzero(apart) + 1, axis=1)
        settled = [_toward_columns(block, whitening) for block in blocks]
        return np.hstack(settled)[:, :count]


def _toward_columns(vectors: Floats, whitening: Whitening) -> Floats:
    loadings = (whitening.matrix @ vectors) * whitening.scale[:, None]
    turns = np.empty((vectors.shape[1], vectors.shape[1]))
    for turn in turns:
        lengths = np.linalg.norm(loadings, axis=1)
        column = np.argmax(lengths >= (1 - TIED) * lengths.max())
        turn[:] = loadings[column] / lengths[column]
        loadings -= np.outer(loadings @ turn, turn)
    return vectors @ turns.T


def symmetric_spectrum(matrix: Floats, limit: str = Spectrum.limit) -> Spectrum:
    """Rank the eigenvectors of a positive semi-definite candidate matrix of order one."""
    eigenvalues, vectors = np.linalg.eigh(matrix)
    return _without_noise(eigenvalues[::-1], vectors[:, ::-1], limit)


def outer_product_spectrum(rows: Floats, limit: str = Spectrum.limit) -> Spectrum:
    """Rank the eigenvectors of rows' · rows, at a cost linear in the longer side of `rows`."""
    _, singular, vectors = np.linalg.svd(rows, full_matrices=False)
    return _without_noise(singular**2, vectors.T, limit)


def _without_noise(eigenvalues: Floats, vectors: Floats, limit: str) -> Spectrum:
    real = eigenvalues > NEGLIGIBLE * max(eigenvalues[0], NEGLIGIBLE)
    return Spectrum(np.where(real, eigenvalues, 0.0), vectors[:, : np.count_nonzero(real)], limit)
