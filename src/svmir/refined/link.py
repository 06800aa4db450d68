"""A smooth prediction of the response from a few scores, held as plain arrays."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_expit, softmax

from svmir.core.ordering import evenly_spaced
from svmir.core.response import Response
from svmir.core.wild_cells import tame_range
from svmir.numeric.arrays import Floats, Indices
from svmir.refined.fit import Loadings, Problem, linked
from svmir.refined.laws import Law
from svmir.refined.readings import class_law, mean_law
from svmir.refined.space import Design, Space

_CENTRES = 100
_TUNED_ROWS, _MOST_ROWS = 3000, 50_000
# New scores may pass the training range by this share of it.
_REACH = 0.1


@dataclass(frozen=True)
class Link:
    """A plane plus bumps in the scores, which are first held between `low` and `high`.

    `kind` is "numbers", for which the function is the mean, or "classes", for which there is one
    with the log odds of each class, or of the second where there are two.
    """

    kind: str
    low: Floats
    high: Floats
    origin: Floats
    scale: Floats
    metric: Floats
    centres: Floats
    coefficients: Floats

    def predict(self, scores: Floats) -> Floats:
        """Means, of shape (m, 1), or the classes' probabilities, of shape (m, classes)."""
        indices = (scores.clip(self.low, self.high) - self.origin) / self.scale
        space = Space(self.metric, self.centres, np.eye(len(self.centres)))
        blocks = np.array_split(indices, 1 + len(indices) // 4096)
        values = np.vstack([Design(space, block).features @ self.coefficients for block in blocks])
        if self.kind == "numbers":
            return values
        return softmax(log_expit(values if values.shape[1] > 1 else values * [-1, 1]), axis=1)


def fit_link(scores: Floats, response: Response, weights: Floats | None = None) -> Link:
    """Fit the link, with the smoothness that has the largest marginal likelihood."""
    y, d = response.values, scores.shape[1]
    counts = np.ones(len(y)) if weights is None else weights
    origin = np.average(scores, axis=0, weights=counts)
    scale = np.sqrt(np.average((scores - origin) ** 2, axis=0, weights=counts))
    scale = np.where(scale > 0, scale, 1.0)
    indices = (scores - origin) / scale
    # Equal rows are merged and sorted, so that neither their order nor repeating them matters.
    _, first, places = np.unique(np.column_stack([y, indices.round(9)]), True, True, axis=0)
    indices, y, counts = indices[first], y[first], np.bincount(places, counts).astype(float)
    level, unit = 0.0, 1.0
    if response.classes is None:
        y = y.clip(*tame_range(y, counts))
        level = np.average(y, weights=counts)
        unit = np.average(np.abs(y - level), weights=counts) or 1.0
        y = (y - level) / unit

    def law_of(rows: Indices) -> Law:
        if response.classes is None:
            return mean_law(y[rows])
        return class_law(y[rows].astype(np.intp), len(response.classes))

    metric = np.eye(d) / np.sqrt(2 * max(d, 1))
    for most in (_TUNED_ROWS, _MOST_ROWS)[: 1 + (len(y) > _TUNED_ROWS)]:
        rows = evenly_spaced(len(y), most)
        problem = Problem(
            indices[rows], np.zeros((len(rows), 0)), counts[rows], [law_of(rows)], _CENTRES
        )
        fit = linked(problem, Loadings(np.arange(d), np.eye(d), np.eye(d)), metric).relinked()
        fit = fit.tuned(6) if most == _TUNED_ROWS else fit
        metric = fit.design.space.metric
    smooths = fit.smooths if response.classes is not None else fit.smooths[:1]
    coefficients = unit * np.transpose([smooth.coefficients for smooth in smooths])
    coefficients[0] += level
    coefficients[d + 1 :] = fit.design.space.root @ coefficients[d + 1 :]
    reach = _REACH * np.ptp(scores, axis=0)
    low, high = scores.min(axis=0) - reach, scores.max(axis=0) + reach
    kind = "numbers" if response.classes is None else "classes"
    return Link(kind, low, high, origin, scale, metric, fit.design.space.centres, coefficients)
