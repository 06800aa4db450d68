"""A regressor and a classifier that predict from a few directions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from svmir.core.response import Response, columns_of, read_response
from svmir.numeric.arrays import Floats
from svmir.prediction.model import SDRModel


class SDRRegressor(RegressorMixin, SDRModel):
    """Predict numbers: any reducer, then a smooth function of its scores, called the link.

    X may be a pandas or polars data frame as it comes. Labels become 0/1 columns, dates and
    durations become days, and a gap counts as the column's average. y is always read as numbers.
    It may have several columns if the reducer takes several responses.

    Parameters
    ----------
    reducer : transformer, optional
        Such as ``SIR(2)``. The default is ``RefinedSVMIR()``. The columns that its `given` names
        go to the link beside the scores.

    Attributes
    ----------
    reducer_ : transformer
        The reducer, fitted to the encoded columns.
    n_components_ : int
        The number of scores. With none, and no given column, every prediction is the same.

    Examples
    --------
    >>> import pandas as pd
    >>> rng = np.random.default_rng(0)
    >>> X = pd.DataFrame({"age": rng.normal(size=200), "site": rng.choice(["a", "b"], 200)})
    >>> y = np.exp(X["age"] + (X["site"] == "b")) + 0.1 * rng.normal(size=200)
    >>> model = SDRRegressor().fit(X[:150], y[:150])
    >>> model.score(X[150:], y[150:]) > 0.9
    True
    """

    def predict(self, X: Any) -> Floats:
        """The fitted mean of y, of shape (m,) or (m, responses). X is read as by `transform`."""
        rows = self._encode(X)
        means = np.hstack(self.chain_.predict(rows))
        return means[:, 0] if means.shape[1] == 1 else means

    def _responses(self, y: Any) -> tuple[Response, ...]:
        return tuple(read_response(column, "numeric") for column in columns_of(y))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = get_tags(self._reducer).target_tags.multi_output
        return tags


class SDRClassifier(ClassifierMixin, SDRModel):
    """Predict classes: any reducer, then smooth probabilities as functions of its scores.

    X is read as by `SDRRegressor`. y is always read as classes.

    Parameters
    ----------
    reducer : transformer, optional
        As in `SDRRegressor`.

    Attributes
    ----------
    classes_ : ndarray
        Sorted.
    reducer_, n_components_
        As in `SDRRegressor`.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(300, 4))
    >>> y = np.where(np.abs(X[:, 0] + X[:, 1]) > 1, "far", "near")
    >>> SDRClassifier().fit(X, y).predict([[0, 0, 1, 1], [2, 1, 0, 0]]).tolist()
    ['near', 'far']
    """

    @property
    def classes_(self) -> NDArray[Any]:
        check_is_fitted(self)
        return np.sort(self.response_classes_[0])

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each of `classes_`. X is read as by `transform`."""
        rows = self._encode(X)
        return self.chain_.predict(rows)[0][:, np.argsort(self.response_classes_[0])]

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each row."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def _responses(self, y: Any) -> tuple[Response, ...]:
        if len(columns := columns_of(y)) > 1:
            raise ValueError(f"y should be a 1d array of classes, but has {len(columns)} columns.")
        # Only the reducer's own setting makes the classes ordered.
        kind = "ordered" if getattr(self._reducer, "response", "") == "ordered" else "classes"
        column = columns[0] if hasattr(y, "columns") else y
        if getattr(getattr(column, "dtype", None), "kind", "") == "f":
            check_classification_targets(column)
        return (read_response(column, kind),)
