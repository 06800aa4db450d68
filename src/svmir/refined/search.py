"""The best fit with each number of directions, one number after another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmir.numeric.arrays import Indices
from svmir.refined.descent import STEPS, descend, settled
from svmir.refined.fit import Fit, Loadings, Problem, best_of, linked
from svmir.refined.growth import (
    begin,
    grow_dense,
    grow_sparse,
    grow_wave,
    grow_within,
    with_neighbours,
)
from svmir.refined.laws import Law, Splits
from svmir.refined.linear import Axes
from svmir.refined.starts import Starts, leftovers
from svmir.refined.table import Table

# The dense fit and the sparse one. A line ends where its columns hold no further direction.
Lines = tuple[Fit | None, Fit | None]

MOST_CHOSEN = 10
# A direction must lower the score by this much: odds of e to 1.
MARGIN = 2.0
_MOST_DENSE = 100
# A fit that trails by more than this is not worked on.
_HOPELESS = 25.0


class Search:
    """Two lines of fits grow side by side: a dense one on all of X, and one on selected columns.

    Where X is wide, the dense line works on its leading principal axes.
    """

    def __init__(self, table: Table, rows: Indices) -> None:
        self.rivals = [[law.take(rows) for law in laws] for laws in table.laws]
        self.responses = [response.take(rows) for response in table.responses]
        self.problem = replace(table.problem(rows, []), laws=[laws[0] for laws in self.rivals])
        self.axes = axes = Axes.of(self.problem.X, self.problem.shares)
        (n, p), given = self.problem.X.shape, self.problem.given.shape[1]
        nothing = Loadings(np.arange(0), np.zeros((0, 0)), np.zeros((0, 0)))
        self.null = linked(self.problem, nothing, np.eye(given) / 2).relinked().tuned()
        self.narrow = p <= max(min(_MOST_DENSE, n / 2), min(2.5 * _MOST_DENSE, n / 6))
        leading = axes.vectors[:, : min(_MOST_DENSE // 2, max(n // 4, 2))]
        self.dense: Problem = self.problem.along(None if self.narrow else leading)
        # Axes that stand far above the rest are common factors, which hide a column's own part.
        self.factors = axes.scores[:, :3][:, axes.variances[:3] > max(p / 10, 3 * (1 + p / n))]
        self.starts = Starts(self.dense.X, self.responses, leftovers(self.null))
        self._scanned = len(self.rivals) > 1 or not self.null.outcomes[0].measured

    def run(self, d: int | None) -> list[Fit]:
        """The best fits with 0, 1, 2, … directions: up to d, or while they improve."""
        path = [self._under_best_law(self.null)]
        dense: Fit | None = replace(self.null, problem=self.dense)
        sparse: Fit | None = self.null
        for k in range(1, (d or min(len(self.axes.variances), MOST_CHOSEN)) + 1):
            lines = self._grow(dense, sparse, path[-1], d, thorough=d in (None, k))
            if not any(lines):
                break
            best = best_of(*lines)
            # A further direction that is plainly idle is not worth trying under other laws.
            if k == 1 or d or best.score < path[-1].score + MARGIN:
                lines = self._relawed(lines)
            (dense, sparse), shrunk = lines, None
            promising = sparse and sparse.score < min(best.score + _HOPELESS, path[-1].score)
            if sparse and promising and not self.narrow and d in (None, k):
                shrunk = with_neighbours(sparse, self.factors)
            path.append(best_of(dense, sparse, shrunk))
            if d is None and k > 1 and path[-1].score > path[-2].score - MARGIN:
                break
        return path

    def choices(self, fit: Fit) -> list[int]:
        """The place of each of the fit's laws among its rivals."""
        pairs = zip(fit.problem.laws, self.rivals, strict=True)
        return [[each is law for each in laws].index(True) for law, laws in pairs]

    def _grow(
        self, dense: Fit | None, last: Fit | None, leader: Fit, d: int | None, thorough: bool
    ) -> Lines:
        """Both lines with one direction more. `last` is the sparse one, and `leader` the better."""
        dense = dense and grow_dense(dense, self.starts, thorough)
        if last is None:
            return dense and settled(dense), None
        twin = dense if self.narrow else None
        sparse = grow_sparse(last, twin, self.factors, self.responses, self.starts.signals)
        if not (dense or sparse):
            return None, None
        if self._time_to_scan(leader, best_of(dense, sparse)) and (wave := grow_wave(last)):
            sparse = best_of(sparse, settled(wave))
        # Selection may have found a better valley, which the dense line should try too.
        if (
            twin
            and sparse
            and 0 < twin.score - sparse.score < _HOPELESS
            and sparse.differs_from(twin)
        ):
            dense = best_of(twin, begin(twin.problem, sparse.basis, sparse))
        limit = best_of(dense, sparse).score + _HOPELESS
        if d is None:
            limit = min(limit, leader.score + _HOPELESS / 2)
        dense, sparse = (
            settled(fit, 6 if thorough else 1) if fit and fit.score < limit else fit
            for fit in (dense, sparse)
        )
        if d and sparse and sparse.score > last.score - MARGIN:
            sparse = grow_within(last) or sparse
        return dense, sparse

    def _time_to_scan(self, leader: Fit, best: Fit) -> bool:
        """The scan for waves is the dearest start: it runs once, when the rest stall far from y."""
        n = self.problem.counts.sum()
        stalled = leader.score - best.score < max(n / 10, _HOPELESS)
        due = stalled and self.null.score - leader.score < 0.9 * n and leader.loadings.d < 2
        due, self._scanned = due and not self._scanned, due or self._scanned
        return bool(due)

    def _relawed(self, lines: Lines) -> Lines:
        """Both lines under the laws that suit the better one best."""
        best = best_of(*lines)
        if (better := self._under_best_law(best)) is best:
            return lines
        dense, sparse = (
            better if fit is best else fit and _under(fit, better.problem.laws) for fit in lines
        )
        return dense, sparse

    def _under_best_law(self, fit: Fit) -> Fit:
        """The fit, or a better one under another law for some response."""
        best = fit
        for k, laws in enumerate(self.rivals):
            for law in laws:
                if law is fit.problem.laws[k] or _out_of_reach(law, best, k):
                    continue
                changed = [*best.problem.laws[:k], law, *best.problem.laws[k + 1 :]]
                trial = linked(
                    replace(best.problem, laws=changed),
                    best.loadings,
                    best.design.space.metric,
                    [*best.outcomes[:k], None, *best.outcomes[k + 1 :]],
                )
                if fit.loadings.d and trial.score < best.score + _HOPELESS:
                    trial = settled(trial)
                best = best_of(best, trial)
        return best


def _under(fit: Fit, laws: Sequence[Law]) -> Fit:
    problem = replace(fit.problem, laws=laws)
    return descend(linked(problem, fit.loadings, fit.design.space.metric).relinked(), STEPS)


def _out_of_reach(law: Law, fit: Fit, k: int) -> bool:
    """Whether the fit already tells y more closely than its quartile, guessed well, could."""
    counts, score = fit.problem.counts, fit.outcomes[k].score
    return isinstance(law, Splits) and float(counts @ law.offsets + counts.sum()) > score
