"""The last steps, which use every row that agrees with the winning fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmir.numeric.arrays import Floats, Indices, Mask
from svmir.numeric.parallel import blas_threads, map_in_threads
from svmir.refined.descent import Linearised, held_out_indices, moved, promising, settled
from svmir.refined.fit import Fit, Problem, linked, whitener
from svmir.refined.laws import Counts, Law, Modes, Numbers, Outcome, Splits
from svmir.refined.linear import Axes, Linear, fit_linear
from svmir.refined.space import Design
from svmir.refined.table import Table

# A longer sample is dealt into parts of about this size, so that memory stays bounded.
PART = 8000
# Long tails put rows this far out, so they come back whatever their residuals, to be reweighted.
_DOUBTFUL = 2.0
# A prediction whose variance is more than this many times the noise's can confirm no row.
_VAGUEST = 10.0


@dataclass(frozen=True)
class Solution:
    """Directions (columns) on the table's standardised columns, from its `rows`.

    `steepness` is the mean outer product of the link's gradients in the indices. `shifts` says how
    far each row's indices would move if the row were left out, and `weights` how much it counted.
    """

    basis: Floats
    steepness: Floats
    rows: Indices
    shifts: Floats
    weights: Floats
    d: int


def kept_rows(fit: Fit, table: Table, laws: Sequence[Law]) -> tuple[Indices, Floats]:
    """The core and the remote rows that come back, with the share of its weight that each keeps."""
    # Classes and counts cannot be far off, so a row must be twice as remote to do as much harm.
    measured = any(isinstance(law, Numbers | Modes) for law in laws)
    kept = table.remoteness <= _DOUBTFUL * (1 if measured else 2)
    (remote,) = np.nonzero(~kept)
    if len(remote):
        for rows in np.array_split(remote, -(-len(remote) // PART)):
            kept[rows] = _agree(fit, table.problem(rows, laws))
    # A remote row that agrees counts for no more than one at the edge of the doubtful ones.
    return np.flatnonzero(kept), 1 / np.maximum(table.remoteness[kept] / _DOUBTFUL, 1.0)


def _agree(fit: Fit, others: Problem) -> Mask:
    design = Design(fit.design.space, np.hstack([others.X @ fit.basis, others.given]))
    agree = np.ones(len(others.X), dtype=bool)
    for law, outcome in zip(others.laws, fit.outcomes, strict=True):
        values = np.array([design.features @ smooth.coefficients for smooth in outcome.smooths])
        if isinstance(law, Numbers):
            agree &= _confirmed(law.y, values, design, outcome)
        elif isinstance(law, Counts):
            means = np.exp(values[0].clip(-20, 20))
            agree &= (means / 3 - 1 < law.y) & (law.y < 3 * means + 1)
        elif isinstance(law, Splits):
            # A row whose class is foreseen hardly pulls on the fit, wherever it lies.
            agree &= (
                np.sum(law.asked * np.logaddexp(0, values * (1 - 2 * law.answers)), axis=0) < 1.5
            )
        else:
            agree[:] = False
    return agree


def _confirmed(y: Floats, values: Floats, design: Design, outcome: Outcome) -> Mask:
    """Whether each y is within three standard deviations of a prediction that is not too vague."""
    assert outcome.noise
    centre, *spread = outcome.smooths
    noise = outcome.noise.squared_scale
    if spread:
        noise *= np.exp(values[1].clip(spread[0].fitted.min(), spread[0].fitted.max()))
    # Far from every centre, the variance of a prediction is the prior's.
    unseen = 1 - np.sum(design.features[:, design.plane :] ** 2, axis=1)
    doubt = np.sum((design.features @ centre.inverse_root) ** 2, axis=1) + unseen / centre.penalty
    return ((y - values[0]) ** 2 < 9 * (noise + doubt)) & (doubt < _VAGUEST * noise)


def finish_curved(
    fit: Fit, table: Table, laws: Sequence[Law], rows: Indices, trust: Floats
) -> Solution:
    """Refine the fit on `rows`: on one part to the end, and then by one step on all the parts."""
    parts = _parts(len(rows))

    def refit(part: slice, like: Fit) -> Fit:
        problem = table.problem(rows[part], laws, trust[part]).along(like.problem.axes)
        basis = like.loadings.basis
        basis = (
            basis @ whitener(like.loadings.indices(problem.X), problem.shares)
            if like is fit
            else basis
        )
        return linked(
            problem, replace(like.loadings, basis=basis), like.design.space.metric
        ).converged()

    if len(rows) != len(fit.problem.X):
        fit = settled(refit(parts[0], fit))
    if len(parts) == 1:
        shifts = held_out_indices(fit) - fit.design.indices[:, : fit.loadings.d]
        return Solution(
            fit.basis, _steepness(fit), rows, shifts, trust * _trust(fit.outcomes), fit.loadings.d
        )

    first, columns = replace(fit), promising(fit, 50)

    def linearise(part: slice) -> tuple[Linearised, Floats]:
        each = refit(part, first)
        return Linearised.of(each, columns), _trust(each.outcomes) * trust[part]

    results, weights = map_in_threads(linearise, parts, blas_threads()), np.empty(len(rows))
    for part, (_, each) in zip(parts, results, strict=True):
        weights[part] = each
    basis = replace(
        fit, loadings=moved(fit, columns, Linearised.total([model for model, _ in results]))
    ).basis
    return Solution(
        basis, _steepness(fit), rows, np.zeros((len(rows), basis.shape[1])), weights, fit.loadings.d
    )


def finish_straight(
    linear: Linear, table: Table, laws: Sequence[Law], rows: Indices, trust: Floats
) -> Solution:
    """Ridge regression on `rows`, or the mean of those on their parts."""
    parts, slopes = _parts(len(rows)), []
    shifts, weights = np.zeros((len(rows), linear.slopes.shape[1])), np.zeros(len(rows))
    for part in parts:
        if len(parts) > 1 or len(rows) != len(linear.shifts):
            problem = table.problem(rows[part], laws, trust[part])
            linear = fit_linear(problem, Axes.of(problem.X, problem.shares))
        slopes.append(linear.slopes)
        shifts[part], weights[part] = (
            linear.shifts / len(parts),
            trust[part] * _trust(linear.outcomes),
        )
    scales = [w.mean() for outcome in linear.outcomes for w in _importances(outcome)]
    return Solution(np.mean(slopes, axis=0), np.diag(scales), rows, shifts, weights, linear.rank)


def _parts(n: int) -> list[slice]:
    count = -(-n // PART)
    return [slice(first, n, count) for first in range(count)]


def _trust(outcomes: Sequence[Outcome]) -> Floats:
    return np.mean(np.broadcast_arrays(*(outcome.trust for outcome in outcomes)), axis=0)


def _importances(outcome: Outcome) -> list[Floats]:
    """The rows' weights in each function, on the scale of the response's own variance."""
    weights = [smooth.channel.weights for smooth in outcome.smooths]
    return [weights[0] / weights[0].mean(), *weights[1:]] if outcome.measured else weights


def _steepness(fit: Fit) -> Floats:
    d, steepness = fit.loadings.d, np.zeros((fit.loadings.d,) * 2)
    for outcome in fit.outcomes:
        for smooth, weights in zip(outcome.smooths, _importances(outcome), strict=True):
            gradients = fit.design.gradients(smooth.coefficients)[:, :d]
            steepness += (gradients.T * weights) @ gradients / len(weights)
    return steepness
