"""Z = (X − mean) W, with W'ΣW = I for a classical, robust or shrinkage estimate Σ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmir.covariance.mcd import robust_covariance
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.axes import COLLINEARITY_TOLERANCE, centre, principal_axes
from svmir.numeric.blockwise import project

COVARIANCES = ("auto", "classical", "robust", "shrinkage")
_WELL_CONDITIONED = 1e-5
_EPSILON = np.finfo(np.float64).eps


@dataclass(frozen=True)
class Whitening:
    """The centred predictors with the map that whitens them.

    Attributes
    ----------
    mean, scale : ndarray of shape (p,)
        Means and standard deviations of the columns.
    centred : ndarray of shape (n, p)
    matrix : ndarray of shape (p, rank)
        W. Constant columns get zero rows and collinear ones share their weight, so a direction
        v of Z is the direction W v of X.
    covariance : str
        Which estimate was used.
    well_conditioned : bool
        Whether second moments of `centred` keep enough digits to be whitened afterwards.
    weights : ndarray of shape (n,), or None
        The rows' weights, under which Z has mean 0 and covariance I.
    """

    mean: Floats
    scale: Floats
    centred: Floats
    matrix: Floats
    covariance: str = "classical"
    well_conditioned: bool = False
    weights: Floats | None = None

    @property
    def rank(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def scores(self) -> Floats:
        """Z, of shape (n, rank)."""
        return self.centred @ self.matrix

    def scores_of(self, rows: Indices) -> Floats:
        """Z[rows], without forming Z."""
        return project(self.centred, 0.0, self.matrix, rows)

    @property
    def factors(self) -> tuple[Floats, Floats | None]:
        """Rows whose moments give Z's: `centred` and W where that is cheaper, else Z and None."""
        if self.well_conditioned and len(self.centred) > 50 * self.rank:
            return self.centred, self.matrix
        return self.scores, None


def whiten(
    X: Floats,
    covariance: str = "classical",
    ddof: int = 0,
    overwrite: bool = False,
    weights: Floats | None = None,
) -> Whitening:
    """Whiten finite float64 `X`, which is always centred at its ordinary mean.

    "auto" is "classical" while the rows outnumber the columns by two or more, else "shrinkage".
    The classical covariance has divisor n − ddof. With `overwrite`, X is centred in place.
    """
    if covariance not in COVARIANCES:
        raise ValueError(f"covariance must be one of {COVARIANCES}, not {covariance!r}.")
    n, p = X.shape
    mean, centred = centre(X, overwrite, weights)
    rows = centred if weights is None else centred * np.sqrt(weights / weights.mean())[:, None]
    squares = rows.T @ rows if p < n else None
    sums = np.einsum("ij,ij->j", rows, rows) if squares is None else squares.diagonal()
    scale = np.sqrt(sums / (n - ddof))
    if not np.isfinite(scale).all():
        raise ValueError("X has values too large to square in double precision. Rescale it.")
    varies = scale > 4 * _EPSILON * np.abs(mean)
    if not varies.any():
        raise ValueError("Every column of X is constant, so there is no direction to find.")
    inverse_scale = varies / np.where(varies, scale, 1.0)

    if squares is not None and covariance in ("auto", "classical") and p < n - 1:
        correlation = squares * (inverse_scale * inverse_scale[:, None] / (n - ddof))
        eigenvalues, vectors = np.linalg.eigh(correlation)
        if eigenvalues[0] > _WELL_CONDITIONED:
            # The symmetric root, unlike the eigenvectors, varies continuously with the data.
            root = (vectors / np.sqrt(eigenvalues)) @ vectors.T
            return Whitening(
                mean, scale, centred, inverse_scale[:, None] * root, "classical", True, weights
            )

    if covariance == "robust":
        if weights is not None:
            raise ValueError("covariance='robust' takes no row weights. Use another covariance.")
        return Whitening(mean, scale, centred, robust_covariance(X).whitener, "robust")

    singular, axes = principal_axes(rows * (inverse_scale / np.sqrt(n - ddof)))
    # A large offset leaves rounding noise in a column, which must not pass for a direction.
    noise = 4 * _EPSILON * np.max(np.abs(mean) * inverse_scale)
    kept = singular > max(COLLINEARITY_TOLERANCE, min(noise, 0.5))
    variances, axes = singular[kept] ** 2, axes[:, kept]
    saturated = len(variances) >= n - 1
    if covariance == "shrinkage" or (covariance == "auto" and saturated):
        covariance = "shrinkage"
        leverage = np.einsum("ij,ij,j->i", centred, centred, inverse_scale**2)
        weight = _ledoit_wolf_weight(variances, leverage, int(varies.sum()), weights)
        variances = (1 - weight) * variances + weight
    elif saturated:
        raise ValueError(
            f"X has {n} rows and {p} columns, so its whitened rows carry no information: this "
            "method needs at least two rows more than independent columns. SVMIR, SIR and "
            "SeededSDR work with more columns than rows."
        )
    else:
        covariance = "classical"
    matrix = inverse_scale[:, None] * axes / np.sqrt(variances)
    return Whitening(mean, scale, centred, matrix, covariance, weights=weights)


def _ledoit_wolf_weight(
    variances: Floats, squared_lengths: Floats, p: int, weights: Floats | None
) -> float:
    """The weight on the identity of Ledoit and Wolf (2004), for a correlation matrix.

    It needs only the eigenvalues and the rows' lengths, so no p × p matrix is formed.
    """
    norm = np.sum(variances**2)
    size = len(squared_lengths) if weights is None else weights.sum()
    sampling_error = (np.average(squared_lengths**2, weights=weights) - norm) / size
    distance_to_identity = norm - p
    if distance_to_identity <= sampling_error:
        return 1.0
    return float(max(sampling_error / distance_to_identity, 0.0))
