"""A smooth prediction of the response from a few scores, held as plain arrays."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import log_expit, softmax

from svmir.core.ordering import evenly_spaced
from svmir.core.response import Response
from svmir.core.wild_cells import tame_range
from svmir.numeric.arrays import Floats
from svmir.numeric.duplicates import sorted_rows
from svmir.refined.fit import Fit, Loadings, Problem, linked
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
        return values if self.kind == "numbers" else _probabilities(values)


def fit_link(scores: Floats, response: Response, weights: Floats | None = None) -> Link:
    """Fit the link, with the smoothness that has the largest marginal likelihood."""
    y, d = response.values, scores.shape[1]
    counts = np.ones(len(y)) if weights is None else weights
    origin = np.average(scores, axis=0, weights=counts)
    scale = np.sqrt(np.average((scores - origin) ** 2, axis=0, weights=counts))
    scale = np.where(scale > 0, scale, 1.0)
    indices = (scores - origin) / scale
    # Equal rows are merged and sorted, so that neither their order nor repeating them matters.
    table = np.column_stack([indices[:, ::-1].round(9), y])
    order = sorted_rows(table)
    starts = np.flatnonzero(np.append(True, np.diff(table[order], axis=0).any(axis=1)))
    indices, y = indices[order[starts]], y[order[starts]]
    counts = np.add.reduceat(counts[order].astype(float), starts)
    fit, level, unit = _fit(indices, replace(response, values=y), counts)
    smooths = fit.smooths if response.classes is not None else fit.smooths[:1]
    coefficients = unit * np.transpose([smooth.coefficients for smooth in smooths])
    coefficients[0] += level
    coefficients[d + 1 :] = fit.design.space.root @ coefficients[d + 1 :]
    reach = _REACH * np.ptp(scores, axis=0)
    low, high = scores.min(axis=0) - reach, scores.max(axis=0) + reach
    kind = "numbers" if response.classes is None else "classes"
    return Link(
        kind,
        low,
        high,
        origin,
        scale,
        fit.design.space.metric,
        fit.design.space.centres,
        coefficients,
    )


def left_out_predictions(scores: Floats, response: Response, counts: Floats) -> Floats:
    """What the link would predict for each of a few thousand rows, were the row left out."""
    fit, level, unit = _fit(
        (scores - scores.mean(axis=0)) / (scores.std(axis=0) + 1e-100), response, counts
    )
    smooths = fit.smooths if response.classes is not None else fit.smooths[:1]
    values = [
        each.fitted - each.residuals * (h := each.leverage(counts)) / (1 - h) for each in smooths
    ]
    columns = level + unit * np.transpose(values)
    return columns if response.classes is None else _probabilities(columns)


def _fit(indices: Floats, response: Response, counts: Floats) -> tuple[Fit, float, float]:
    """The fit, and the level and unit by which it standardised a numeric y."""
    y, d, level, unit = response.values, indices.shape[1], 0.0, 1.0
    law: Law
    if response.classes is None:
        y = y.clip(*tame_range(y, counts))
        level = float(np.average(y, weights=counts))
        unit = float(np.average(np.abs(y - level), weights=counts)) or 1.0
        law = mean_law((y - level) / unit)
    else:
        law = class_law(y.astype(np.intp), len(response.classes))

    def on(most: int, metric: Floats) -> Fit:
        rows = evenly_spaced(len(y), most)
        problem = Problem(
            indices[rows], np.zeros((len(rows), 0)), counts[rows], [law.take(rows)], _CENTRES
        )
        return linked(problem, Loadings(np.arange(d), np.eye(d), np.eye(d)), metric).relinked()

    fit = on(_TUNED_ROWS, np.eye(d) / np.sqrt(2 * max(d, 1))).tuned(6)
    if len(y) > _TUNED_ROWS:
        fit = on(_MOST_ROWS, fit.design.space.metric)
    return fit.converged(), level, unit


def _probabilities(log_odds: Floats) -> Floats:
    return softmax(log_expit(log_odds if log_odds.shape[1] > 1 else log_odds * [-1, 1]), axis=1)
