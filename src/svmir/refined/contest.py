"""The choice among no relation, a straight link and curved links over 1, 2, … directions."""

from dataclasses import replace

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.numeric.errors import UndeterminedDirectionError
from svmir.refined.finish import Solution, finish_curved, finish_straight, kept_rows
from svmir.refined.laws import Modes, Splits
from svmir.refined.linear import fit_linear
from svmir.refined.search import MARGIN, Search
from svmir.refined.table import Table

# A relation too faint to be seen in the first number of rows is sought again in the second.
SEARCH_ROWS = (2500, 20_000)


def solve(table: Table, d: int | None) -> tuple[Solution, Floats]:
    """The solution with `d` directions or the best number, and the score of 0, 1, 2, … of them."""
    for most in SEARCH_ROWS:
        searched = table.thinned(most)
        search = Search(table, searched)
        if d and d > (rank := len(search.axes.variances)):
            raise UndeterminedDirectionError(
                f"RefinedSVMIR determines {rank} direction(s) from these data, so direction "
                f"{rank + 1} is undetermined (n_components={d}): X has {rank} linearly "
                "independent feature(s)."
            )
        path = search.run(d)
        scores = np.array([fit.score for fit in path]) + MARGIN * np.arange(len(path))
        fit = path[d or 1 + scores[1:].argmin()]
        choices = search.choices(fit)
        # A straight link has one direction for numbers, where quartiles would give it three.
        straight = [
            0 if isinstance(laws[k], Splits | Modes) else k
            for laws, k in zip(table.laws, choices, strict=True)
        ]
        linear = fit_linear(replace(search.problem, laws=[laws[k] for laws, k in zip(search.rivals, straight, strict=True)]), search.axes)
        best = min(scores[fit.loadings.d], linear.score + MARGIN * linear.rank)
        if d or best < scores[0] or len(searched) == len(table.core):
            break
    if not d and best >= scores[0]:
        rows = np.arange(len(table.counts))
        empty = np.zeros((len(table.columns), 0)), np.zeros((0, 0))
        return Solution(*empty, rows, np.zeros((len(rows), 0)), np.ones(len(rows)), 0), (
            scores[1:] - scores[0]
        ) / len(searched)
    laws = [each[k] for each, k in zip(table.laws, choices, strict=True)]
    rows, trust = kept_rows(fit, table, laws)
    if linear.score + MARGIN * linear.rank < scores[fit.loadings.d] and (d or linear.rank) == linear.rank:
        laws = [each[k] for each, k in zip(table.laws, straight, strict=True)]
        return finish_straight(linear, table, laws, rows, trust), (scores[1:] - scores[0]) / len(
            searched
        )
    return finish_curved(fit, table, laws, rows, trust), (scores[1:] - scores[0]) / len(searched)
