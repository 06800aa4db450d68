"""A fitted reducer's map from rows to scores, as plain arrays that can be stored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from svmir.components.gram import kernel_times
from svmir.components.kernels import Kernel
from svmir.core.base import LinearReducer
from svmir.nonlinear.kernel_features import KernelReducer
from svmir.nonlinear.polynomial import PolynomialSDR, monomials, polynomial_features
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


def projection_of(reducer: Any) -> Callable[[Floats], Floats]:
    """What `reducer.transform` computes. Only this package's supervised methods can be stored."""
    if isinstance(reducer, LinearReducer):
        weights = reducer.components_.T / reducer.score_scale_
        return Projection(reducer.mean_, np.ones(len(weights)), weights, np.zeros(weights.shape[1]))
    if isinstance(reducer, PolynomialSDR):
        columns, weights = reducer._columns, reducer.coefficients_.T
        return Projection(
            columns.mean, columns.weights, weights, -reducer.intercepts_, reducer.degree
        )
    if isinstance(reducer, KernelReducer):
        scaled, inner, p = reducer._columns, reducer._project, reducer.n_features_in_
        mean, factors = (scaled.mean, scaled.weights) if scaled else (np.zeros(p), np.ones(p))
        return Projection(
            mean, factors, inner.weights, inner.offset, 1, inner.kernel, inner.anchors
        )
    return partial(_transform, reducer)


def with_names(X: Floats, names: Any) -> Floats | pd.DataFrame:
    return X if names is None else pd.DataFrame(X, columns=names, copy=False)


def _transform(reducer: Any, X: Floats) -> Floats:
    scores = reducer.transform(with_names(X, getattr(reducer, "feature_names_in_", None)))
    return np.asarray(scores, dtype=np.float64)
