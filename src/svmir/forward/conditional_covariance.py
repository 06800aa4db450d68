"""The contrast of kernel dimension reduction, through low-rank factors of its Gram matrices."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from svmir.numeric.arrays import Floats
from svmir.numeric.pivoting import kernel_factor

MOST_PIVOTS = 300
MOST_STEPS = 100


def gaussian_factor(points: Floats, tolerance: float) -> Floats:
    """L, a row a point, with LL' = exp(−d²/2) to within `tolerance`: pivoted Cholesky.

    Points in a few dimensions need a hundred columns or so, however many they are.
    """
    return kernel_factor(points, True, MOST_PIVOTS, tolerance)[0].T


@dataclass(frozen=True)
class Contrast:
    """ε tr[G_Y (G_B + nεI)⁻¹], the trace of the conditional covariance operator of Y given B'Z.

    With G_Y = FF' it is the penalised error of a kernel ridge regression of F on B'Z.
    """

    Z: Floats
    features: Floats
    bandwidth: float
    ridge: float

    def evaluate(self, basis: Floats) -> tuple[float, Floats, Floats]:
        """The contrast, its gradient in `basis`, and the fitted regression's slopes (n, m, d)."""
        n, d = len(self.Z), basis.shape[1]
        points = self.Z @ (basis / self.bandwidth)
        factor = gaussian_factor(points, self._tolerance)
        weights = self._weights(factor)
        moments = weights[:, :, None] * np.column_stack([points, np.ones(n)])[:, None, :]
        smoothed = (factor @ (factor.T @ moments.reshape(n, -1))).reshape(moments.shape)
        slopes = (smoothed[:, :, :d] - smoothed[:, :, d:] * points[:, None, :]) / self.bandwidth
        gradient = -2 * self.ridge * self.Z.T @ np.einsum("im,imk->ik", weights, slopes)
        return self.ridge * float(np.sum(weights * self.features)), gradient, slopes

    def descend(self, start: Floats, tolerance: float) -> tuple[float, Floats]:
        """The local minimum reached from `start`, and an orthonormal basis that attains it."""

        def at(entries: Floats) -> tuple[float, Floats]:
            basis, inverse_root = _polar(entries.reshape(start.shape))
            value, gradient, _ = self.evaluate(basis)
            return value, ((gradient - basis @ (basis.T @ gradient)) @ inverse_root).ravel()

        options = {"maxiter": MOST_STEPS, "maxfun": 2 * MOST_STEPS, "ftol": tolerance, "gtol": 1e-9}
        found = minimize(at, start.ravel(), jac=True, method="L-BFGS-B", options=options)
        return float(found.fun), _polar(found.x.reshape(start.shape))[0]

    def held_out_error(self, basis: Floats, Z: Floats, features: Floats) -> float:
        """The regression's squared error on further rows."""
        points = np.vstack([self.Z, Z]) @ (basis / self.bandwidth)
        known, new = np.split(gaussian_factor(points, self._tolerance), [len(self.Z)])
        predicted = (new - known.mean(axis=0)) @ (known.T @ self._weights(known))
        return float(np.sum((features - predicted) ** 2))

    @property
    def _tolerance(self) -> float:
        # What the factor leaves out matters only beside the ridge.
        return max(1e-5 * self.ridge, 1e-13)

    def _weights(self, factor: Floats) -> Floats:
        """(G_B + nεI)⁻¹ F, by Woodbury's identity."""
        centred, penalty = factor - factor.mean(axis=0), len(factor) * self.ridge
        normal = centred.T @ centred + penalty * np.eye(factor.shape[1])
        fitted = centred @ np.linalg.solve(normal, centred.T @ self.features)
        return (self.features - fitted) / penalty


def _polar(matrix: Floats) -> tuple[Floats, Floats]:
    """The nearest orthonormal columns, and the (M'M)^(−1/2) that leads to them."""
    left, singular, right = np.linalg.svd(matrix, full_matrices=False)
    return left @ right, (right.T / singular) @ right
