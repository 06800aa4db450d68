"""SVMIR, refined by forward regression. This method is not in the dissertation."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import numpy as np

from svmir.core.base import LinearReducer, TakesWeights
from svmir.core.directions import Directions
from svmir.core.ordering import evenly_spaced
from svmir.core.reading import spread_over_rows
from svmir.core.sample import Sample
from svmir.core.set_aside import SetAside
from svmir.numeric.arrays import Floats
from svmir.numeric.blockwise import project
from svmir.numeric.errors import TooLargeError
from svmir.numeric.parallel import threads_for_tasks
from svmir.refined.contest import solve
from svmir.refined.finish import PART, Solution
from svmir.refined.table import Table

MOST_FUNCTIONS, MOST_DIRECTIONS, MOST_GIVEN = 50, 20, 30
# A row that counts for less than this is reported as an outlier.
_NARROW = 200
_NEGLIGIBLE_WEIGHT = 0.02


class RefinedSVMIR(TakesWeights, LinearReducer):
    """The directions of X that matter for y, with nothing to tune.

    From SVMIR's directions and other starts, it fits models in which y depends on X through a
    smooth function of a few directions. They differ in the law of y (a centre with robust noise,
    a changing spread, counts, classes), in the number of directions, and in whether they shrink
    all columns or select a few. The model with the largest marginal likelihood wins.

    Parameters
    ----------
    n_components : int, "auto" or None, default="auto"
        "auto" and None choose from 0, for no relation, to 10.
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        As in `SVMIR`. y may have several columns.
    given : list of names or positions, optional
        Columns of X to condition on, such as a group. The link may depend on them in any way,
        and they get no loading.
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SVMIR`.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X. The scores are uncorrelated over the rows that are not remote.
    eigenvalues_ : ndarray of shape (p,)
        The link's mean squared slope along each direction, with y standardised; then zeros.
    support_ : ndarray of bool, of shape (p,)
        The columns that have a loading.
    held_out_scores_ : ndarray of shape (n, n_components_)
        The training rows' scores, to first order, had each been left out. Unlike
        ``transform(X)``, they do not flatter a fit with many columns.
    remote_ : ndarray of bool, of shape (n,)
        The rows that stood so far from the others in X that the search went without them.
    row_weights_ : ndarray of shape (n,)
        Each row's weight in the last fit, from 0 to 1. Small ones point to outliers.
    dimension_scores_ : ndarray
        Only when the dimension is chosen: the score of a curved link over 1, 2, … directions, less
        that of no relation, for each row. Lower is better.

    Notes
    -----
    Time is linear in the number of rows and in the number of columns. It selects up to 100
    columns, and takes up to 50 classes or responses and 20 directions.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 6))
    >>> y = X[:, 0] * X[:, 1] + 0.1 * rng.normal(size=200)
    >>> X[:20] += 20
    >>> model = RefinedSVMIR().fit(X, y)
    >>> model.n_components_, np.flatnonzero(model.support_), int(model.remote_[:20].sum())
    (2, array([0, 1]), 20)
    """

    _several_responses = True

    def __init__(
        self,
        n_components: int | str | None = "auto",
        *,
        response: str = "auto",
        given: Sequence[int | str] | None = None,
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.response = response
        self.given = given
        self.wild_cells = wild_cells

    def _find(self, sample: Sample) -> Directions:
        d = None if self.n_components in (None, "auto") else int(self.n_components or 0)
        _check_size(sample, d)
        with threads_for_tasks() if sample.X.shape[1] <= _NARROW else nullcontext():
            table = Table(sample)
            solution, scores = solve(table, d)
        strengths, turn = _ranked(solution, table)
        rows = np.zeros((len(strengths), sample.X.shape[1]))
        rows[:, table.columns] = (solution.basis @ turn).T / table.units
        weights, shifts = np.zeros(len(table.counts)), np.zeros((len(table.counts), len(rows)))
        weights[solution.rows], shifts[solution.rows] = solution.weights, solution.shifts @ turn
        weights = table.restore(weights)
        found = Directions(table.mean, table.scale, rows, strengths)
        # The components are these rows, each times a factor.
        factors = np.sum(found.components * rows, axis=1) / np.sum(rows**2, axis=1)
        shifts = table.restore(shifts * factors)
        fitted: dict[str, Any] = {"support_": rows.any(axis=0)}
        if d is None:
            fitted["dimension_scores_"] = scores
        outlying = np.flatnonzero((weights > 0) & (weights < _NEGLIGIBLE_WEIGHT))
        return replace(
            found,
            fitted=fitted,
            by_row={
                "row_weights_": weights,
                "remote_": table.restore(table.remoteness > 1),
                "held_out_scores_": shifts,
            },
            set_aside=(
                SetAside(
                    "far from the other rows, and not confirmed by the fit",
                    np.flatnonzero(weights == 0),
                ),
                SetAside("so far from the fit as to have almost no weight", outlying),
            ),
        )

    def _fit(self, sample: Sample) -> None:
        super()._fit(sample)
        scores = project(sample.X, self.mean_, self.components_.T / self.score_scale_)
        self.held_out_scores_ /= self.score_scale_
        self.held_out_scores_ += spread_over_rows(scores, sample.origins, self.n_rows_)


def _ranked(solution: Solution, table: Table) -> tuple[Floats, Floats]:
    """The directions' strengths, and the map to indices that are uncorrelated and in that order."""
    if not solution.d:
        return np.zeros(0), np.zeros((0, 0))
    rows = table.core[evenly_spaced(len(table.core), PART)]
    indices = table.rows(rows) @ solution.basis
    variances, axes = np.linalg.eigh(
        np.atleast_2d(np.cov(indices.T, aweights=table.counts[rows], ddof=0))
    )
    root = axes * np.sqrt(variances.clip(1e-14 * variances[-1]))
    strengths, turn = np.linalg.eigh(root.T @ solution.steepness @ root)
    return strengths[::-1][: solution.d].clip(0), np.linalg.solve(
        root.T, turn[:, ::-1][:, : solution.d]
    )


def _check_size(sample: Sample, d: int | None) -> None:
    functions = sum(
        int(each.values.max()) + 1 if each.unordered else 1 for each in sample.responses
    )
    given = len(sample.given) + sum(int(sample.X[:, j].max()) - 1 for j in sample.labelled)
    for count, most, what, advice in (
        (functions, MOST_FUNCTIONS, "classes or responses", "Merge some, or use SIR"),
        (min(d or 0, sample.X.shape[1]), MOST_DIRECTIONS, "directions", "Lower n_components"),
        (given, MOST_GIVEN, "given columns or groups", "Merge groups, or use SIR"),
    ):
        if count > most:
            raise TooLargeError(f"RefinedSVMIR takes at most {most} {what}, not {count}. {advice}.")
