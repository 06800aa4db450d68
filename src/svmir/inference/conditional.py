"""Tests that y is independent of one predictor, given all the others, for any fitted model.

A predictor is split into what the others predict of it, and a remainder. The model predicts y with
the remainder left out, so its errors depend on y and on the other columns alone, however it chose
its columns and directions. If the predictor adds nothing, those errors are uncorrelated with every
function of the remainder. This is a weighted generalised covariance measure (Shah and Peters 2020;
Scheidegger, Hörrmann and Bühlmann 2022). The model only lends it power.
"""

from functools import partial

import numpy as np
lazy from scipy.stats import rankdata

from svmir.core.sample import Sample
from svmir.inference.controls import Controls, Dictionary
from svmir.inference.covariation import covariance_test, products
from svmir.inference.taming import leading_basis, normal_scores, standardised, tamed
from svmir.numeric.arrays import Floats, Indices, Mask
from svmir.prediction.chain import Chain

MOST_TARGETS, MOST_SLOPES = 5, 3
# Each way of acting on y gets so many parts of the level, as Bonferroni's inequality allows.
_SHARES = {"trend": 8, "ranks": 6, "pair": 3, "slope": 2, "curve": 2, "bend": 2, "spread": 3}
_STEP, _ALIKE = 1e-3, 0.9


class ConditionalTest:
    """Call it on the encoded columns of one predictor for their p-value."""

    def __init__(self, chain: Chain, sample: Sample, loadings: Floats) -> None:
        self._chain, self._rows = chain, chain.ranges(sample.X).copy()
        self._truth = np.hstack([response.columns() for response in sample.responses])
        self._is_number = np.concatenate(
            [[y.classes is None] * y.columns().shape[1] for y in sample.responses]
        )
        self._units = np.where(self._is_number, np.ptp(self._truth, axis=0), 1.0)
        self._used, self._ranked = loadings > 0, normal_scores(self._rows)
        self._steps = _STEP * chain.inputs(self._rows).std(axis=0)
        # The columns that the model uses come first, and then those that go with y by themselves.
        alone = np.abs(self._ranked.T @ tamed(self._truth)).max(axis=1)
        self.order = np.lexsort((-alone, -loadings))
        self._dictionary = Dictionary(self._rows, self.order)

    def __call__(self, own: Indices) -> float:
        controls, columns = Controls(self._dictionary, own), self._rows[:, own]
        controls.select_for(columns)
        expected = columns - controls.residuals(columns)
        remainder = controls.left_of(columns)
        if not remainder.size:
            return 1.0
        predicted, slopes = self._predict_with(own, expected)
        errors = (self._truth - predicted) / self._units
        if (ranked := self._is_number & _is_long_tailed(errors)).any():
            errors[:, ranked] = normal_scores(errors[:, ranked])
        if errors.shape[1] > MOST_TARGETS:
            # Of many classes, the contrasts that the model tells apart best.
            apart = (predicted - predicted.mean(axis=0)) / self._units + 1e-3 * errors
            contrasts = np.linalg.svd(apart, full_matrices=False)[2][:MOST_TARGETS].T
        else:
            contrasts = np.eye(errors.shape[1])
        levels = np.hstack([predicted / self._units @ contrasts, expected[:, :1]])
        controls.add(np.hstack([levels, tamed(levels) ** 2]))
        controls.select_for(errors @ contrasts)

        spreads = np.abs(controls.residuals(errors[:, self._is_number][:, :MOST_TARGETS]))
        spreads = rankdata(spreads, axis=0)
        errors = controls.left_of(errors @ contrasts)
        # Outliers in y would drown the rest. The errors of a rare class only look like outliers.
        errors = tamed(errors) if self._is_number.all() else errors
        curved = int(len(np.unique(columns)) > 2)
        curves, bends = self._ranked[:, own[:curved]] ** 2, tamed(remainder[:, :curved]) ** 2
        # A long tail would hide a trend in all the other rows.
        ranks = self._ranked[:, own[:curved][_is_long_tailed(columns[:, :curved])]]
        controls.select_for(np.hstack([ranks, curves, bends, spreads]))
        pair, pairs = self._best_partner(own, products(remainder, errors))
        # The model may have turned its directions toward a chance interaction of this predictor
        # with any mixture of its other columns, so the slopes are charged for all (Scheffé).
        mixed = np.count_nonzero(np.delete(self._used, own))
        test = partial(covariance_test, controls)
        found = {
            "trend": test(remainder, errors),
            "ranks": test(ranks, errors),
            "pair": test(products(remainder, pair), errors) * pairs,
            "slope": test(products(remainder, slopes), errors, mixed * remainder.shape[1])
            * (len(self._used) / (mixed + 1)),
            "curve": test(curves, errors),
            "bend": test(bends, errors),
            "spread": test(np.hstack([remainder, bends]), spreads),
        }
        made = {way: p_value for way, p_value in found.items() if not np.isnan(p_value)}
        total = sum(_SHARES[way] for way in made)
        return float(min([1.0, *(p_value * total / _SHARES[way] for way, p_value in made.items())]))

    def _best_partner(self, own: Indices, terms: Floats) -> tuple[Floats, int]:
        """The other column that `terms` follow most closely, and how many there were to try."""
        promise = ((terms.T @ self._ranked) ** 2).sum(axis=0)
        promise[own], others = -1, len(promise) - len(own)
        return self._ranked[:, [promise.argmax()]][:, :others], others

    def _predict_with(self, own: Indices, values: Floats) -> tuple[Floats, Floats]:
        """The predictions with `values` in the columns `own`, and the link's slopes there."""
        kept, self._rows[:, own] = self._rows[:, own], values
        inputs = np.hstack([self._rows[:, self._chain.given], self._chain.project(self._rows)])
        self._rows[:, own] = kept
        shifts = np.diag(self._steps)[len(self._chain.given) :][: 2 * MOST_SLOPES]
        predicted, *shifted = (
            np.hstack([link.predict(inputs + shift) for link in self._chain.links])
            for shift in (0, *shifts)
        )
        slopes = np.hstack([inputs[:, :0], *((each - predicted) / self._units for each in shifted)])
        return predicted, _patterns(slopes)


def _is_long_tailed(columns: Floats) -> Mask:
    return np.mean(normal_scores(columns) * standardised(columns), axis=0) < _ALIKE


def _patterns(slopes: Floats) -> Floats:
    """The few patterns over the rows that make up most of the slopes."""
    basis = leading_basis(slopes, MOST_SLOPES)
    return basis.clip(*np.quantile(basis, [0.01, 0.99], axis=0)) if basis.size else basis
