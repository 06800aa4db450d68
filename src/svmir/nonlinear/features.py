"""A linear method applied to features of X: model (7.24)."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from svmir.core.base import LinearReducer, Reducer
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import TooLargeError, UndeterminedDirectionError

MOST_FEATURE_VALUES = 50_000_000


def check_feature_size(rows: int, features: int, way_out: str) -> None:
    if rows * features > MOST_FEATURE_VALUES:
        raise TooLargeError(
            f"{rows} rows of {features} features are past the limit of {MOST_FEATURE_VALUES} "
            f"values. Fit a random sample of the rows, or {way_out}."
        )


class FeatureReducer(Reducer):
    """A method whose predictors are nonlinear functions of X.

    A subclass supplies `_features`, `_linear_method`, `_keep` and `_evaluate`.
    """

    def _fit(self, sample: Sample) -> None:
        rows, response = sample.X, sample.response
        features, feature_map = self._features(rows, response)
        try:
            linear = self._linear_method()
            linear.n_rows_, linear.set_aside_ = self.n_rows_, []
            linear._fit(replace(sample, X=features))
        except UndeterminedDirectionError as error:
            raise UndeterminedDirectionError(
                f"{type(self).__name__} works on {features.shape[1]} feature(s) of X. With these "
                f"as its X, {error}"
            ) from None
        scores = (features - linear.mean_) @ linear.components_.T
        rising = (response.values / np.abs(response.values).max()) @ scores >= 0
        weights = linear.components_.T * (np.where(rising, 1, -1) / scores.std(axis=0))
        self._keep(feature_map, linear, weights)
        self.eigenvalues_, self.n_components_ = linear.eigenvalues_, linear.n_components_

    def transform(self, X: ArrayLike) -> Floats:
        """Evaluate the predictors, with every scale and bandwidth as fitted.

        On the training rows they are uncorrelated, with mean 0 and variance 1, and none
        correlates negatively with y.

        Parameters
        ----------
        X : array-like of shape (m, p)

        Returns
        -------
        ndarray of shape (m, n_components_)
        """
        check_is_fitted(self)
        with np.errstate(over="ignore", invalid="ignore"):
            values = self._evaluate(self._read_predictors(X, reset=False))
        if not np.isfinite(values).all():
            raise ValueError("X has values so far beyond the training rows that features overflow.")
        return values

    def _features(self, X: Floats, response: Response) -> tuple[Floats, Any]:
        """The training rows' features, and whatever `_keep` needs to compute them for others."""
        raise NotImplementedError

    def _linear_method(self) -> LinearReducer:
        raise NotImplementedError

    def _keep(self, feature_map: Any, linear: LinearReducer, weights: Floats) -> None:
        """Store what `_evaluate` needs to return (features − linear.mean_) @ weights."""
        raise NotImplementedError

    def _evaluate(self, X: Floats) -> Floats:
        raise NotImplementedError
