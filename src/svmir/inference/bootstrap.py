"""Standard errors and percentile intervals from refits to resampled rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone
from tqdm import tqdm

from svmir.core.base import LinearReducer, check_count
from svmir.core.ordering import canonical_order
from svmir.covariance.whitening import whiten
from svmir.inference.intervals import Intervals, check_level
from svmir.numeric.arrays import Floats
from svmir.numeric.subspace import subspace_distance

MOST_FAILED_SHARE = 0.1


@dataclass(frozen=True)
class Bootstrap:
    """Intervals from resampled rows, on the scale of X.

    Attributes
    ----------
    components : Intervals
    normals, intercepts : Intervals or None
        For `SVMIR`, unless some resample lost a slice and so had other hyperplanes.
    distances : ndarray of shape (n_resamples − failed,)
        `subspace_distance` from each refit to the fit. Unlike the intervals, it keeps its
        meaning when eigenvalues tie within the subspace.
    failed : int
        Resamples that could not be fitted, and were left out.
    level : float
    """

    components: Intervals
    normals: Intervals | None
    intercepts: Intervals | None
    distances: Floats
    failed: int
    level: float


def bootstrap(
    estimator: LinearReducer,
    X: ArrayLike,
    y: ArrayLike,
    *,
    n_resamples: int = 500,
    level: float = 0.95,
    random_state: int | np.random.Generator | None = 0,
    progress: bool = False,
) -> Bootstrap:
    """Refit a linear method to rows drawn with replacement, and take percentile intervals.

    Each refit estimates its own covariance and slices, keeps the first fit's dimension, and has
    its signs matched to that fit. Intervals for single directions fail where eigenvalues tie.

    Parameters
    ----------
    estimator : any estimator with `components_`
        Fitted or not; it is left unchanged.
    X : array-like of shape (n, p)
    y : array-like of shape (n,)
    n_resamples : int, default=500
    level : float, default=0.95
    random_state : int, Generator or None, default=0
    progress : bool, default=False
        Whether to show a bar on standard error.

    Returns
    -------
    Bootstrap

    Raises
    ------
    ValueError
        If over a tenth of the resamples cannot be fitted, or there are about as many columns as
        rows, when a resample does not imitate a new sample.

    Examples
    --------
    >>> from svmir import SIR
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(500, 3))
    >>> y = 3 * X[:, 0] + 4 * X[:, 1] + rng.normal(size=500)
    >>> bootstrap(SIR(n_components=1), X, y, n_resamples=100).components.standard_error.round(2)
    array([[0.01, 0.01, 0.01]])
    """
    check_level(level)
    check_count(n_resamples, "n_resamples", least=20)
    if not isinstance(estimator, LinearReducer):
        raise TypeError(f"bootstrap needs linear directions; {type(estimator).__name__} has none.")
    fit = clone(estimator).fit(X, y)
    sample = clone(estimator)._read(X, y)
    rows, response = sample.X, sample.response
    whitening = whiten(rows, "auto")
    if whitening.covariance == "shrinkage":
        raise ValueError(
            "With as many columns as rows the directions are shrunk, and the bootstrap gives no "
            "valid intervals. Judge the fit by cross-validation."
        )
    # Codes of classes must stay classes in every resample.
    labels = response.values if response.classes is None else pd.Categorical(response.values)
    order, rng = canonical_order(whitening, response), np.random.default_rng(random_state)
    covariances = (whitening.centred @ fit.components_.T).T @ whitening.centred
    template = clone(estimator).set_params(n_components=fit.n_components_)

    components, planes, failed = [], [], 0
    for _ in tqdm(range(n_resamples), "Bootstrap", disable=not progress, leave=False):
        drawn = order[rng.integers(len(rows), size=len(rows))]
        try:
            refit = template.fit(rows[drawn], labels[drawn])
        except ValueError as error:
            failed += 1
            if failed > MOST_FAILED_SHARE * n_resamples:
                raise ValueError(
                    f"Over {MOST_FAILED_SHARE:.0%} of the resamples cannot be fitted: {error}"
                ) from error
            continue
        agreement = np.einsum("ij,ij->i", refit.components_, covariances)
        components.append(refit.components_ * np.where(agreement < 0, -1, 1)[:, None])
        if hasattr(refit, "intercepts_") and refit.comparisons_ == fit.comparisons_:
            planes.append((refit.normals_, refit.intercepts_))

    def intervals(estimate: Floats, draws: list[Floats]) -> Intervals:
        lower, upper = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=0)
        return Intervals(estimate, np.std(draws, axis=0, ddof=1), lower, upper)

    complete = len(planes) == len(components)
    return Bootstrap(
        intervals(fit.components_, components),
        intervals(fit.normals_, [normals for normals, _ in planes]) if complete else None,
        intervals(fit.intercepts_, [offsets for _, offsets in planes]) if complete else None,
        np.array([subspace_distance(each, fit.components_) for each in components]),
        failed,
        level,
    )
