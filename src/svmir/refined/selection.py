"""Which columns belong in the directions: stepwise search on the exact marginal likelihood.

The regression is given by its normal equations, with d coefficients to a column, each standard
normal under the prior.
"""

import numpy as np
from scipy.special import betaln

from svmir.numeric.arrays import Floats, Indices, Mask


def size_charge(size: int, p: int) -> float:
    """Minus twice the log prior chance of one set of `size` columns, if all sizes are as likely."""
    return float(-2 * betaln(size + 1, p - size + 1))


def select(curvature: Floats, moments: Floats, inside: Mask, p: int, thin: bool) -> Mask:
    """Add or drop one column at a time, from `inside`, while the marginal likelihood rises.

    With `thin`, it first goes to the best set on the path that drops the weakest in turn. At
    least d columns stay, and `p` is the number from which the candidates came.
    """
    sweeper = _Sweeper(curvature, moments, inside, p)
    if thin:
        total, sets = 0.0, [(0.0, inside)]
        while sweeper.inside.sum() > sweeper.d:
            changes = np.where(sweeper.inside, sweeper.changes(), np.inf)
            total += changes.min()
            sweeper.flip(int(changes.argmin()))
            sets.append((total, sweeper.inside.copy()))
        sweeper = _Sweeper(curvature, moments, min(sets, key=lambda pair: pair[0])[1], p)
    for _ in range(2 * len(inside)):
        changes = sweeper.changes()
        if sweeper.inside.sum() <= sweeper.d:
            changes[sweeper.inside] = np.inf
        if not changes.min() < -1e-6:
            break
        sweeper.flip(int(changes.argmin()))
    return sweeper.inside


class _Sweeper:
    """The normal equations, swept on the columns that are inside (Goodnight 1979)."""

    def __init__(self, curvature: Floats, moments: Floats, inside: Mask, p: int) -> None:
        self.inside, self.p, self.d = inside.copy(), p, len(moments) // len(inside)
        table = np.column_stack([curvature + np.eye(len(moments)), moments])
        (swept,) = np.nonzero(inside.repeat(self.d))
        self.table = table
        self._sweep(swept, 1.0)

    def changes(self) -> Floats:
        """What each column's entry or exit would add to the deviance."""
        count, d, size = len(self.inside), self.d, int(self.inside.sum())
        signs = np.where(self.inside, -1.0, 1.0)
        blocks = np.einsum("jajb->jab", self.table[:, :-1].reshape(count, d, count, d))
        values, axes = np.linalg.eigh(blocks * signs[:, None, None])
        values = np.maximum(values, 1e-14)
        along = np.einsum("ja,jab->jb", self.table[:, -1].reshape(count, d), axes)
        evidence = np.log(values).sum(axis=1) - signs * (along**2 / values).sum(axis=1)
        entering = 2 * np.log(max(self.p - size, 1) / (size + 1))
        leaving = 2 * np.log(size / (self.p - size + 1))
        return evidence + np.where(self.inside, leaving, entering)

    def flip(self, column: int) -> None:
        self._sweep(column * self.d + np.arange(self.d), -1.0 if self.inside[column] else 1.0)
        self.inside[column] = not self.inside[column]

    def _sweep(self, block: Indices, sign: float) -> None:
        table, rows = self.table, self.table[block]
        inverse = np.linalg.inv(rows[:, block])
        solved = inverse @ rows
        table -= rows[:, :-1].T @ solved
        table[block], table[:, block] = sign * solved, sign * solved[:, :-1].T
        table[block[:, None], block] = -inverse
