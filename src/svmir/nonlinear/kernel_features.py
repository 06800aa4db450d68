"""The leading kernel principal components as the features of a linear method."""

from dataclasses import replace
from numbers import Integral
from typing import ClassVar

import numpy as np

from svmir.components.kernel_basis import (
    Projection,
    basis_in_any_order,
    too_few_components,
)
from svmir.components.kernels import KERNELS
from svmir.core.directions import Directions
from svmir.core.ordering import canonical_order
from svmir.core.parameters import AUTO, FLAG, NONE, POSITIVE, one_of, whole
from svmir.core.relation import LEVEL, means_differ
from svmir.core.repeats import independent
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.slicing import SliceMoments, quantile_slices
from svmir.core.targets import smooth_targets
from svmir.covariance.whitening import Whitening
from svmir.nonlinear.features import FeatureReducer, check_feature_size
from svmir.numeric.arrays import Floats
from svmir.numeric.standardising import Standardiser, fit_standardiser

MOST_EXACT_ROWS, FEWEST_LANDMARKS, LARGEST_DEFAULT_BASIS = 2000, 600, 200
_ERROR_VARIANCE = 0.75
_SMALL = 0.01

FeatureMap = tuple[Standardiser | None, Projection]


def _scaled(scores: Floats, variances: Floats) -> Whitening:
    scale = np.sqrt(variances)
    return Whitening(np.zeros(len(scale)), scale, scores, np.diag(1 / scale))


def useful_components(scores: Floats, response: Response) -> int:
    """How many leading components best predict the slices, by Mallows's Cp.

    The targets are the classes' indicators, or those of y lying left of each quintile. The
    components are uncorrelated, so the nested regressions are running sums. The error variance is
    held at 3/4 of the total: estimating it would, for a clean y, buy components that only sharpen
    the steps, until each hyperplane had a direction of its own.
    """
    n = len(scores)
    whitening = _scaled(scores, np.einsum("ij,ij->j", scores, scores) / n)
    moments = SliceMoments(whitening, quantile_slices(response, 5))
    shares, sums = moments.shares[:, None], moments.shares[:, None] * moments.means
    if not response.unordered:
        left = shares.cumsum(axis=0)[:-1]
        explained = sums.cumsum(axis=0)[:-1] ** 2 / (left * (1 - left))
    else:
        explained = sums**2 / shares
    gains = explained.sum(axis=0) / (len(shares) - 1) - 2 * _ERROR_VARIANCE / n
    return int(gains.cumsum().argmax()) + 1


class KernelReducer(FeatureReducer):
    """What `KernelSVMIR` and `KernelSIR` share.

    With all n − 1 components any labels are fitted exactly; keeping the leading ones is what
    regularises, as in Li, Artemiou and Li (2011).
    """

    kernel: str
    bandwidth: float | None
    n_basis: int | None
    rank: int | str | None
    standardize: bool

    _rules: ClassVar = {
        "kernel": one_of(*KERNELS),
        "bandwidth": POSITIVE | NONE,
        "n_basis": whole() | NONE,
        "rank": whole(2) | AUTO | NONE,
        "standardize": FLAG,
    }

    def _features(self, X: Floats) -> tuple[Floats, FeatureMap]:
        count = self._basis_size(len(X))
        check_feature_size(len(X), count, "lower n_basis")
        # Sorted, the columns give the same last digits in any order of the rows.
        columns = fit_standardiser(np.sort(X, axis=0)) if self.standardize else None
        rows = X if columns is None else columns(X)
        basis = basis_in_any_order(
            rows, count, self.kernel, self.bandwidth, self._rank(len(X), count)
        )
        if not len(basis.eigenvalues):
            raise too_few_components(0, self.kernel)
        return basis.scores, (columns, basis.project)

    def _sees_relation(self, sample: Sample) -> bool:
        sample = independent(sample)
        # The leading components count alike, and the many small ones for little.
        variances = sample.X.var(axis=0)
        whitening = _scaled(sample.X - sample.X.mean(axis=0), variances + _SMALL * variances[0])
        order = canonical_order(whitening, sample.response)
        return means_differ(whitening, smooth_targets(sample), order, sample.groups, LEVEL)

    def _select(self, features: Floats, response: Response) -> Floats:
        if self.n_basis is not None:
            return features
        wanted = int(self.n_components) if isinstance(self.n_components, Integral) else 1
        return features[:, : max(useful_components(features, response), wanted)]

    def _basis_size(self, rows: int) -> int:
        if self.n_basis is None:
            return max(min(rows // 3, LARGEST_DEFAULT_BASIS), 1)
        if self.n_basis > rows - 2:
            raise ValueError(
                f"n_basis={self.n_basis} would fit any y of {rows} rows exactly. Lower it."
            )
        return self.n_basis

    def _rank(self, rows: int, count: int) -> int | None:
        if not isinstance(self.rank, str):
            return self.rank
        return max(FEWEST_LANDMARKS, 2 * count) if rows > MOST_EXACT_ROWS else None

    def _keep(self, feature_map: FeatureMap, found: Directions, weights: Floats) -> None:
        self._columns, components = feature_map
        project = components.then(np.eye(len(components.offset), len(weights)) @ weights)
        self._project = replace(project, offset=project.offset + found.mean @ weights)
        self.bandwidth_, self.n_basis_ = project.kernel.bandwidth, len(weights)
        self.n_anchors_ = len(project.anchors)

    def _evaluate(self, X: Floats) -> Floats:
        return self._project(X if self._columns is None else self._columns(X))
