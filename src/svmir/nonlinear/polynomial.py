"""Dimension reduction on polynomial features, sections 7.3.1 and 7.3.2."""

from math import comb
from typing import ClassVar

import numpy as np

from svmir.core.base import LinearReducer
from svmir.core.directions import Directions
from svmir.core.parameters import POSITIVE, one_of, whole
from svmir.inverse.sir import SIR
from svmir.nonlinear.aggregation import AggregatedSIR
from svmir.nonlinear.features import FeatureReducer, check_feature_size
from svmir.nonlinear.monomials import monomials, polynomial_features
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import TooLargeError
from svmir.numeric.standardising import Standardiser, fit_standardiser

MOST_FEATURES = 2000
_ROWS_PER_BLOCK = 4096


class PolynomialSDR(FeatureReducer):
    """SIR on polynomial features: predictors such as x₁ + x₂x₃, which need three linear ones.

    The features are never elliptical, so the global estimate is biased when the link is far from
    monotone; invariant aggregation lessens that. The number of features grows as p to the power
    `degree`, and the method fails unless the rows far outnumber them.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every predictor that the data determine. "auto" chooses by `criterion`.
    degree : int, default=2
    estimation : {"global", "invariant", "nonlinear"}, default="global"
        One SIR on all the features; or the sum over 100 neighbourhoods of SIR on the features
        (invariant aggregation), or of SIR on X lifted by (7.28) (nonlinear aggregation). The
        features are limited to 2,000, and n × features to 50 million.
    share : float, default=0.2
        Of the rows in a neighbourhood, a ball in whitened X. It holds at most 2,000 rows, and
        at least four to a column of X.
    n_slices, response, covariance
        As in `SIR`. The aggregations always use the classical covariance.
    criterion : {"bic", "ladle"}, default="bic"
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    terms_ : list of tuple
        The columns multiplied in each feature: (0,) is x₁ and (1, 2) is x₂x₃.
    coefficients_ : ndarray of shape (n_components_, features)
    intercepts_ : ndarray of shape (n_components_,)
        Each predictor as a polynomial in the standardised columns, ``(X - mean_) / scale_``.
    eigenvalues_ : ndarray of shape (features,)
        Descending.

    References
    ----------
    Wang (2008) and Tang (2007), as section 7.3 of Artemiou (2010) describes them.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(2000, 3))
    >>> model = PolynomialSDR(n_components=1).fit(X, np.exp(X[:, 0] + X[:, 1] * X[:, 2]))
    >>> [model.terms_[i] for i in np.flatnonzero(abs(model.coefficients_[0]) > 0.2)]
    [(0,), (1, 2)]
    """

    _rules: ClassVar = {
        "degree": whole(),
        "estimation": one_of("global", "invariant", "nonlinear"),
        "share": POSITIVE,
    }

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        degree: int = 2,
        estimation: str = "global",
        share: float = 0.2,
        n_slices: int = 10,
        response: str = "auto",
        criterion: str = "bic",
        covariance: str = "auto",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.degree = degree
        self.estimation = estimation
        self.share = share
        self.n_slices = n_slices
        self.response = response
        self.criterion = criterion
        self.covariance = covariance
        self.wild_cells = wild_cells

    def _features(self, X: Floats) -> tuple[Floats, Standardiser]:
        n, p = X.shape
        count = comb(p + self.degree, p) - 1
        if count > MOST_FEATURES:
            raise TooLargeError(
                f"{p} columns have {count} features of degree {self.degree}, past the limit of "
                f"{MOST_FEATURES}. Lower the degree, reduce X first, or use KernelSIR."
            )
        if count > n - 2 and self.estimation != "global":
            raise ValueError(
                f"Aggregation needs more rows than features, but X has {n} rows and {count} "
                "features. Use estimation='global', which then shrinks the covariance."
            )
        check_feature_size(n, count, "lower the degree")
        columns = fit_standardiser(X)
        return polynomial_features(columns(X), monomials(p, self.degree)), columns

    def _linear_method(self) -> LinearReducer:
        if self.estimation == "global":
            return SIR(
                self.n_components,
                n_slices=self.n_slices,
                covariance=self.covariance,
                response=self.response,
                criterion=self.criterion,
            )
        return AggregatedSIR(
            self.n_components,
            estimation=self.estimation,
            n_linear=self.n_features_in_,
            share=self.share,
            n_slices=self.n_slices,
            response=self.response,
            criterion=self.criterion,
        )

    def _keep(self, feature_map: Standardiser, found: Directions, weights: Floats) -> None:
        self._columns, self.mean_, self.scale_ = feature_map, feature_map.mean, feature_map.scale
        self.terms_ = monomials(self.n_features_in_, self.degree)
        self.coefficients_, self.intercepts_ = weights.T, -found.mean @ weights

    def _evaluate(self, X: Floats) -> Floats:
        blocks = np.array_split(X, 1 + len(X) // _ROWS_PER_BLOCK)
        features = (polynomial_features(self._columns(block), self.terms_) for block in blocks)
        return np.vstack([block @ self.coefficients_.T for block in features]) + self.intercepts_
