"""The ingredients of a simulated regression: predictors, coefficients and links.

Every array has one sample to each index of its first axis.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from svmir.components.functional import quadrature_weights
from svmir.numeric.arrays import Floats

SPECTRUM = np.array([12.0, 3.0, 1.5, 0.5])
GRID = np.linspace(0, 1, 9)[1:] ** 1.5
SECOND_WIDE = np.array([1.0, 16.0, 1.0, 1.0])
NOISE = 0.2


@dataclass(frozen=True)
class Predictors:
    """Samples (repeats, n, p) in an orthonormal basis, with their population's eigenpairs."""

    values: Floats
    eigenvalues: Floats
    vectors: Floats


Shape = tuple[int, ...]
Standardised = Callable[[Generator, Shape], Floats]
DrawPredictors = Callable[[Generator, int, int], Predictors]
DrawCoefficients = Callable[[Generator, Predictors, int], Floats]
Link = Callable[[Generator, Floats, Floats], Floats]


def normal(rng: Generator, shape: Shape) -> Floats:
    return rng.standard_normal(shape)


def uniform(rng: Generator, shape: Shape) -> Floats:
    return rng.uniform(-np.sqrt(3), np.sqrt(3), shape)


def scale_mixture(rng: Generator, shape: Shape) -> Floats:
    """Elliptical but not normal: a row has variance 1/2 or 3/2."""
    return normal(rng, shape) * np.sqrt(rng.choice([0.5, 1.5], (*shape[:-1], 1)))


def second_skewed(rng: Generator, shape: Shape) -> Floats:
    values = normal(rng, shape)
    values[..., 1] = rng.standard_exponential(shape[:-1]) - 1
    return values


def first_nearly_binary(rng: Generator, shape: Shape) -> Floats:
    values = normal(rng, shape)
    values[..., 0] = (rng.choice([-30, 30], shape[:-1]) + values[..., 0]) / np.hypot(30, 1)
    return values


def fixed_covariance(draw: Standardised) -> DrawPredictors:
    def predictors(rng: Generator, repeats: int, n: int) -> Predictors:
        return _assemble(draw(rng, (repeats, n, len(SPECTRUM))), SPECTRUM, np.eye(len(SPECTRUM)))

    return predictors


def random_covariance(draw: Standardised, eigenvectors: str, p: int = 4) -> DrawPredictors:
    """Independent log-normal eigenvalues, with the axes "rotated" uniformly or only "permuted"."""

    def predictors(rng: Generator, repeats: int, n: int) -> Predictors:
        eigenvalues = np.sort(rng.lognormal(size=(repeats, p)))[:, ::-1]
        if eigenvectors == "rotated":
            vectors = np.linalg.qr(normal(rng, (repeats, p, p))).Q
        else:
            vectors = np.eye(p)[rng.random((repeats, p)).argsort()]
        return _assemble(draw(rng, (repeats, n, p)), eigenvalues, vectors)

    return predictors


def quadratic_features(x: Floats) -> Floats:
    """φ with φ(x)'φ(z) = (x'z + 1)² − 1, so that its principal components are that kernel's."""
    a, b = x[..., 0], x[..., 1]
    return np.stack([np.sqrt(2) * a, np.sqrt(2) * b, np.sqrt(2) * a * b, a**2, b**2], axis=-1)


def quadratic_kernel(spread: float = 0.0) -> DrawPredictors:
    """Two uniform predictors, whose scales vary by the share `spread` from sample to sample."""

    def predictors(rng: Generator, repeats: int, n: int) -> Predictors:
        scales = rng.uniform(1 - spread, 1 + spread, (repeats, 1, 2)) * [0.9, 0.25]
        a, b = scales[:, 0].T
        # The features are uncorrelated, and var(u²) is 4/5.
        variances = np.column_stack([2 * a**2, 2 * b**2, 2 * (a * b) ** 2, 0.8 * a**4, 0.8 * b**4])
        features = quadratic_features(uniform(rng, (repeats, n, 2)) * scales)
        vectors = np.eye(5)[np.argsort(-variances)].mT
        return Predictors(features, -np.sort(-variances), vectors)

    return predictors


def brownian_covariance() -> Floats:
    """The covariance operator on GRID, in coordinates that make L² Euclidean."""
    roots = np.sqrt(quadrature_weights(GRID))
    return np.minimum.outer(GRID, GRID) * np.outer(roots, roots)


