"""Functions of the other columns, to be taken out before one predictor is tested.

They are chosen from a dictionary by forward selection, both for the predictor and for the
response. A term is then missed only if it is weak in both, which is what lets a test hold its
level after selection (Belloni, Chernozhukov and Hansen 2014).
"""

from itertools import combinations

import numpy as np
lazy from scipy.stats import rankdata

from svmir.inference.taming import leading_basis, standardised
from svmir.numeric.arrays import Floats, Indices, Mask

MOST_LINEAR, MOST_CURVED, MOST_CROSSED, MOST_FACTORS, MOST_STEPS = 200, 60, 12, 10, 40
_SHORTLIST, _NEGLIGIBLE = 8, 1e-8


class Dictionary:
    """Every column, curves in the leading ones, and products of the very first.

    `order` lists the columns from the most to the least important.
    """

    def __init__(self, X: Floats, order: Indices) -> None:
        n, p = X.shape
        self.linear, self._order = standardised(X), order
        terms, owners = [np.empty((n, 0))], [(j, j) for j in range(p)]
        for j in order[:MOST_CURVED]:
            terms.append(_curves(self.linear[:, j]))
            owners += [(j, j)] * terms[-1].shape[1]
        for a, b in combinations(order[:MOST_CROSSED], 2):
            terms.append(standardised(self.linear[:, [a]] * self.linear[:, [b]]))
            owners.append((a, b))
        self.terms, self.owners = np.hstack([self.linear, *terms]), np.array(owners)
        self._radii = np.einsum("ij,ij->i", self.linear, self.linear)
        self._is_wide = p > min(n / 2, MOST_LINEAR)
        if self._is_wide:
            self._loadings = self.linear.T @ leading_basis(self.linear, min(MOST_FACTORS, n // 10))
            self._factors = self.linear @ self._loadings

    def always(self, own: Indices) -> Floats:
        """The other columns; or, if they are too many, their common factors and leading ones."""
        part = self.linear[:, own]
        radii = np.log1p((self._radii - (part**2).sum(axis=1)).clip(0))[:, None]
        others = self._order[~np.isin(self._order, own)]
        if not self._is_wide:
            return np.hstack([self.linear[:, others], radii])
        leading = self.linear[:, others[: min(len(part) // 20, MOST_CURVED)]]
        return np.hstack([self._factors - part @ self._loadings[own], leading, radii])


class Controls:
    """A growing orthonormal basis of functions of all columns but `own`."""

    def __init__(self, dictionary: Dictionary, own: Indices) -> None:
        self._terms = dictionary.terms
        self._open: Mask = ~np.logical_or(*np.isin(dictionary.owners, own).T)
        self.basis = np.full((len(self._terms), 1), len(self._terms) ** -0.5)
        self.add(dictionary.always(own))

    def residuals(self, columns: Floats) -> Floats:
        return columns - self.basis @ (self.basis.T @ columns)

    def add(self, columns: Floats) -> None:
        self.basis = np.hstack([self.basis, leading_basis(self.left_of(columns))])

    def left_of(self, columns: Floats) -> Floats:
        """The residuals of the standardised columns, less those that the controls determine."""
        left = self.residuals(standardised(columns))
        return left[:, (left**2).mean(axis=0) > _NEGLIGIBLE]

    def select_for(self, targets: Floats) -> None:
        """Add terms while one explains more of some target than the best of noise would."""
        n, left = len(targets), self.left_of(targets)
        threshold = max(2 * np.log(len(self._open)), 6)
        for _ in range(min(MOST_STEPS, (n - self.basis.shape[1]) // 8)):
            variances = (left**2).sum(axis=0) / (n - self.basis.shape[1])
            if not (variances > _NEGLIGIBLE).any():
                return
            scaled = left[:, variances > _NEGLIGIBLE] / np.sqrt(variances[variances > _NEGLIGIBLE])
            promise = np.abs(scaled.T @ self._terms).max(axis=0) * self._open
            shortlist = np.argpartition(-promise, min(_SHORTLIST, len(promise) - 1))[:_SHORTLIST]
            candidates = self.left_of(self._terms[:, shortlist[self._open[shortlist]]])
            candidates /= np.linalg.norm(candidates, axis=0)
            gains = ((scaled.T @ candidates) ** 2).max(axis=0)
            if gains.max(initial=0.0) < threshold:
                return
            best = candidates[:, [gains.argmax()]]
            self.basis, left = np.hstack([self.basis, best]), left - best @ (best.T @ left)


def _curves(z: Floats) -> Floats:
    """A parabola and polynomials in the ranks, uncorrelated with z and with each other."""
    ranks = standardised(rankdata(z))
    powers = np.column_stack([np.ones(len(z)), z, z**2, *(ranks**k for k in range(1, 7))])
    vectors, triangle = np.linalg.qr(powers[:, : len(np.unique(z))])
    real = np.abs(triangle.diagonal()) > 1e-6 * np.sqrt(len(z))
    return (vectors * np.sqrt(len(z)))[:, 2:][:, real[2:]]
