"""The choice among no relation, a straight link and curved links over 1, 2, … directions."""

from dataclasses import dataclass, replace

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.numeric.errors import UndeterminedDirectionError
from svmir.refined.adequacy import broadened
from svmir.refined.finish import Solution, finish_curved, finish_straight, kept_rows
from svmir.refined.fit import Fit
from svmir.refined.laws import Modes, Splits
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
        related = bool(d) or min(found.curved_score, found.linear_score) < 0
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
    if found.linear_score < found.curved_score + _CURVED and d in (None, found.linear.rank):
        laws = [each[k] for each, k in zip(table.laws, found.linear_laws, strict=True)]
        solution = finish_straight(found.linear, table, laws, rows, trust)
    else:
        solution = finish_curved(found.curved, table, laws, rows, trust)
    return (solution if d else broadened(solution, table)), scores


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
    # A straight link gives numbers one direction, where these laws would give them three.
    plain = [
        0 if isinstance(law, Splits | Modes) else k
        for law, k in zip(curved.problem.laws, choices, strict=True)
    ]
    laws = [each[k] for each, k in zip(search.rivals, plain, strict=True)]
    linear = fit_linear(replace(search.problem, laws=laws), search.axes)
    return _Finalists(
        curved, choices, scores, linear, plain, linear.score + MARGIN * linear.rank - start
    )
