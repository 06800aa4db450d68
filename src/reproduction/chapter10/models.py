"""The five regression models of section 10.1, and the outliers of section 10.3."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmir.numeric.arrays import Floats

OUTLIER_SHARE = 0.05


@dataclass(frozen=True)
class Model:
    """Y = link(u₁, …, u_d) + σε, where u_k is X times the k-th of `directions`, padded with 0."""

    directions: tuple[tuple[float, ...], ...]
    link: Callable[..., Floats]

    def basis(self, p: int) -> Floats:
        """Rows that span the central subspace."""
        return np.array([[*row, *[0.0] * (p - len(row))] for row in self.directions], dtype=float)

    def signal(self, X: Floats) -> Floats:
        return self.link(*(self.basis(X.shape[1]) @ X.T))


_FIRST_TWO = ((1,), (0, 1))
_TWO_SUMS = ((1, 1, 1), (1, 0, 0, 0, 1, 3))

# As run. A name ending in "_printed" is the text's formula, where that is not what was run.
MODELS = {
    "1": Model(((1, 1, 1, 1),), lambda u: u),
    "2": Model(_FIRST_TWO, lambda u, v: u / (0.5 + (v + 1.5) ** 2)),
    "3": Model(_FIRST_TWO, lambda u, v: u * (u + v + 1)),
    "4": Model(_TWO_SUMS, lambda u, v: 3 * np.sin(u / 2) + 3 * np.sin(v / 4)),
    "5": Model(((0, 1),), lambda u: np.sin(np.pi * u + 1) ** 2),
    "2_printed": Model(_FIRST_TWO, lambda u, v: u / (0.5 + (v + 1) ** 2)),
    "4_printed": Model(_TWO_SUMS, lambda u, v: 3 / 2 * np.sin(u) + 3 / 4 * np.sin(v)),
}


def contaminate(X: Floats, outliers: str, size: float) -> Floats:
    """A copy of `X` in which exactly 5% of the rows have `size` as "variance" or as "mean"."""
    X, count = X.copy(), round(OUTLIER_SHARE * len(X))
    if outliers == "variance":
        X[:count] *= np.sqrt(size)
    elif outliers == "mean":
        X[:count] += size
    elif outliers != "none":
        raise ValueError(f"outliers must be 'none', 'variance' or 'mean', not {outliers!r}.")
    return X
