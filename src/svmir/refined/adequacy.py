"""Whether a solution misses what a kernel regression on all the columns finds.

Real data seldom have an exact low dimension. The likelihood then prefers a few sharp directions,
where several that are each shrunk would predict better.
"""

from dataclasses import replace

import numpy as np

from svmir.core.ordering import evenly_spaced
from svmir.core.response import Response
from svmir.numeric.arrays import Floats, Indices
from svmir.refined.broad import fit_broad, out_of_fold
from svmir.refined.finish import PART, Solution
from svmir.refined.link import left_out_predictions
from svmir.refined.table import Table

_FEWEST_ROWS_TO_A_COLUMN, _MOST_COLUMNS, _MOST_TESTED_ROWS, _MOST_DIRECTIONS = 10, 100, 3000, 5
# The kernel regression's least weight in the best blend, as it is and in standard errors: against
# a solution whose simplicity speaks for it, and against a doubtful one.
_STRICT, _LENIENT = (0.4, 2.0), (0.3, 1.25)
# A direction with a smaller share of the squared slopes is dropped.
_LEAST_SHARE = 0.001
_OUTLYING = 0.02


def broadened(solution: Solution, table: Table, doubtful: bool) -> Solution:
    """The solution, or the kernel regression's directions if it predicts what the solution cannot.

    This is the encompassing test of Harvey, Leybourne and Newbold (1998), on held-out predictions.
    """
    p, places = len(table.columns), np.flatnonzero(solution.weights >= _OUTLYING)
    if len(table.responses) > 1 or table.conditions or not solution.d < p <= _MOST_COLUMNS:
        return solution
    if len(places) < _FEWEST_ROWS_TO_A_COLUMN * p:
        return solution
    rows, truth, ours = _held_out(solution, table, places)
    counts = table.counts[rows]
    apart = out_of_fold(table.rows(rows), truth, counts) - ours
    terms = counts * np.sum((truth - ours) * apart, axis=1)
    weight, errors = _LENIENT if doubtful else _STRICT
    needed = np.maximum(weight * counts @ np.sum(apart**2, axis=1), errors * np.linalg.norm(terms))
    if terms.sum() <= needed:
        return solution
    rows = solution.rows[places[evenly_spaced(len(places), 2 * PART)]]
    broad = fit_broad(
        table.rows(rows), _targets(table.responses[0].take(rows))[0], table.counts[rows]
    )
    d = min(int(np.sum(broad.steepness > _LEAST_SHARE * broad.steepness.sum())), _MOST_DIRECTIONS)
    # Where the solution has as many directions, it is the sharper estimate of them.
    if d <= solution.d:
        return solution
    basis = broad.axes[:, :d] / np.sqrt(broad.steepness[:d])
    shifts = np.zeros((len(solution.rows), d))
    return replace(
        solution, basis=basis, steepness=np.diag(broad.steepness[:d]), shifts=shifts, d=d
    )


def held_out_error(solution: Solution, table: Table) -> float:
    """The squared error of predicting each row from the others."""
    rows, truth, predictions = _held_out(solution, table, np.arange(len(solution.rows)))
    return float(table.counts[rows] @ np.sum((truth - predictions) ** 2, axis=1))


def _held_out(solution: Solution, table: Table, places: Indices) -> tuple[Indices, Floats, Floats]:
    """Some of the solution's rows, their targets, and the predictions of those by the link."""
    places = places[evenly_spaced(len(places), _MOST_TESTED_ROWS)]
    rows = solution.rows[places]
    response = table.responses[0].take(rows)
    response = response if response.unordered else Response(response.values)
    scores = table.rows(rows) @ solution.basis + solution.shifts[places]
    predictions = left_out_predictions(scores, response, table.counts[rows])
    truth, level, unit = _targets(response)
    return rows, truth, ((predictions - level) / unit)[:, -truth.shape[1] :]


def _targets(response: Response) -> tuple[Floats, Floats, float]:
    """Standardised y or indicators (only the second, of two), with their mean and scale."""
    columns = response.columns(ranks=True)
    level = columns.mean(axis=0)
    unit = float(np.abs(columns - level).mean()) or 1.0
    return ((columns - level) / unit)[:, columns.shape[1] == 2 :], level, unit
