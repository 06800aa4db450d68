"""Standard errors and intervals from refits to resampled rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone
from tqdm import tqdm

from svmir.core.base import LinearReducer, TakesWeights, check_count
from svmir.core.directions import Directions
from svmir.core.ordering import canonical_order
from svmir.core.parameters import SHARE
from svmir.core.sample import Sample
from svmir.covariance.whitening import Whitening, whiten
from svmir.inference.intervals import (
    DirectionError,
    Intervals,
    check_directions,
    direction_intervals,
    is_steady,
    names_of,
    withhold_normals,
)
from svmir.inference.weak_normals import firm_normals, is_lone_hinge
from svmir.machines.svmir import SVMIR
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.subspace import subspace_distance

MOST_FAILED_SHARE = 0.1


@dataclass(frozen=True)
class Bootstrap:
    """Intervals from resampled rows, on the scale of X.

    Attributes
    ----------
    components : Intervals
        Where an interval would not cover, it is infinite.
    normals, intercepts : Intervals or None
        For `SVMIR`, unless it shrank, or some resample lost a slice and so had other hyperplanes.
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
    sample_weight: ArrayLike | None = None,
    n_resamples: int = 500,
    level: float = 0.95,
    random_state: int | np.random.Generator | None = 0,
    progress: bool = False,
) -> Bootstrap:
    """Refit a linear method to rows drawn with replacement, and measure how far the refits stray.

    Each refit estimates its own covariance and slices, keeps the first fit's dimension, and has
    its signs matched to that fit. A standard error is the refits' root mean squared distance from
    the estimate, so it includes their bias.

    Parameters
    ----------
    estimator : any estimator with `components_`
        Fitted or not; it is left unchanged.
    X : array-like of shape (n, p)
    y : array-like of shape (n,)
    sample_weight : array-like of shape (n,), optional
        Each row is one observation, and is drawn with its weight, as in a survey. If a weight
        counts identical observations, repeat the rows instead.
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

    Warns
    -----
    UserWarning
        When a normal or a direction is too poorly determined for intervals to be given, or the
        fit shrank or selected its columns.

    Examples
    --------
    >>> from svmir import SIR
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(500, 3))
    >>> y = 3 * X[:, 0] + 4 * X[:, 1] + rng.normal(size=500)
    >>> bootstrap(SIR(n_components=1), X, y, n_resamples=100).components.standard_error.round(2)
    array([[0.01, 0.01, 0.01]])
    """
    SHARE.check(level, "level")
    check_count(n_resamples, "n_resamples", least=20)
    if not isinstance(estimator, LinearReducer):
        raise TypeError(f"bootstrap needs linear directions; {type(estimator).__name__} has none.")
    if sample_weight is not None and not isinstance(estimator, TakesWeights):
        raise TypeError(f"{type(estimator).__name__} takes no sample_weight.")
    fit = clone(estimator)
    sample = fit._read(X, y, sample_weight)
    fit._fit(sample)
    whitening = whiten(sample.X, "auto", weights=sample.weights)
    if whitening.covariance == "shrinkage":
        raise ValueError(
            "With as many columns as rows, a resample does not imitate a new sample. Judge the fit "
            "by `evaluate`."
        )
    check_directions(fit)
    fit.n_components, names = fit.n_components_, names_of(fit)
    if isinstance(fit, SVMIR):
        fit.class_weight = fit.class_weight_

    order, rng = (
        canonical_order(whitening, sample.responses[0]),
        np.random.default_rng(random_state),
    )
    draws = (order[rng.integers(len(order), size=len(order))] for _ in range(n_resamples))
    bar = tqdm(draws, "Bootstrap", n_resamples, disable=not progress, leave=False)
    refits = list(_refits(fit, sample, iter(bar), MOST_FAILED_SHARE * n_resamples))

    # A row on the scale of X, times this, is the same function of the whitened predictors.
    weights = np.ones(len(order)) if sample.weights is None else sample.weights
    to_z = (whitening.centred.T * (weights / weights.sum())) @ whitening.scores
    components = np.array([refit.components for refit in refits])
    errors = [_direction(unit, components[:, j], to_z) for j, unit in enumerate(fit.components_)]
    steady = np.array([is_steady(error.whitened) for error in errors])

    normals, intercepts, bias = None, None, _bias(fit, sample, whitening)
    if isinstance(fit, SVMIR):
        own = fit._whiten(sample)
        firm = firm_normals(fit._machines(own, sample), own.scores, fit.loss, sample.weights)
        steady = firm if is_lone_hinge(fit) else steady
        if not bias and all(refit.fitted["comparisons_"] == fit.comparisons_ for refit in refits):
            by_plane = withhold_normals(_plane_errors(fit, refits), firm)
            normals = Intervals.around(fit.normals_, by_plane[:, :-1], level, names)
            intercepts = Intervals.around(fit.intercepts_, by_plane[:, -1], level)
    return Bootstrap(
        direction_intervals(fit, errors, steady & (not bias), level, bias),
        normals,
        intercepts,
        np.array([subspace_distance(each, fit.components_) for each in components]),
        n_resamples - len(refits),
        level,
    )


def _bias(fit: LinearReducer, sample: Sample, whitening: Whitening) -> str | None:
    """Why the fit is biased in a way that resamples do not show, if it is."""
    if getattr(fit, "covariance_", None) == "shrinkage":
        return "the fit shrank its covariance, which covariance='classical' turns off"
    if len(sample.X) < 2 * whitening.rank:
        return "X has over half as many columns as rows"
    varies = np.intersect1d(np.flatnonzero(whitening.matrix.any(axis=1)), sample.free)
    if hasattr(fit, "support_") and not fit.components_[:, varies].any(axis=0).all():
        return "the fit selected its columns. Use `predictor_tests`, or SVMIR"
    return None


def _refits(
    fit: LinearReducer, sample: Sample, draws: Iterator[Indices], most_failed: float
) -> Iterator[Directions]:
    failed = 0
    for rows in draws:
        try:
            resample = sample.take(rows)
            if not all(np.ptp(response.values) for response in resample.responses):
                raise ValueError("y is constant in them.")
            yield fit._find(resample)
        except ValueError as error:
            failed += 1
            if failed > most_failed:
                raise ValueError(
                    f"Over {MOST_FAILED_SHARE:.0%} of the resamples cannot be fitted: {error}"
                ) from error


def _direction(unit: Floats, refits: Floats, to_z: Floats) -> DirectionError:
    variate, variates = unit @ to_z, refits @ to_z
    refits = refits * np.where(variates @ variate < 0, -1, 1)[:, None]
    spread = np.linalg.norm(variate)
    moves = refits * (spread / np.linalg.norm(variates, axis=1, keepdims=True)) - unit
    errors = np.sqrt(np.mean((refits - unit) ** 2, axis=0))
    return DirectionError(errors, _second_moment(moves @ to_z / spread), _second_moment(moves))


def _plane_errors(fit: SVMIR, refits: list[Directions]) -> Floats:
    planes = [np.c_[refit.fitted["normals_"], refit.fitted["intercepts_"]] for refit in refits]
    return np.sqrt(np.mean((planes - np.c_[fit.normals_, fit.intercepts_]) ** 2, axis=0))


def _second_moment(rows: Floats) -> Floats:
    return rows.T @ rows / len(rows)
