"""What all estimators share: validation, fitted names, signs and the transform."""

from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from svmir.core.directions import Directions
from svmir.core.response import read_response
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import UndeterminedDirectionError


def check_count(value: Any, name: str, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")


def check_positive(value: Any, name: str) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < np.inf:
        raise ValueError(f"{name} must be a positive number, not {value!r}.")


def check_choice(value: Any, name: str, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {choices}, not {value!r}.")


class Reducer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """A supervised transformer that sets `n_components_` and `eigenvalues_`."""

    n_components: int | str | None
    n_components_: int
    eigenvalues_: Floats
    # True for methods that do arithmetic on y, to which only two classes make sense.
    _needs_numbers: ClassVar[bool] = False

    def summary(self) -> str:
        """The fit as text to print: settings, eigenvalues and loadings."""
        from svmir.core.summary import describe

        check_is_fitted(self)
        return describe(self)

    def _read(self, X: ArrayLike, y: ArrayLike) -> Sample:
        """Validate the training data; set the input's names, `n_rows_` and `classes_`."""
        if y is None:
            raise ValueError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        predictors = self._read_predictors(X, reset=True)
        response = read_response(y, getattr(self, "response", "auto"), self._needs_numbers)
        if len(response.values) != len(predictors):
            raise ValueError(
                f"X and y have inconsistent numbers of samples: {len(predictors)} and "
                f"{len(response.values)}."
            )
        if self._needs_numbers and response.classes is not None and len(response.classes) > 2:
            raise ValueError(
                f"{type(self).__name__} needs a numeric response or two classes, but y holds "
                f"{len(response.classes)} class labels. SVMIR, SIR, SAVE and DR take classes."
            )
        self.n_rows_, self.classes_ = len(predictors), response.classes
        return Sample(predictors, (response,))

    def _read_predictors(self, X: Any, reset: bool) -> Floats:
        fewest_rows = 3 if reset else 1
        # On a small clean array, scikit-learn's checks would take longer than the fit.
        clean = (
            type(X) is np.ndarray
            and X.dtype == np.float64
            and X.ndim == 2
            and X.shape[0] >= fewest_rows
            and X.shape[1] > 0
            and bool(np.isfinite(np.vdot(flat := X.ravel("K"), flat)))
        )
        if clean and reset and not hasattr(self, "feature_names_in_"):
            self.n_features_in_ = X.shape[1]
            return X
        return validate_data(
            self,
            X,
            reset=reset,
            skip_check_array=clean,
            dtype=np.float64,
            ensure_min_samples=fewest_rows,
        )

    def _count_components(self, spectrum: Spectrum) -> int:
        """`n_components`, or all that are determined if it is None; an error if there are fewer."""
        if self.n_components is None:
            wanted = max(spectrum.determined, 1)
        else:
            check_count(self.n_components, "n_components")
            wanted = int(self.n_components)
        if wanted > spectrum.determined:
            rank = len(spectrum.vectors)
            cause = spectrum.limit
            if spectrum.determined == rank:
                cause = f"X has {rank} linearly independent feature(s)"
            raise UndeterminedDirectionError(
                f"{type(self).__name__} determines {spectrum.determined} direction(s) from these "
                f"data, so direction {spectrum.determined + 1} is undetermined "
                f"(n_components={self.n_components}): {cause}."
            )
        return wanted

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_components_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class LinearReducer(Reducer):
    """A method that ranks linear directions. A subclass supplies `_find`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Estimate the directions.

        Parameters
        ----------
        X : array-like of shape (n, p)
        y : array-like of shape (n,)
            Numbers or class labels.

        Returns
        -------
        self
        """
        # A fit that fails must not leave the last one's directions looking current.
        self.__dict__.pop("n_components_", None)
        found = self._find(self._read(X, y))
        self.__dict__.update(found.fitted)
        self.mean_, self.scale_, self.components_ = found.mean, found.scale, found.components
        self.eigenvalues_ = np.zeros(max(len(found.mean), len(found.eigenvalues)))
        self.eigenvalues_[: len(found.eigenvalues)] = found.eigenvalues
        self.n_components_ = len(found.rows)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """Project centred rows on the directions: ``(X - mean_) @ components_.T``.

        Parameters
        ----------
        X : array-like of shape (m, p)

        Returns
        -------
        ndarray of shape (m, n_components_)
        """
        check_is_fitted(self)
        return (self._read_predictors(X, reset=False) - self.mean_) @ self.components_.T

    def _find(self, sample: Sample) -> Directions:
        """The directions to keep, found without changing the estimator."""
        raise NotImplementedError
