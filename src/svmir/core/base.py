"""The bases from which an estimator is built."""

from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from svmir.core.directions import Directions
from svmir.core.parameters import check_choice, check_count, check_positive
from svmir.core.reading import spread_over_rows
from svmir.core.reducer import Reducer
from svmir.core.sample import Sample
from svmir.numeric.arrays import Floats
from svmir.numeric.blockwise import deviations

__all__ = [
    "LinearReducer",
    "Reducer",
    "TakesWeights",
    "check_choice",
    "check_count",
    "check_positive",
]


class TakesWeights(Reducer):
    """Listed first among an estimator's bases, this gives its `fit` row weights."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Estimate the reduction.

        Parameters
        ----------
        X : array-like of shape (n, p)
        y : array-like of shape (n,)
            Numbers or class labels. A method that takes several responses takes a table.
        sample_weight : array-like of shape (n,), optional
            A row of weight 3 counts as three such rows. If the weights are not all whole
            numbers, only their ratios matter.

        Returns
        -------
        self
        """
        self._fit(self._read(X, y, sample_weight))
        return self


class LinearReducer(Reducer):
    """A method that ranks linear directions. A subclass supplies `_find`."""

    def transform(self, X: ArrayLike) -> Floats:
        """The scores of the rows: ``(X - mean_) @ components_.T / score_scale_``.

        Each has variance 1 on the training rows, so the units of X do not matter.

        Parameters
        ----------
        X : array-like of shape (m, p)

        Returns
        -------
        ndarray of shape (m, n_components_)
        """
        check_is_fitted(self)
        centred = self._read_predictors(X, reset=False) - self.mean_
        return centred @ self.components_.T / self.score_scale_

    def _find(self, sample: Sample) -> Directions:
        """The directions to keep, found without changing the estimator."""
        raise NotImplementedError

    def _fit(self, sample: Sample) -> None:
        found, origins = self._find(sample), sample.origins
        self.__dict__.update(found.fitted)
        for name, values in found.by_row.items():
            setattr(self, name, spread_over_rows(values, origins, self.n_rows_))
        self.set_aside_ += [
            each if origins is None else replace(each, rows=origins[each.rows])
            for each in found.set_aside
            if len(each.rows)
        ]
        self.mean_, self.scale_, self.components_ = found.mean, found.scale, found.components
        if found.standardised:
            self.score_scale_ = 1 / found.lengths
        else:
            self.score_scale_ = deviations(sample.X, found.mean, self.components_.T, sample.weights)
        self.eigenvalues_ = np.zeros(max(len(found.mean), len(found.eigenvalues)))
        self.eigenvalues_[: len(found.eigenvalues)] = found.eigenvalues
        self.n_components_ = len(found.rows)
