"""A kernel regression on all the columns, whose metric is learnt from its own gradients.

It assumes no exact low dimension, so it is both a start and a check on the fits that do.
"""

from dataclasses import dataclass

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.refined.smooth import Channel, Smooth, gram_of
from svmir.refined.space import Design, Space

_ROUNDS, _CENTRES, _FOLDS = 4, 100, 5
# The mean squared length of a row in the metric.
_SIZE = 3.0
# The metric is this power of the gradients' outer product. A half would settle on fewer axes.
_POWER = 0.38


@dataclass(frozen=True)
class Broad:
    """The last regression, with a column of `coefficients` for each target."""

    metric: Floats
    space: Space
    coefficients: Floats
    # Directions (columns) and the mean squared slope along each, steepest first.
    axes: Floats
    steepness: Floats

    def predict(self, X: Floats) -> Floats:
        return Design(self.space, X @ self.metric).features @ self.coefficients


def fit_broad(X: Floats, targets: Floats, counts: Floats) -> Broad:
    """Fit, stretch the metric along the gradients, and repeat (Radhakrishnan et al. 2024)."""
    following = np.eye(X.shape[1])
    for _ in range(_ROUNDS):
        points = X @ following
        scale = np.sqrt(_SIZE * len(X) / (np.sum(points**2) + 1e-100))
        points, metric = points * scale, following * scale
        design = Design(Space.over(points, np.eye(len(metric)), _CENTRES), points)
        products, coefficients = 1e-12 * np.eye(len(metric)), []
        gram = gram_of(design.features, counts)
        for target in targets.T:
            channel = Channel(target, counts, 1.0, counts.sum())
            smooth = Smooth(design.features, 1, channel, gram=gram)
            gradients = design.gradients(smooth.coefficients) @ metric.T
            products += (gradients.T * counts) @ gradients / counts.sum()
            coefficients.append(smooth.coefficients)
        values, vectors = np.linalg.eigh(products)
        following = vectors * values.clip(0) ** _POWER
    # The axes are ranked by how much the fit changes along them, over the rows as they lie.
    root = vectors * np.sqrt(values.clip(0))
    steepness, turn = np.linalg.eigh((X @ root).T @ (X @ root) / len(X))
    return Broad(
        metric, design.space, np.transpose(coefficients), root @ turn[:, ::-1], steepness[::-1]
    )


def out_of_fold(X: Floats, targets: Floats, counts: Floats) -> Floats:
    predictions = np.empty_like(targets)
    for fold in range(_FOLDS):
        out = np.arange(len(X)) % _FOLDS == fold
        predictions[out] = fit_broad(X[~out], targets[~out], counts[~out]).predict(X[out])
    return predictions
