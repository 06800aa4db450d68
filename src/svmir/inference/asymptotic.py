"""Standard errors for SVMIR, from the influence function of section 9.3."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from svmir.core.response import Response
from svmir.covariance.whitening import Whitening
from svmir.inference.derivatives import ON_MARGIN, influence, shortfalls
from svmir.inference.dividing_points import dividing_terms, estimated_points
from svmir.inference.intervals import Intervals, check_level
from svmir.machines.svmir import SVMIR, fit_hyperplanes, plan_comparisons
from svmir.numeric.arrays import Floats, Mask
from svmir.numeric.errors import TooLargeError

MOST_CELLS = 200_000_000
FEWEST_ROWS_PER_PARAMETER = 10
_OTHER_DATA = "X and y must be the data that the estimator was fitted to, with the same settings."


@dataclass(frozen=True)
class StandardErrors:
    """Intervals for a fitted `SVMIR`, on the scale of X.

    Attributes
    ----------
    components, normals, intercepts : Intervals
        Shaped like `components_`, `normals_` and `intercepts_`. A hyperplane whose normal
        vanished has infinite standard errors.
    separated : ndarray of bool, of shape (n_components_,)
        Whether a direction's eigenvalue differs from both its neighbours' at the given level.
        If not, the direction can turn freely toward theirs, and its intervals do not hold.
    level : float
    """

    components: Intervals
    normals: Intervals
    intercepts: Intervals
    separated: Mask
    level: float


def standard_errors(
    estimator: SVMIR, X: ArrayLike, y: ArrayLike, *, level: float = 0.95
) -> StandardErrors:
    """Large-sample standard errors and intervals for the normals and directions of an SVMIR.

    They allow for the estimation of Σ and of the dividing points. The quantities estimated are
    the population's hyperplanes at the same n·C, and their principal directions. Many rows must
    lie inside each margin: with nearly separable slices, lower C or use `bootstrap`.

    Parameters
    ----------
    estimator : SVMIR
        Fitted, with either scheme and the classical covariance.
    X : array-like of shape (n, p)
    y : array-like of shape (n,)
        The data it was fitted to. n · p · n_components may be at most 200 million.
    level : float, default=0.95

    Returns
    -------
    StandardErrors

    Raises
    ------
    ValueError
        Where the theory does not apply: a robust or shrinkage covariance, collinear or wholly
        discrete predictors, or separable slices.

    Warns
    -----
    UserWarning
        If a normal vanished, few rows lie inside a margin, or eigenvalues are too close to tell
        apart.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(2000, 3))
    >>> y = 3 * X[:, 0] + 4 * X[:, 1] + 5 * rng.normal(size=2000)
    >>> found = standard_errors(SVMIR(n_components=1).fit(X, y), X, y).components
    >>> found.standard_error.round(2)
    array([[0.02, 0.01, 0.03]])
    >>> (found.lower < [0.6, 0.8, 0]) & ([0.6, 0.8, 0] < found.upper)
    array([[ True,  True,  True]])
    """
    check_level(level)
    whitening, response = _training_data(estimator, X, y)
    Z, W, quantile = whitening.scores, whitening.matrix, NormalDist().inv_cdf((1 + level) / 2)
    normals = estimator.normals_ @ (whitening.centred.T @ Z / len(Z))
    eigenvalues, vectors = np.linalg.eigh(normals.T @ normals)
    eigenvalues, vectors = eigenvalues[::-1], vectors[:, ::-1]
    count = estimator.n_components_

    # On the scale of X the directions are eigenvectors of MΣ, where M = Σₖ ψₖψₖ'. `turns[j]` holds
    # each row's influence on MΣvⱼ, and `stretches` that on each eigenvalue, in the eigenbasis.
    along, loadings = Z @ vectors, normals @ vectors
    turns = along.T[:count, :, None] * (along * eigenvalues)
    stretches = along**2 * eigenvalues
    to_x = np.block([[W, np.zeros((len(W), 1))], [-whitening.mean @ W, 1]])
    plane_errors = []
    for loading, rows in zip(loadings, _influences(estimator, whitening, response), strict=True):
        plane_errors.append(_standard_error(rows @ to_x.T))
        moved = rows[:, :-1] @ vectors
        stretches += 2 * moved * loading
        for j in range(count):
            turns[j] += moved * loading[j] + moved[:, j, None] * loading

    gap_errors = _standard_error(np.diff(stretches, axis=1))
    # Between tied eigenvalues the squared gap, over its variance, is χ² on two degrees of freedom.
    apart = np.r_[True, -np.diff(eigenvalues) > np.sqrt(-2 * np.log1p(-level)) * gap_errors, True]
    separated = (apart[:-1] & apart[1:])[:count]
    if not separated.all():
        warnings.warn(
            f"The eigenvalue of direction {separated.argmin() + 1} cannot be told from its "
            "neighbour's, so the intervals of that direction do not hold. See `separated`.",
            stacklevel=2,
        )
    errors = [_direction_error(j, turns[j], eigenvalues, W @ vectors) for j in range(count)]

    by_plane = np.where(estimator.vanished_[:, None], np.inf, plane_errors)

    def intervals(estimate: Floats, error: Floats) -> Intervals:
        return Intervals(estimate, error, estimate - quantile * error, estimate + quantile * error)

    return StandardErrors(
        intervals(estimator.components_.copy(), np.array(errors)),
        intervals(estimator.normals_.copy(), by_plane[:, :-1]),
        intervals(estimator.intercepts_.copy(), by_plane[:, -1]),
        separated,
        level,
    )


def _standard_error(influences: Floats) -> Floats:
    return influences.std(axis=0) / np.sqrt(len(influences))


def _direction_error(j: int, turns: Floats, eigenvalues: Floats, directions: Floats) -> Floats:
    """First-order perturbation of eigenvector j, carried through its scaling to unit length."""
    gaps = eigenvalues[j] - eigenvalues
    gaps = np.copysign(np.maximum(np.abs(gaps), np.finfo(float).eps * eigenvalues[0]), gaps)
    gaps[j] = np.inf
    length = np.linalg.norm(directions[:, j])
    unit = directions[:, j] / length
    tangents = (directions - np.outer(unit, unit @ directions)) / (length * gaps)
    return _standard_error(turns @ tangents.T)


def _training_data(estimator: SVMIR, X: ArrayLike, y: ArrayLike) -> tuple[Whitening, Response]:
    if type(estimator) is not SVMIR:
        raise TypeError(
            f"standard_errors is for SVMIR, not {type(estimator).__name__}. Use bootstrap."
        )
    check_is_fitted(estimator)
    if estimator.covariance_ != "classical":
        raise ValueError(
            f"Section 9.3 holds for the classical covariance, not the {estimator.covariance_} "
            "one. Use bootstrap."
        )
    if estimator.vanished_.any():
        warnings.warn(
            f"The normal of hyperplane {estimator.vanished_.argmax() + 1} vanished. It has no "
            "Hessian, so its standard errors are infinite, and those of the directions take it "
            "as fixed. With scheme='ova' or fewer slices it may not vanish.",
            stacklevel=3,
        )
    sample = clone(estimator)._read(X, y)
    predictors, response = sample.X, sample.response
    if predictors.shape != (estimator.n_rows_, estimator.n_features_in_):
        raise ValueError(_OTHER_DATA)
    if predictors.size * estimator.n_components_ > MOST_CELLS:
        raise TooLargeError(
            f"n · p · n_components is past the limit of {MOST_CELLS:,}. Fit fewer components."
        )
    whitening = estimator._whiten(sample)
    if whitening.rank < np.count_nonzero(whitening.matrix.any(axis=1)):
        raise ValueError(
            "X has collinear columns, whose loadings are not identified. Drop the redundant ones."
        )
    return whitening, response


def _influences(estimator: SVMIR, whitening: Whitening, response: Response) -> Iterator[Floats]:
    """The influence function of each hyperplane in turn, on the whitened scale."""
    Z, C = whitening.scores, float(estimator.C)
    slices, _, pairs = plan_comparisons(response, estimator.n_slices, estimator.scheme)
    planes = fit_hyperplanes(Z, slices, pairs, C, estimator.n_jobs)
    refitted = planes[:, :-1] @ whitening.matrix.T * whitening.scale
    given = estimator.normals_ * whitening.scale
    if refitted.shape != given.shape or np.abs(refitted - given).max() > 1e-3 * np.abs(given).max():
        raise ValueError(_OTHER_DATA)
    points, cost = estimated_points(response, slices, estimator.n_slices), 2 * len(Z) * C
    fewest = len(Z)
    for number, (theta, pair) in enumerate(zip(planes, pairs, strict=True), start=1):
        if not theta[:-1].any():
            yield np.zeros((len(Z), len(theta)))
            continue
        slice_labels = np.zeros(slices.max() + 1)
        slice_labels[pair.negative], slice_labels[pair.positive] = -1, 1
        labels = slice_labels[slices]
        fewest = min(fewest, _rows_inside(shortfalls(theta, Z, labels), len(theta), number))
        extra = dividing_terms(theta, Z, slices, slice_labels, cost, points)
        yield influence(theta, Z, labels, cost, extra)
    if fewest < FEWEST_ROWS_PER_PARAMETER * planes.shape[1]:
        warnings.warn(
            f"Only {fewest} rows lie inside one margin, for {planes.shape[1]} parameters, so the "
            "standard errors are rough. Lower C or n_slices, or use bootstrap.",
            stacklevel=3,
        )


def _rows_inside(gaps: Floats, parameters: int, number: int) -> int:
    """How many rows are inside the margin; an error if the density there cannot be estimated."""
    inside, on = int(np.sum(gaps > ON_MARGIN)), int(np.sum(np.abs(gaps) <= ON_MARGIN))
    # With a density, no more rows than parameters lie exactly on the margin.
    if on > parameters + max(parameters, np.sqrt(inside)):
        raise ValueError(
            f"{on} rows lie exactly on the margin of hyperplane {number}, as happens with "
            "discrete predictors or repeated rows. Section 9.3 needs X to have a density."
        )
    if inside < parameters:
        raise ValueError(
            f"Hyperplane {number} separates its slices almost perfectly, with {inside} row(s) "
            "inside its margin, too few for a Hessian. Lower C, or use bootstrap."
        )
    return inside
