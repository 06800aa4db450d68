"""Z = (X − mean) W, with W'ΣW = I for a classical, robust or shrinkage estimate Σ."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.axes import COLLINEARITY_TOLERANCE, centre, principal_axes
from svmir.numeric.blockwise import project
lazy from svmir.covariance.mcd import robust_covariance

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
    ridge : float
        What was added to the diagonal of the correlation matrix, if that was the estimate.
    """

    mean: Floats
    scale: Floats
    centred: Floats
    matrix: Floats
    covariance: str = "classical"
    well_conditioned: bool = False
    weights: Floats | None = None
    ridge: float = 0.0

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

    def weigh(self, values: Floats) -> Floats:
        """`values` times the rows' weights, scaled so that their plain mean is the weighted one."""
        return values if self.weights is None else values * (self.weights / self.weights.mean())

    def take(self, rows: Indices) -> Whitening:
        """The same map, for some of the rows."""
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, centred=self.centred[rows], weights=weights)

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
    """Whiten finite float64 `X`, which is always centred at its ordinary or weighted mean.

    "auto" is "classical" while the rows outnumber the columns by two or more, else "shrinkage".
    The classical covariance has divisor n − ddof. With `overwrite`, X is centred in place.
    """
    if covariance not in COVARIANCES:
        raise ValueError(f"covariance must be one of {COVARIANCES}, not {covariance!r}.")
    columns = Columns.of(X, ddof, overwrite, weights)
    if covariance == "robust":
        if weights is not None:
            raise ValueError("covariance='robust' takes no row weights. Use another covariance.")
        return columns.whitening(robust_covariance(X).whitener, "robust")
    saturated = columns.rank >= len(X) - 1
    if covariance == "shrinkage" or (covariance == "auto" and saturated):
        return columns.shrunk()
    if saturated:
        raise ValueError(
            f"X has {len(X)} rows and {X.shape[1]} columns, so its whitened rows carry no "
            "information: the classical covariance needs at least two rows more than independent "
            "columns. An estimator with covariance='auto' takes such data."
        )
    return columns.classical()


@dataclass(frozen=True)
class Columns:
    """Centred columns with the principal axes of their correlations, from which Σ is estimated.

    `variances` are those along `axes`, descending, without the directions that do not vary.
    """

    mean: Floats
    scale: Floats
    inverse_scale: Floats
    centred: Floats
    weights: Floats | None
    variances: Floats
    axes: Floats
    well_conditioned: bool

    @classmethod
    def of(
        cls, X: Floats, ddof: int = 0, overwrite: bool = False, weights: Floats | None = None
    ) -> Columns:
        n, p = X.shape
        mean, centred = centre(X, overwrite, weights)
        rows = centred if weights is None else centred * np.sqrt(weights / weights.mean())[:, None]
        squares = rows.T @ rows if p < n else None
        sums = np.einsum("ij,ij->j", rows, rows) if squares is None else squares.diagonal()
        scale = np.sqrt(sums / (n - ddof))
        if not scale.max() < np.inf:
            raise ValueError("X has values too large to square in double precision. Rescale it.")
        varies = scale > 4 * _EPSILON * np.abs(mean)
        if not np.count_nonzero(varies):
            raise ValueError("Every column of X is constant, so there is no direction to find.")
        inverse = varies / np.where(varies, scale, 1.0)
        common = mean, scale, inverse, centred, weights
        if squares is not None:
            variances, axes = np.linalg.eigh(squares * (inverse * inverse[:, None] / (n - ddof)))
            if variances[0] > _WELL_CONDITIONED:
                return cls(*common, variances[::-1], axes[:, ::-1], True)
        singular, axes = principal_axes(rows * (inverse / np.sqrt(n - ddof)))
        # A large offset leaves rounding noise in a column, which must not pass for a direction.
        noise = 4 * _EPSILON * np.max(np.abs(mean) * inverse)
        kept = singular > max(COLLINEARITY_TOLERANCE, min(noise, 0.5))
        return cls(*common, singular[kept] ** 2, axes[:, kept], False)

    @property
    def rank(self) -> int:
        return len(self.variances)

    def whitening(self, matrix: Floats, covariance: str, ridge: float = 0.0) -> Whitening:
        quick = self.well_conditioned and covariance == "classical"
        return Whitening(
            self.mean, self.scale, self.centred, matrix, covariance, quick, self.weights, ridge
        )

    def along_axes(self, variances: Floats) -> Floats:
        """The map to the principal components, each divided by the root of its `variances`."""
        return self.inverse_scale[:, None] * self.axes / np.sqrt(variances)

    def classical(self) -> Whitening:
        if not self.well_conditioned:
            return self.whitening(self.along_axes(self.variances), "classical")
        # The symmetric root, unlike the eigenvectors, varies continuously with the data.
        axes = np.ascontiguousarray(self.axes[:, ::-1])
        root = (axes / np.sqrt(self.variances[::-1])) @ axes.T
        return self.whitening(self.inverse_scale[:, None] * root, "classical")

    def ridged(self, ridge: float) -> Whitening:
        """Whitened for the correlation matrix plus `ridge` times the identity."""
        return self.whitening(self.along_axes(self.variances + ridge), "shrinkage", ridge)

    def shrunk(self) -> Whitening:
        """Whitened for Ledoit and Wolf's (2004) mean of the correlation matrix and the identity.

        Their weight needs only the eigenvalues and the rows' lengths, so no p × p matrix is formed.
        """
        lengths = np.einsum("ij,ij,j->i", self.centred, self.centred, self.inverse_scale**2)
        size = len(lengths) if self.weights is None else self.weights.sum()
        norm = np.sum(self.variances**2)
        error = (np.average(lengths**2, weights=self.weights) - norm) / size
        distance = norm - np.count_nonzero(self.inverse_scale)
        weight = 1.0 if distance <= error else max(error / distance, 0.0)
        return self.whitening(self.along_axes((1 - weight) * self.variances + weight), "shrinkage")
