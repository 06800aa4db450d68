"""Ranked directions on the whitened scale."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from svmir.numeric.arrays import Floats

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
    """

    eigenvalues: Floats
    vectors: Floats
    limit: str = "the remaining eigenvalues are zero"
    fitted: dict[str, Any] = field(default_factory=dict)

    @property
    def determined(self) -> int:
        return self.vectors.shape[1]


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
    return Spectrum(np.where(real, eigenvalues, 0.0), vectors[:, real], limit)
