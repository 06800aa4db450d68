"""The contest among starts, one dimension after another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmir.core.response import Response
from svmir.numeric.arrays import Floats, Indices
from svmir.refined.descent import STEPS, descend, settled
from svmir.refined.fit import Fit, Loadings, Problem, linked
from svmir.refined.laws import Law
from svmir.refined.linear import Axes
from svmir.refined.starts import Starts, further_directions, leftovers, telling_columns
from svmir.refined.table import Table
from svmir.refined.waves import convincing_wave

MOST_CHOSEN = 10
MOST_DENSE = 100
_SCREENED = 12
MARGIN = 4.0


class Search:
    """Two lines of fits grow side by side: one on all of X, and one on selected columns."""

    def __init__(
        self,
        problem: Problem,
        responses: Sequence[Response],
        rivals: Sequence[Sequence[Law]],
        axes: Axes,
    ) -> None:
        self.problem, self.responses, self.rivals, self.axes = problem, responses, rivals, axes
        (n, p), given = problem.X.shape, problem.given.shape[1]
        nothing = Loadings(np.arange(0), np.zeros((0, 0)), np.zeros((0, 0)))
        self.null = linked(problem, nothing, np.eye(given) / 2).relinked().tuned()
        self.signals = leftovers(self.null)
        self.narrow = p <= min(MOST_DENSE, n / 2)
        count = min(MOST_DENSE // 2, max(n // 4, 2))
        self.dense = problem if self.narrow else problem.along(axes.vectors[:, :count])
        # Axes that stand far above the rest are common factors, which hide a column's own part.
        self.factors = axes.scores[:, :3][:, axes.variances[:3] > max(p / 10, 3 * (1 + p / n))]
        self.starts = Starts(self.dense.X, responses, self.signals)

    @classmethod
    def of(cls, table: Table, rows: Indices) -> "Search":
        rivals = [[law.take(rows) for law in laws] for laws in table.laws]
        problem = replace(table.problem(rows, []), laws=[laws[0] for laws in rivals])
        responses = [response.take(rows) for response in table.responses]
        return cls(problem, responses, rivals, Axes.of(problem.X, problem.shares))

    def choices(self, fit: Fit) -> list[int]:
        """The place of each of the fit's laws among its rivals."""
        pairs = zip(fit.problem.laws, self.rivals, strict=True)
        return [[each is law for each in laws].index(True) for law, laws in pairs]

    def laws_of(self, choices: Sequence[int]) -> list[Law]:
        return [laws[k] for laws, k in zip(self.rivals, choices, strict=True)]

    def wave(self, before: Fit, last: Fit | None) -> Fit | None:
        """A fit that adds a direction in which the residuals of `before` oscillate, if any."""
        X, residuals = self.problem.X, before.smooths[0].residuals
        wave = convincing_wave(X, residuals)
        if wave is None:
            return None
        basis = np.column_stack([before.loadings.padded(X.shape[1]), wave])
        fit = self.begin(
            self.problem, np.arange(X.shape[1]), basis, last, float(np.std(X @ wave)) / 2
        )
        return settled(fit)

    def run(self, d: int | None) -> list[Fit]:
        """The best fit with 0, 1, 2, … directions: up to d, or while they improve."""
        path, self.all = [self.best_law(self.null)], []
        dense: Fit | None = None
        sparse: Fit | None = None
        scanned = False
        for k in range(1, (d or min(len(self.axes.variances), MOST_CHOSEN)) + 1):
            thorough = d in (None, k)
            dense = self.next_dense(dense, k, thorough) if k <= self.dense.X.shape[1] else None
            before, sparse = sparse, self.next_sparse(sparse, dense, k)
            n, gained = self.problem.counts.sum(), self.null.score - path[-1].score
            stalled = min(fit.score for fit in (dense, sparse) if fit) > path[-1].score - max(
                0.1 * n, 30
            )
            if (
                k <= 2
                and stalled
                and gained < 0.9 * n
                and not scanned
                and len(self.rivals) == 1
                and (before or self.null).outcomes[0].measured
            ):
                scanned = True
                sparse = min(sparse, self.wave(before or self.null, before) or sparse, key=_score)
            if dense and self.narrow and sparse.score < dense.score + 20:
                twin = self.begin(
                    self.dense, None, sparse.loadings.padded(self.dense.X.shape[1]), sparse
                )
                if twin.score < dense.score + 3 and _apart(twin, dense):
                    dense = min(dense, settled(twin), key=_score)
            best = min(filter(None, [dense, sparse]), key=_score)
            better = self.best_law(best)
            if better is not best:
                dense, sparse = (
                    better if best is fit else fit and self.under(fit, better.problem.laws)
                    for fit in (dense, sparse)
                )
                self.problem, self.dense = (
                    replace(each, laws=better.problem.laws) for each in (self.problem, self.dense)
                )
            self.all.append((dense, sparse))
            path.append(min(filter(None, [dense, sparse]), key=_score))
            if d is None and k > 1 and path[-1].score > path[-2].score - MARGIN:
                break
        return path

    def next_dense(self, last: Fit | None, k: int, thorough: bool) -> Fit:
        X, rankings = self.dense.X, self.starts.rankings
        fresh = rankings if k <= 3 else rankings[:1]
        begun = [self.begin(self.dense, None, _completed(each, rankings[0], k)) for each in fresh]
        if last:
            indices = last.design.indices[:, : k - 1]
            for further in further_directions(X, indices, leftovers(last)):
                begun.append(
                    self.begin(self.dense, None, np.hstack([last.loadings.basis, further]), last)
                )
        return _winner(begun)

    def next_sparse(self, last: Fit | None, dense: Fit | None, k: int) -> Fit:
        X, begun = self.problem.X, []
        if dense and self.narrow:
            begun.append(descend(dense, STEPS, thin=True))
        before = last or self.null
        indices, signals = before.design.indices[:, : k - 1], leftovers(before)
        known = np.hstack([indices, self.factors, self.problem.given])
        telling = telling_columns(X, known, indices, signals, _SCREENED)
        columns, basis = (
            np.union1d(telling, before.loadings.columns),
            before.loadings.padded(X.shape[1]),
        )
        new = telling[
            np.isin(telling, before.loadings.columns, invert=True)
            | (len(before.loadings.columns) >= k)
        ]
        alone = (columns == [*new, *np.setdiff1d(columns, before.loadings.columns), 0][0])[:, None]
        furthers = [alone * 1.0]
        if X.shape[1] > _SCREENED:
            furthers += further_directions(X[:, columns], indices, signals)
        for further in furthers:
            begun.append(
                self.begin(self.problem, columns, np.hstack([basis[columns], further]), last)
            )
        if X.shape[1] > _SCREENED and 1 < k <= 3 and not self.narrow:
            rankings = Starts(X[:, columns], self.responses, self.signals).rankings
            begun += [
                self.begin(self.problem, columns, _completed(each, rankings[0], k))
                for each in rankings[:2]
            ]
        return _winner(begun)

    def begin(
        self,
        problem: Problem,
        columns: Indices | None,
        basis: Floats,
        last: Fit | None = None,
        rate: float = 0.0,
    ) -> Fit:
        """Descend from `basis`: on all columns, or selecting from `columns`."""
        selects, d = columns is not None, basis.shape[1]
        if columns is None:
            columns = np.arange(problem.X.shape[1])
        else:
            used = basis.any(axis=1)
            if used.sum() >= d:
                columns, basis = columns[used], basis[used]
        indices = problem.X[:, columns] @ basis
        # The triangular root leaves the earlier indices as they were.
        squares = (indices.T * problem.shares) @ indices
        basis = (
            basis
            @ np.linalg.inv(
                np.linalg.cholesky(squares + 1e-10 * np.diag(squares.diagonal() + 1e-10))
            ).T
        )
        prior = np.linalg.qr(basis, mode="r") / np.sqrt(len(columns))
        metric = np.eye(d + problem.given.shape[1]) / np.sqrt(d + problem.given.shape[1])
        if last:
            metric = last.design.space.metric
            if last.loadings.d < d:
                metric = np.insert(
                    np.pad(metric, [(0, 0), (0, 1)]),
                    d - 1,
                    np.eye(len(metric) + 1)[-1] * 0.6,
                    axis=0,
                )
        if rate:
            metric = metric.copy()
            metric[d - 1] *= max(rate / np.linalg.norm(metric[d - 1]), 1.0)
        fit = linked(
            problem, Loadings(columns, basis, prior, selects), metric, last.outcomes if last else ()
        )
        return descend(fit, STEPS, thin=selects)

    def under(self, fit: Fit, laws: Sequence[Law]) -> Fit:
        problem = replace(fit.problem, laws=laws)
        again = linked(problem, fit.loadings, fit.design.space.metric).relinked()
        return descend(again, STEPS) if fit.loadings.d else again

    def best_law(self, fit: Fit) -> Fit:
        """The fit, or a better one under another law for some response."""
        best = fit
        for k, laws in enumerate(self.rivals):
            for law in laws:
                if law is not best.problem.laws[k] and law is not fit.problem.laws[k]:
                    changed = [*best.problem.laws[:k], law, *best.problem.laws[k + 1 :]]
                    trial = linked(
                        replace(best.problem, laws=changed), best.loadings, best.design.space.metric
                    )
                    if fit.loadings.d and trial.score < best.score + 30:
                        trial = settled(trial)
                    best = min(best, trial, key=_score)
        return best


def _score(fit: Fit) -> float:
    return fit.score


def _completed(vectors: Floats, spares: Floats, d: int) -> Floats:
    return np.hstack([vectors, spares])[:, :d]


def _apart(fit: Fit, other: Fit) -> bool:
    d = fit.loadings.d
    cosines = (fit.design.indices[:, :d].T * fit.problem.shares) @ other.design.indices[:, :d]
    return bool(np.sum(cosines**2) < d - 0.03)


def _winner(fits: list[Fit]) -> Fit:
    """Spend more work on fewer fits, round by round."""
    kept: list[Fit] = []
    for fit in sorted(fits, key=_score):
        if len(kept) < 2 and all(_apart(fit, other) for other in kept):
            kept.append(fit)
    return settled(min((descend(fit.tuned(1), STEPS) for fit in kept), key=_score))
