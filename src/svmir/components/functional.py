"""Principal components of curves observed on a common grid."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from svmir.core.base import check_count
from svmir.core.spectrum import NEGLIGIBLE
from svmir.numeric.arrays import Floats
from svmir.numeric.axes import centre, principal_axes
from svmir.numeric.errors import UndeterminedDirectionError
from svmir.numeric.signs import leading_signs


def quadrature_weights(grid: Floats) -> Floats:
    """The trapezoidal rule's weights, so that ⟨f, g⟩ = Σ weight · f · g."""
    if len(grid) == 1:
        return np.ones(1)
    steps = np.diff(grid)
    return (np.append(steps, 0.0) + np.append(0.0, steps)) / 2


class FunctionalPCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Principal components in L², for curves that share a grid, even or not.

    Solves ∫ cov(X(s), X(t)) φ(t) dt = λ φ(s) by the trapezoidal rule. Unlike ordinary principal
    components of the sampled values, the result does not lean toward where the grid is dense.
    It does not smooth, so it fails on curves that are noisy or too sparsely sampled.

    Parameters
    ----------
    n_components : int or None, default=None
        None keeps every component of positive variance.
    grid : array-like of shape (m,), default=None
        The increasing points at which the curves were observed; evenly spaced on [0, 1] if None.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, m)
        Eigenfunctions on the grid, orthonormal in L², each with its largest value positive.
    eigenvalues_ : ndarray
        All of them, descending: the variances of the scores, with divisor n − 1.
    mean_, grid_, weights_ : ndarray of shape (m,)

    References
    ----------
    Ramsay, J. and Silverman, B. W. (2005). Functional Data Analysis, 2nd edition. Springer.

    Examples
    --------
    Brownian motion has eigenvalues 4/π² ≈ 0.41 and 4/9π² ≈ 0.045.

    >>> import numpy as np
    >>> grid = np.linspace(0, 1, 60) ** 2
    >>> steps = np.random.default_rng(0).normal(size=(20_000, 60))
    >>> paths = (steps * np.sqrt(np.diff(grid, prepend=0))).cumsum(axis=1)
    >>> model = FunctionalPCA(2, grid=grid).fit(paths)
    >>> np.allclose(model.eigenvalues_[:2], [0.405, 0.045], rtol=0.05)
    True
    """

    def __init__(self, n_components: int | None = None, *, grid: ArrayLike | None = None) -> None:
        self.n_components = n_components
        self.grid = grid

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Estimate the eigenfunctions.

        Parameters
        ----------
        X : array-like of shape (n, m)
            One curve a row.
        y : ignored

        Returns
        -------
        self
        """
        self.__dict__.pop("n_components_", None)
        if self.n_components is not None:
            check_count(self.n_components, "n_components")
        curves = validate_data(self, X, dtype=np.float64, ensure_min_samples=2)
        grid = self._read_grid(curves.shape[1])
        weights = quadrature_weights(grid)
        mean, centred = centre(curves, overwrite=False)
        singular, axes = principal_axes(centred * np.sqrt(weights / (len(curves) - 1)))
        if not singular[0] < np.sqrt(np.finfo(np.float64).max):
            raise ValueError("X has values too large to square in double precision. Rescale it.")
        positive = singular > np.sqrt(NEGLIGIBLE) * singular[0]
        rank = int(positive.sum())
        count = self.n_components or max(rank, 1)
        if count > rank:
            raise UndeterminedDirectionError(
                f"The curves vary in {rank} direction(s), so component {rank + 1} is undetermined "
                f"(n_components={self.n_components})."
            )
        functions = axes[:, :count].T / np.sqrt(weights)
        self.components_ = functions * leading_signs(functions)[:, None]
        self.eigenvalues_ = np.where(positive, singular**2, 0.0)
        self.mean_, self.grid_, self.weights_ = mean, grid, weights
        self.n_components_ = count
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """The scores ⟨X − mean, φ_k⟩, of shape (n, n_components_)."""
        check_is_fitted(self)
        curves = validate_data(self, X, dtype=np.float64, reset=False)
        return (curves - self.mean_) @ (self.components_ * self.weights_).T

    def inverse_transform(self, X: ArrayLike) -> Floats:
        """The curves that have the scores `X`, of shape (n, m)."""
        check_is_fitted(self)
        return check_array(X, dtype=np.float64) @ self.components_ + self.mean_

    def _read_grid(self, points: int) -> Floats:
        if self.grid is None:
            return np.linspace(0, 1, points)
        grid = np.array(self.grid)
        if grid.dtype.kind not in "fiu":
            raise ValueError(f"grid must be an array of numbers or None, not {self.grid!r}.")
        if grid.shape != (points,):
            raise ValueError(f"X has {points} columns, but grid has shape {grid.shape}.")
        if not (np.isfinite(grid).all() and (np.diff(grid) > 0).all()):
            raise ValueError("grid must be finite and strictly increasing.")
        return grid.astype(np.float64)

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_components_")
