"""Standard errors for SVMIR, from the influence function of section 9.3."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from svmir.core.parameters import SHARE
from svmir.core.response import Response
from svmir.covariance.whitening import Whitening
from svmir.inference.intervals import (
    DirectionError,
    Intervals,
    check_directions,
    direction_intervals,
    is_steady,
    names_of,
    withhold_normals,
)
from svmir.inference.plane_influence import plane_influences
from svmir.inference.weak_normals import firm_normals, is_lone_hinge
from svmir.machines.svmir import SVMIR, Machines
from svmir.numeric.arrays import Floats, Mask
from svmir.numeric.errors import TooLargeError

MOST_CELLS = 200_000_000
_OTHER_DATA = (
    "X and y must be the data that the estimator was fitted to, with the same settings and no row "
    "weights. For weighted rows, use bootstrap with sample_weight."
)


@dataclass(frozen=True)
class StandardErrors:
    """Intervals for a fitted `SVMIR`, on the scale of X.

    Attributes
    ----------
    components, normals, intercepts : Intervals
        Shaped like `components_`, `normals_` and `intercepts_`. Where an interval would not
        cover, it is infinite.
    separated : ndarray of bool, of shape (n_components_,)
        Whether a direction's eigenvalue is far enough from all others for intervals to be given.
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

    They allow for the estimation of Σ, the dividing points and the balanced costs. The quantities
    estimated are the population's hyperplanes at the same n·C and `class_weight_`, and their
    principal directions.

    Parameters
    ----------
    estimator : SVMIR
        Fitted without row weights, with any loss and the classical covariance.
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
        Where the theory does not apply: row weights, a robust or shrinkage covariance, collinear
        predictors, separable slices, or wholly discrete predictors under the hinge loss.

    Warns
    -----
    UserWarning
        When a normal or a direction is too poorly determined for intervals to be given.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(2000, 3))
    >>> y = 3 * X[:, 0] + 4 * X[:, 1] + 3 * rng.normal(size=2000)
    >>> found = standard_errors(SVMIR(n_components=1).fit(X, y), X, y).components
    >>> found.standard_error.round(2)
    array([[0.01, 0.01, 0.02]])
    >>> (found.lower < [0.6, 0.8, 0]) & ([0.6, 0.8, 0] < found.upper)
    array([[ True,  True,  True]])
    """
    SHARE.check(level, "level")
    found, whitening, response = _refit(estimator, X, y)
    Z, W, normals = whitening.scores, whitening.matrix, found.planes[:, :-1]
    eigenvalues, vectors = np.linalg.eigh(normals.T @ normals)
    eigenvalues, vectors = eigenvalues[::-1], vectors[:, ::-1]

    # On the scale of X the directions are eigenvectors of MΣ, where M = Σₖ ψₖψₖ'. `turns[j]` holds
    # each row's influence on MΣvⱼ, in the eigenbasis.
    along, loadings = Z @ vectors, normals @ vectors
    turns = along.T[: estimator.n_components_, :, None] * (along * eigenvalues)
    to_x = found.unit * np.block([[W, np.zeros((len(W), 1))], [-whitening.mean @ W, 1]])
    plane_errors, firm = np.empty((len(normals), len(to_x))), firm_normals(found, Z, estimator.loss)
    for k, plane in enumerate(plane_influences(estimator, found, Z, response)):
        covariance, loading = _covariance(plane.rows), loadings[k]
        plane_errors[k] = np.sqrt(np.vecdot(to_x @ covariance, to_x))
        if plane.loose_intercept:
            plane_errors[k, -1] = np.inf
        moved = plane.rows[:, :-1] @ vectors
        for j, turn in enumerate(turns):
            turn += moved * loading[j] + moved[:, j, None] * loading

    errors = [_direction(j, turn, eigenvalues, W @ vectors) for j, turn in enumerate(turns)]
    steady = firm if is_lone_hinge(estimator) else np.array([is_steady(e.whitened) for e in errors])
    plane_errors = withhold_normals(plane_errors, firm)
    return StandardErrors(
        direction_intervals(estimator, errors, steady, level),
        Intervals.around(estimator.normals_, plane_errors[:, :-1], level, names_of(estimator)),
        Intervals.around(estimator.intercepts_, plane_errors[:, -1], level),
        steady,
        level,
    )


def _covariance(influences: Floats) -> Floats:
    centred = influences - influences.mean(axis=0)
    return centred.T @ centred / len(centred) ** 2


def _direction(j: int, turns: Floats, eigenvalues: Floats, directions: Floats) -> DirectionError:
    """First-order perturbation of eigenvector j, carried through its scaling to unit length."""
    gaps = eigenvalues[j] - eigenvalues
    gaps = np.copysign(np.maximum(np.abs(gaps), np.finfo(float).eps * eigenvalues[0]), gaps)
    gaps[j] = np.inf
    turning = _covariance(turns / gaps)
    directions = directions / np.linalg.norm(directions[:, j])
    unit = directions[:, j]
    tangents = directions - np.outer(unit, unit @ directions)
    variances = np.vecdot(tangents @ turning, tangents)
    # Error in the other entries shortens each one, which is all the error of an entry near 1.
    errors = np.sqrt(variances + (unit * variances.sum() / 2) ** 2)
    return DirectionError(errors, turning, directions @ turning @ directions.T)


def _refit(estimator: SVMIR, X: ArrayLike, y: ArrayLike) -> tuple[Machines, Whitening, Response]:
    """The estimator's hyperplanes in Z, found again so as to check that the data are its own."""
    if type(estimator) is not SVMIR:
        raise TypeError(
            f"standard_errors is for SVMIR, not {type(estimator).__name__}. Use bootstrap."
        )
    check_is_fitted(estimator)
    check_directions(estimator)
    if estimator.covariance_ != "classical":
        raise ValueError(
            f"Section 9.3 holds for the classical covariance, not the {estimator.covariance_} "
            "one. Fit with covariance='classical', or use bootstrap for the robust one."
        )
    if estimator.n_rows_ * estimator.n_features_in_ * estimator.n_components_ > MOST_CELLS:
        raise TooLargeError(
            f"n · p · n_components is past the limit of {MOST_CELLS:,}. Fit fewer components."
        )
    again = clone(estimator).set_params(
        n_components=estimator.n_components_, class_weight=estimator.class_weight_
    )
    sample = again._read(X, y)
    if (again.n_rows_, again.n_features_in_) != (estimator.n_rows_, estimator.n_features_in_):
        raise ValueError(_OTHER_DATA)
    whitening = again._whiten(sample)
    if whitening.rank < np.count_nonzero(whitening.matrix.any(axis=1)):
        raise ValueError(
            "X has collinear columns, whose loadings are not identified. Drop the redundant ones."
        )
    found = again._machines(whitening, sample)
    refitted = found.unit * found.planes[:, :-1] @ whitening.matrix.T * whitening.scale
    given = estimator.normals_ * whitening.scale
    if refitted.shape != given.shape or np.abs(refitted - given).max() > 1e-3 * np.abs(given).max():
        raise ValueError(_OTHER_DATA)
    return found, whitening, sample.response
