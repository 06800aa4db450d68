"""A fitted reducer's map from rows to scores, as plain arrays that can be stored."""

from dataclasses import dataclass

import numpy as np

from svmir.components.gram import kernel_times
from svmir.components.kernels import Kernel
from svmir.nonlinear.monomials import monomials, polynomial_features
from svmir.numeric.arrays import Floats

_ROWS_PER_BLOCK = 4096


@dataclass(frozen=True)
class Projection:
    """scores = features((X − mean) × factors) @ weights − offset.

    The features are the kernel's values at `anchors` if there is a kernel, and otherwise the
    monomials up to `degree`.
    """

    mean: Floats
    factors: Floats
    weights: Floats
    offset: Floats
    degree: int = 1
    kernel: Kernel | None = None
    anchors: Floats | None = None

    def __call__(self, X: Floats) -> Floats:
        if not len(self.offset):
            return np.empty((len(X), 0))
        blocks = np.array_split(X, 1 + len(X) // _ROWS_PER_BLOCK)
        return np.vstack([self._weigh(block) for block in blocks]) - self.offset

    def _weigh(self, X: Floats) -> Floats:
        rows = X - self.mean
        rows *= self.factors
        if self.kernel is not None and self.anchors is not None:
            points = self.kernel.embed(rows)
            return kernel_times(points, self.anchors, self.kernel.profile, self.weights)
        if self.degree > 1:
            rows = polynomial_features(rows, monomials(rows.shape[1], self.degree))
        return rows @ self.weights