def brownian_paths(rng: Generator, shape: Shape) -> Floats:
    steps = normal(rng, (*shape, len(GRID))) * np.sqrt(np.diff(GRID, prepend=0))
    return steps.cumsum(axis=-1) * np.sqrt(quadrature_weights(GRID))


def brownian(rng: Generator, repeats: int, n: int) -> Predictors:
    pairs = np.linalg.eigh(brownian_covariance())
    repeated = [np.repeat(part[None, ..., ::-1], repeats, 0) for part in pairs]
    return Predictors(brownian_paths(rng, (repeats, n)), *repeated)


def _assemble(standardised: Floats, eigenvalues: Floats, vectors: Floats) -> Predictors:
    repeats, _, p = standardised.shape
    root = vectors * np.sqrt(eigenvalues)[..., None, :]
    return Predictors(
        standardised @ root.mT,
        np.broadcast_to(eigenvalues, (repeats, p)),
        np.broadcast_to(vectors, (repeats, p, p)),
    )


def spherical(rng: Generator, X: Predictors, q: int) -> Floats:
    return normal(rng, (*X.eigenvalues.shape, q))


def ones(rng: Generator, X: Predictors, q: int) -> Floats:
    return np.ones((*X.eigenvalues.shape, q))


def near_ones(rng: Generator, X: Predictors, q: int) -> Floats:
    """Not spherical, though every open set has positive probability."""
    return 1 + spherical(rng, X, q) / 4


def fixed(rng: Generator, X: Predictors, q: int) -> Floats:
    return np.broadcast_to(np.arange(1.0, 5.0)[:, None], (*X.eigenvalues.shape, q))


def tied_to_eigenvalues(power: float) -> DrawCoefficients:
    """Coordinates of standard deviation λ^power along the components."""
    return lambda rng, X, q: X.vectors @ (X.eigenvalues[..., None] ** power * spherical(rng, X, q))


def second_wide(rng: Generator, X: Predictors, q: int) -> Floats:
    """Normal, with the variances SECOND_WIDE along the components."""
    return X.vectors @ (np.sqrt(SECOND_WIDE)[:, None] * spherical(rng, X, q))


def correlated_covariance() -> Floats:
    """The covariance of `correlated` along the first three components."""
    return np.array([[1.0, 1.2, -0.6], [1.2, 4.0, 1.0], [-0.6, 1.0, 9.0]])


def correlated(rng: Generator, X: Predictors, q: int) -> Floats:
    root = np.linalg.cholesky(correlated_covariance())
    return X.vectors[..., :3] @ root @ normal(rng, (len(X.values), 3, q))


def two_point(rng: Generator, X: Predictors, q: int) -> Floats:
    """The covariance of `correlated`, but not elliptical."""
    root = np.linalg.cholesky(correlated_covariance())
    return X.vectors[..., :3] @ root @ rng.choice([-1.0, 1.0], (len(X.values), 3, q))


def brownian_coefficient(rng: Generator, X: Predictors, q: int) -> Floats:
    """The laws ignore its scale. At this one the noise does not drown the third component."""
    return 10 * brownian_paths(rng, (len(X.values), q)).mT


def linear(rng: Generator, index: Floats, X: Floats) -> Floats:
    return index + NOISE * normal(rng, index.shape)


def bounded(rng: Generator, index: Floats, X: Floats) -> Floats:
    """Y depends on X only through the index, and its noise is not additive."""
    return np.tanh(linear(rng, index, X) / 4)


def binary(rng: Generator, index: Floats, X: Floats) -> Floats:
    return (linear(rng, index, X) > 0.25).astype(np.float64)


def heteroscedastic(rng: Generator, index: Floats, X: Floats) -> Floats:
    """Only the mean follows the index: the skewed noise grows with the last predictor."""
    spread = NOISE * (1 + np.tanh(X[..., -1:]))
    return index + spread * (rng.standard_exponential(index.shape) - 1)


def curved_mean(rng: Generator, index: Floats, X: Floats) -> Floats:
    return heteroscedastic(rng, 4 * np.tanh(index / 4), X)


def square(rng: Generator, index: Floats, X: Floats) -> Floats:
    return linear(rng, index**2, X)


def tilted_square(rng: Generator, index: Floats, X: Floats) -> Floats:
    return square(rng, index, X) + index / 2
