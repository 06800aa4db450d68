"""A linear method applied to features of X: model (7.24)."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from svmir.core.base import LinearReducer, Reducer
from svmir.core.directions import Directions
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.nonlinear.redundancy import new_predictors
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import TooLargeError, UndeterminedDirectionError
from svmir.numeric.signs import TIED
from svmir.numeric.standardising import standardise_response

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

    def _check_classes(self, response: Response, count: int) -> None:
        self._linear_method()._check_classes(response, count)

    def _fit(self, sample: Sample) -> None:
        features, feature_map = self._features(sample.X)
        if sample.distinct is not None:
            # Rounding must not hide from the linear method that rows repeat.
            first, which = sample.distinct
            features = features[first[which]]
        method, judged = self._linear_method(), replace(sample, X=features)
        related = self.n_components != "auto" or self._sees_relation(judged)
        features = self._select(features, sample.response)
        try:
            found = method._find(replace(sample, X=features))
        except UndeterminedDirectionError as error:
            raise UndeterminedDirectionError(
                f"{type(self).__name__} works on {features.shape[1]} feature(s) of X. With these "
                f"as its X, {error}"
            ) from None
        weights = (found.components if related else found.components[:0]).T
        scores = (features - found.mean) @ weights
        weights, scores = weights / scores.std(axis=0), scores / scores.std(axis=0)
        y, _ = standardise_response(sample.response.values)
        weights *= np.where(y @ scores > -TIED * len(y), 1, -1)
        eigenvalues = np.zeros(max(features.shape[1], len(found.eigenvalues)))
        eigenvalues[: len(found.eigenvalues)] = found.eigenvalues
        if self.n_components == "auto" and weights.shape[1] > 1:
            kept = new_predictors(scores, sample.response, features.shape[1])
            weights = weights[:, kept]
            eigenvalues[np.delete(np.arange(scores.shape[1]), kept)] = 0.0
            eigenvalues = np.sort(eigenvalues)[::-1]
        self._keep(feature_map, found, weights)
        self.eigenvalues_, self.n_components_ = eigenvalues, weights.shape[1]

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

    def _features(self, X: Floats) -> tuple[Floats, Any]:
        """The training rows' features, and whatever `_keep` needs to compute them for others."""
        raise NotImplementedError

    def _sees_relation(self, sample: Sample) -> bool:
        """A test on all the features, for a method that goes on to select among them."""
        return True

    def _select(self, features: Floats, response: Response) -> Floats:
        """The leading features, in which the linear method is to work."""
        return features

    def _linear_method(self) -> LinearReducer:
        raise NotImplementedError

    def _keep(self, feature_map: Any, found: Directions, weights: Floats) -> None:
        """Store what `_evaluate` needs to return (features − found.mean) @ weights."""
        raise NotImplementedError

    def _evaluate(self, X: Floats) -> Floats:
        raise NotImplementedError
