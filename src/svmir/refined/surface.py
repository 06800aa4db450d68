"""A smooth link over d indices: a plane plus a low-rank Gaussian process."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dpstrf, dtrtri

from svmir.core.ordering import evenly_spaced
from svmir.forward.regression import Regression
from svmir.forward.windows import gaussian_weights
from svmir.numeric.arrays import Floats

_MOST_CENTRES = 60
_MOST_CANDIDATES = 200
_UNEXPLAINED_VARIANCE = 1e-4
_PENALTIES = np.logspace(-7, 4, 34)


@dataclass(frozen=True)
class Space:
    """The functions of u = z `basis` that are a plane plus Gaussian bumps in u `metric`.

    `root` combines the bumps at `centres` into functions that are independent under the prior.
    """

    basis: Floats
    metric: Floats
    centres: Floats
    root: Floats

    @classmethod
    def over(cls, Z: Floats, basis: Floats, metric: Floats) -> "Space":
        """Centres at the rows that a pivoted Cholesky factorisation of the kernel picks."""
        points = Z[evenly_spaced(len(Z), _MOST_CANDIDATES)] @ (basis @ metric)
        kernel = gaussian_weights(points, points)
        # An uneven diagonal keeps rounding from choosing among equal pivots.
        np.fill_diagonal(kernel, 1 + np.linspace(1e-6, 0, len(points)))
        factor, pivots, rank, _ = dpstrf(kernel.T, tol=_UNEXPLAINED_VARIANCE, overwrite_a=True)
        rank = min(rank, _MOST_CENTRES)
        root = dtrtri(np.triu(factor[:rank, :rank]))[0]
        return cls(basis, metric, points[pivots[:rank] - 1], root)

    @property
    def d(self) -> int:
        return self.basis.shape[1]

    def features(self, Z: Floats) -> tuple[Floats, Floats]:
        """The columns 1, u and the independent functions; and the bumps that make those."""
        indices = Z @ self.basis
        bumps = gaussian_weights(indices @ self.metric, self.centres)
        return np.hstack([np.ones((len(Z), 1)), indices, bumps @ self.root]), bumps


class Surface:
    """The penalised weighted least-squares fit of a sample in a space.

    Without a `penalty`, it takes the one with the largest restricted likelihood, and `deviance`
    is minus twice the logarithm of that.
    """

    def __init__(
        self, space: Space, sample: Regression, weights: Floats, penalty: float | None = None
    ) -> None:
        self.space, self.sample, self.weights = space, sample, weights
        self.features, self.bumps = space.features(sample.Z)
        self.weighted = self.features * weights[:, None]
        gram, moments = self.weighted.T @ self.features, self.weighted.T @ sample.Y
        plane = space.d + 1
        diagonal = np.einsum("ii->i", gram)
        diagonal += 1e-10 * diagonal[0]
        if penalty is None:
            penalty, self.deviance = self._best_penalty(gram, moments)
        self.penalty = penalty
        diagonal[plane:] += penalty
        # The inverse of the penalised Gram matrix is this times its transpose.
        self.inverse_root = dtrtri(dpotrf(gram)[0])[0]
        self.coefficients = self.inverse_root @ (self.inverse_root.T @ moments)
        self.residuals = sample.Y - self.features @ self.coefficients
        curved = self.coefficients[plane:]
        self.misfit = float(np.sum(weights @ self.residuals**2) + penalty * np.vdot(curved, curved))

    def along(self, basis: Floats) -> "Surface":
        """The fit over other directions, with everything else as it is."""
        return Surface(replace(self.space, basis=basis), self.sample, self.weights, self.penalty)

    @cached_property
    def leverage(self) -> Floats:
        whitened = self.features @ self.inverse_root
        return np.minimum(self.weights * np.einsum("ij,ij->i", whitened, whitened), 0.999)

    @property
    def complexity(self) -> float:
        """The log determinant by which the marginal likelihood charges for the link's bends."""
        diagonal = self.inverse_root.diagonal()[self.space.d + 1 :]
        return float(-np.log(self.penalty * diagonal**2).sum())

    @cached_property
    def gradients(self) -> Floats:
        """The derivatives in u at each row, of shape (n, d, q)."""
        space, plane = self.space, self.space.d + 1
        heights = space.root @ self.coefficients[plane:]
        points = self.features[:, 1:plane] @ space.metric
        pulls = (space.centres[:, :, None] * heights[:, None, :]).reshape(len(heights), -1)
        slopes = (self.bumps @ pulls).reshape(len(points), space.d, -1)
        slopes -= points[:, :, None] * (self.bumps @ heights)[:, None, :]
        curved = np.tensordot(slopes, space.metric, axes=(1, 1)).transpose(0, 2, 1)
        return curved + self.coefficients[1:plane]

    def _best_penalty(self, gram: Floats, moments: Floats) -> tuple[float, float]:
        plane, (n, q) = self.space.d + 1, self.sample.Y.shape
        # With the plane projected out, one eigendecomposition serves every penalty.
        on_plane = np.linalg.solve(gram[:plane, :plane], np.hstack([gram, moments])[:plane, plane:])
        rest = np.hstack([gram, moments])[plane:, plane:] - gram[plane:, :plane] @ on_plane
        values, vectors = np.linalg.eigh(rest[:, :-q])
        values = np.maximum(values, 0.0)
        total = np.sum(self.weights @ self.sample.Y**2)
        around_plane = total - np.vdot(moments[:plane], on_plane[:, -q:])
        shares = np.sum((vectors.T @ rest[:, -q:]) ** 2, axis=1)
        misfits = around_plane - (1 / (values + _PENALTIES[:, None])) @ shares
        deviances = max(n - plane, 1) * np.log(np.maximum(misfits, 1e-10 * total + 1e-300))
        deviances += np.log1p(values / _PENALTIES[:, None]).sum(axis=1)
        best = deviances.argmin()
        return float(_PENALTIES[best]), float(deviances[best])
