"""What all estimators share: validation, fitted names and the summary."""

from inspect import signature
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from svmir.core.parameters import AUTO, COLUMNS, NONE, THREADS, Rule, one_of, whole
from svmir.core.reading import (
    given_levels,
    refuse_text,
    row_counts,
    with_codes,
    without_wild_cells,
    without_wild_responses,
)
from svmir.core.response import KINDS, Response, columns_of, read_response
from svmir.core.sample import Sample
from svmir.core.set_aside import SetAside
from svmir.core.spectrum import Spectrum
from svmir.core.summary import describe
from svmir.covariance.whitening import COVARIANCES
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.errors import UndeterminedDirectionError


class Reducer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """A supervised transformer that sets `n_components_` and `eigenvalues_`.

    A subclass supplies `_fit`, and `_rules` for the parameters that it adds or narrows.
    """

    n_components: int | str | None
    n_components_: int
    eigenvalues_: Floats
    set_aside_: list[SetAside]
    _rules: ClassVar[dict[str, Rule]] = {
        "n_components": whole() | AUTO | NONE,
        "n_slices": whole(2),
        "covariance": one_of(*COVARIANCES),
        "response": one_of(*KINDS),
        "criterion": one_of("ladle", "bic"),
        "given": NONE | COLUMNS,
        "wild_cells": one_of("omit", "keep"),
        "n_jobs": THREADS | NONE,
    }
    # True for methods that do arithmetic on y, which unordered classes past two do not allow.
    _needs_numbers: ClassVar[bool] = False
    # True for other methods that average a numeric y, and so are at the mercy of a wild one.
    _averages_y: ClassVar[bool] = False
    _several_responses: ClassVar[bool] = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        declared = [vars(base).get("_rules", {}) for base in reversed(cls.__mro__)]
        rules = {name: rule for each in declared for name, rule in each.items()}
        names = signature(cls.__init__).parameters
        cls._checked = {name: rules[name] for name in names if name in rules}

    _checked: ClassVar[dict[str, Rule]] = {}

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Estimate the reduction.

        Parameters
        ----------
        X : array-like of shape (n, p)
        y : array-like of shape (n,)
            Numbers or class labels.

        Returns
        -------
        self
        """
        self._fit(self._read(X, y))
        return self

    def summary(self) -> str:
        """The fit as text to print: what was found and set aside, eigenvalues and loadings."""
        check_is_fitted(self)
        return describe(self)

    def _fit(self, sample: Sample) -> None:
        raise NotImplementedError

    def _begin(self) -> None:
        """Forget the last fit, which a failure must not leave looking current; check settings."""
        for name in [name for name in vars(self) if name[-1] == "_" and name[0] != "_"]:
            delattr(self, name)
        for name, rule in self._checked.items():
            rule.check(getattr(self, name), name)

    def _read(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Sample:
        """Validate the settings and the training data, and record what the data were."""
        self._begin()
        if y is None:
            raise ValueError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        given = getattr(self, "given", None)
        self._given_levels = {} if given is None else given_levels(X, given)
        predictors = self._read_predictors(X, reset=True)
        self.n_rows_, self.set_aside_ = len(predictors), []
        weights = None if sample_weight is None else row_counts(sample_weight, self.n_rows_)
        rows = None
        if weights is not None and not weights.all():
            self.set_aside_.append(SetAside("of weight zero", np.flatnonzero(weights == 0)))
            rows = np.flatnonzero(weights)
            predictors, weights = predictors[rows], weights[rows]
        responses = self._read_responses(y, weights, rows)
        self.response_kinds_ = [response.kind for response in responses]
        self.classes_ = responses[0].classes if len(responses) == 1 else None
        self.given_ = np.array(list(self._given_levels), dtype=np.intp)
        labelled = self.given_[[labels is not None for labels in self._given_levels.values()]]
        sample = Sample(predictors, responses, weights, self.given_, labelled, rows)
        if getattr(self, "wild_cells", "omit") == "omit":
            sample, wild = without_wild_cells(sample)
            self.set_aside_ += wild
            if self._needs_numbers or self._averages_y:
                sample, wild = without_wild_responses(sample)
                self.set_aside_ += wild
        return sample

    def _read_responses(
        self, y: Any, weights: Floats | None, rows: Indices | None
    ) -> tuple[Response, ...]:
        name, columns = type(self).__name__, columns_of(y)
        if len(columns) != 1 and not (columns and self._several_responses):
            raise ValueError(
                f"{name} takes one response, but y has {len(columns)} columns: y should be a 1d "
                "array. RefinedSVMIR, SIR, SAVE and DR take several."
            )
        if (length := np.asarray(columns[0]).size) != self.n_rows_:
            raise ValueError(
                f"X and y have inconsistent numbers of samples: {self.n_rows_} and {length}."
            )
        kind = getattr(self, "response", "auto")
        responses = [
            read_response(each, kind, self._needs_numbers, weights, rows) for each in columns
        ]
        if self._needs_numbers and responses[0].unordered and responses[0].values.max() > 1:
            raise ValueError(
                f"{name} needs a numeric response, ordered classes or two classes, but y holds "
                f"{int(responses[0].values.max()) + 1} class labels. SVMIR, SIR, SAVE and DR take "
                "classes."
            )
        if responses[0].classes is not None:
            self._check_classes(responses[0], len(responses[0].classes))
        return tuple(responses)

    def _check_classes(self, response: Response, count: int) -> None:
        """Refuse classes that the method cannot take, before any work is spent on X."""

    def _read_predictors(self, X: Any, reset: bool) -> Floats:
        """X as finite floats, with the labels in its given columns as codes."""
        X, fewest_rows = with_codes(X, getattr(self, "_given_levels", {})), 3 if reset else 1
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
        refuse_text(X)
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
        wanted = int(self.n_components or max(spectrum.determined, 1))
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
        tags.target_tags.multi_output = self._several_responses
        return tags
