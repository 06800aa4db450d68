"""What `SDRRegressor` and `SDRClassifier` share, for responses of any kind."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from svmir.core.reading import row_counts
from svmir.core.response import Response, columns_of, read_response
from svmir.core.sample import Sample
from svmir.numeric.arrays import Floats, Indices
from svmir.prediction.encoding import Encoding, learn_encoding
from svmir.prediction.fitting import fit_chain, with_weight
from svmir.refined.estimator import RefinedSVMIR
from svmir.wording import counted, listed, quoted


class SDRModel(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Encoded columns, a reducer and a link. Each response is read as the reducer would read it."""

    def __init__(self, reducer: Any = None) -> None:
        self.reducer = reducer

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Encode X, fit the reducer, and fit a smooth link from its scores to y.

        Parameters
        ----------
        X : data frame or array-like of shape (n, p)
            Numbers, labels, dates and durations, with or without gaps.
        y : array-like of shape (n,)
        sample_weight : array-like of shape (n,), optional
            If the reducer takes row weights.

        Returns
        -------
        self
        """
        self._forget()
        self._fit(learn_encoding(X), X, y, sample_weight)
        return self

    def transform(self, X: Any) -> Floats:
        """The scores of the rows, of shape (m, n_components_).

        Columns are matched by name. A gap, a new label or a wild cell counts as the column's
        average, and other values are held within half a range of the training range.
        """
        rows = self._encode(X)
        return self.chain_.scores(rows)

    def summary(self) -> str:
        """How the columns were encoded, and the reducer's own summary."""
        check_is_fitted(self)
        described = getattr(self.reducer_, "summary", self.reducer_.__repr__)()
        return "\n".join([*self.encoding_.notices(), "", described]).lstrip()

    def _fit(self, encoding: Encoding, X: Any, y: Any, weights: Any, refit: bool = True) -> Sample:
        sample = self._sample(encoding, X, y, weights)
        names = encoding.names if encoding.named or not encoding.changes_nothing else None
        self.reducer_, self.chain_ = fit_chain(self._reducer, sample, names, refit=refit)
        self.encoding_, self.n_features_in_ = encoding, len(encoding.columns)
        if encoding.named:
            self.feature_names_in_ = np.array(encoding.columns, dtype=object)
        self.response_classes_: list[Any] = [response.classes for response in sample.responses]
        self.n_components_ = self.chain_.scores(sample.X[:1]).shape[1]
        return sample

    def _sample(self, encoding: Encoding, X: Any, y: Any, sample_weight: Any) -> Sample:
        if y is None:
            raise ValueError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        rows = encoding(X)
        if len(rows) < 3:
            raise ValueError(f"X has {counted(len(rows), 'sample')}, and at least 3 are needed.")
        weights = None if sample_weight is None else row_counts(sample_weight, len(rows))
        responses = self._responses(y)
        check_consistent_length(rows, *(response.values for response in responses))
        return Sample(rows, responses, weights, _given(self._reducer, encoding))

    def _responses(self, y: Any) -> tuple[Response, ...]:
        kind = getattr(self._reducer, "response", "auto")
        as_numbers = getattr(self._reducer, "_needs_numbers", False)
        return tuple(read_response(column, kind, as_numbers) for column in columns_of(y))

    def _encode(self, X: Any) -> Floats:
        check_is_fitted(self)
        return self.encoding_(X, type(self).__name__)

    def _forget(self) -> None:
        """A fit that fails must not leave the last one looking current."""
        for name in [name for name in vars(self) if name[-1] == "_" and name[0] != "_"]:
            delattr(self, name)

    @property
    def _reducer(self) -> Any:
        return RefinedSVMIR() if self.reducer is None else self.reducer

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = tags.input_tags.allow_nan = True
        return tags


def fitted_model(model: Any, X: Any, y: Any, sample_weight: Any) -> tuple[SDRModel, Sample]:
    """A reducer or a model, fitted or not, as a fitted model; and the rows that have weight.

    A fit that is there already is kept, and `model` itself is never changed.
    """
    if isinstance(model, SDRModel) and hasattr(model, "chain_"):
        return model, with_weight(model._sample(model.encoding_, X, y, sample_weight))
    if not hasattr(model, "transform") or isinstance(model, type):
        raise TypeError(f"model must be a reducer, such as SIR(), or an SDR model, not {model!r}.")
    whole = type(model)(model.reducer) if isinstance(model, SDRModel) else SDRModel(model)
    encoding = learn_encoding(X)
    fits_columns = (
        encoding.changes_nothing
        and getattr(model, "n_features_in_", None) == len(encoding.columns)
        and list(getattr(model, "feature_names_in_", encoding.columns)) == encoding.columns
    )
    return whole, with_weight(whole._fit(encoding, X, y, sample_weight, refit=not fits_columns))


def _given(reducer: Any, encoding: Encoding) -> Indices:
    """The encoded columns that come from those which the reducer's `given` names."""
    given, columns, places = getattr(reducer, "given", None), encoding.columns, []
    if given is None:
        return np.empty(0, dtype=np.intp)
    for key in [given] if isinstance(given, str) or not np.iterable(given) else given:
        if key not in (columns if isinstance(key, str) else range(-len(columns), len(columns))):
            raise ValueError(f"given names the column {quoted(key)}, but X has {listed(columns)}.")
        places.append(columns.index(key) if isinstance(key, str) else int(key) % len(columns))
    return np.flatnonzero(np.isin(encoding.sources, places))
