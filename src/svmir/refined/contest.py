"""The choice among no relation, a straight link and curved links over 1, 2, … directions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.numeric.errors import UndeterminedDirectionError
from svmir.refined.adequacy import broadened, held_out_error
from svmir.refined.finish import Solution, finish_curved, finish_straight, kept_rows
from svmir.refined.fit import Fit
from svmir.refined.laws import Counts, Law, Numbers, Rows
from svmir.refined.linear import Linear, fit_linear
from svmir.refined.search import MARGIN, Search
from svmir.refined.table import Table

# A relation too faint to be seen in the first number of rows is sought again in the second.
SEARCH_ROWS = (2500, 20_000)
# Any relation must lower the score by this much more: with MARGIN, odds of 20 to 1.
_NO_RELATION = 4.0
# The curved link is the best of many tries and the straight one is not, so it must win by as much.
_CURVED = 4.0


@dataclass(frozen=True)
class _Finalists:
    """The best fit of each kind, with the place of each response's law among its candidates.

    Scores are measured from that of no relation, and include the margins for directions.
    """

    curved: Fit
    curved_laws: list[int]
    curved_scores: Floats
    linear: Linear
    linear_laws: list[int]
    linear_score: float

    @property
    def curved_score(self) -> float:
        return float(self.curved_scores[self.curved.loadings.d - 1])


def solve(table: Table, d: int | None) -> tuple[Solution, Floats]:
    """The solution with `d` directions or the best number, and a row's score with 1, 2, … ."""
    for most in SEARCH_ROWS:
        searched = table.thinned(most)
        found = _finalists(Search(table, searched), d)
        related = bool(d) or min(found.curved_score, found.linear_score - _CURVED / 2) < 0
        # The second search would hold too much of a wide table at once.
        if related or len(searched) == len(table.core) or len(table.columns) > 1000:
            break
    scores = found.curved_scores / len(searched)
    if not related:
        n, p = len(table.counts), len(table.columns)
        return Solution(
            np.zeros((p, 0)), np.zeros((0, 0)), np.arange(n), np.zeros((n, 0)), np.ones(n), 0
        ), scores
    laws = [each[k] for each, k in zip(table.laws, found.curved_laws, strict=True)]
    rows, trust = kept_rows(found.curved, table, laws)
    plain = [each[k] for each, k in zip(table.laws, found.linear_laws, strict=True)]
    straight = partial(finish_straight, found.linear, table, plain, rows, trust)
    if found.linear_score < found.curved_score + _CURVED and d in (None, found.linear.rank):
        return (straight() if d else broadened(straight(), table, doubtful=False)), scores
    solution = finish_curved(found.curved, table, laws, rows, trust)
    if d:
        return solution, scores
    # Laplace's method flatters a curved link on classes that it nearly separates.
    if (
        found.linear_score < 0
        and len(laws) == 1
        and not table.conditions
        and table.responses[0].unordered
    ):
        solution = min(solution, straight(), key=partial(held_out_error, table=table))
    # A curved link on most of the columns may be only the nearest thing to the truth.
    doubtful = bool(solution.basis.any(axis=1).mean() > 0.5)
    return broadened(solution, table, doubtful=doubtful), scores


def _finalists(search: Search, d: int | None) -> _Finalists:
    rank = len(search.axes.variances)
    null, *fits = search.run(d if d is None or d <= rank else 1)
    if len(fits) < (d or 1):
        most = rank if (d or 1) > rank else len(fits)
        raise UndeterminedDirectionError(
            f"RefinedSVMIR determines {most} direction(s) from these data, so direction "
            f"{most + 1} is undetermined (n_components={d}): X has {rank} linearly independent "
            "feature(s)."
        )
    start = null.score - _NO_RELATION
    scores = np.array([fit.score + MARGIN * fit.loadings.d - start for fit in fits])
    curved = fits[-1 if d else scores.argmin()]
    choices = search.choices(curved)
    # A straight link gives numbers one direction, where some laws would give them three.
    plain = [
        k if k == 0 or isinstance(laws[k], Numbers | Counts) else _likeliest_plain(laws, search)
        for laws, k in zip(search.rivals, choices, strict=True)
    ]
    laws = [each[k] for each, k in zip(search.rivals, plain, strict=True)]
    linear = fit_linear(replace(search.problem, laws=laws), search.axes)
    return _Finalists(
        curved, choices, scores, linear, plain, linear.score + MARGIN * linear.rank - start
    )


def _likeliest_plain(laws: Sequence[Law], search: Search) -> int:
    """The place of the law with one function that best describes y by itself."""
    counts = search.problem.counts
    rows = Rows(np.ones((len(counts), 1)), 1, counts)
    plain = [k for k, law in enumerate(laws) if isinstance(law, Numbers | Counts)]
    return min(plain, key=lambda k: laws[k].fit(rows, None).score)
