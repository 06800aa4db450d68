"""The leading kernel principal components of a sample, exact or of low rank."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from svmir.components.gram import (
    dense_eigenvectors,
    feature_eigenvectors,
    kernel_times,
    krylov_eigenvectors,
    leading_eigenvectors,
)
from svmir.components.kernels import (
    KERNELS,
    Kernel,
    Pairs,
    fit_kernel,
    shuffled_rows,
    spans,
)
from svmir.core.base import check_count
from svmir.core.spectrum import NEGLIGIBLE
from svmir.numeric.arrays import Floats
from svmir.numeric.duplicates import sorted_rows
from svmir.numeric.errors import TooLargeError, UndeterminedDirectionError
from svmir.numeric.signs import TIED, leading_signs

# The exact route takes MOST_ROWS rows for up to MOST_COMPONENTS, and MOST_DENSE_ROWS for more.
MOST_ROWS, MOST_COMPONENTS, MOST_DENSE_ROWS = 50_000, 100, 6_000
# Rounding alone moves rows of length one enough to make eigenvalues of about 1e-32.
_ANGULAR_NOISE = 1e-28
# Second moments of the kernel's own values keep half the digits. That is enough for components with
# this share of the first eigenvalue, once those with less than its square are left out.
_LARGE = 1e-4
_BLOCK = 1024
# The low-rank route keeps this many of the kernel's values (256 MB) for its second pass.
_KEPT_ENTRIES = 32_000_000


@dataclass(frozen=True)
class Projection:
    """Maps rows to components: the kernel between them and `anchors`, × `weights`, - `offset`."""

    kernel: Kernel
    anchors: Floats
    weights: Floats
    offset: Floats

    def __call__(self, X: Floats) -> Floats:
        points = self.kernel.embed(X)
        return kernel_times(points, self.anchors, self.kernel.profile, self.weights) - self.offset

    def then(self, matrix: Floats) -> Projection:
        """The projection to ``self(X) @ matrix``."""
        return Projection(self.kernel, self.anchors, self.weights @ matrix, self.offset @ matrix)


@dataclass(frozen=True)
class KernelBasis:
    """The leading kernel principal components of a sample.

    Attributes
    ----------
    eigenvalues : ndarray of shape (k,)
        Of the centred Gram matrix over n: clearly positive, and descending.
    scores : ndarray of shape (n, k)
        The training rows' components: uncorrelated, with mean zero and variances `eigenvalues`
        (divisor n). In each column the score farthest from zero is positive.
    project : Projection
        Call it on new rows for their scores.
    """

    eigenvalues: Floats
    scores: Floats
    project: Projection


def kernel_basis(
    X: Floats,
    count: int,
    kernel: str = "gaussian",
    bandwidth: float | None = None,
    rank: int | None = None,
) -> KernelBasis:
    """Up to `count` leading components of finite rows X: fewer, even none, if no more exist.

    `kernel`, `bandwidth` and `rank` are as in `KernelPCA`.
    """
    check_count(count, "n_components")
    count = min(count, len(X) - 1)
    if rank is None:
        _check_size(len(X), count)
        return _signed(_exact(X, fit_kernel(X, kernel, bandwidth), count))
    check_count(rank, "rank", least=count + 1)
    if min(rank, len(X)) > MOST_DENSE_ROWS:
        raise TooLargeError(f"rank is limited to {MOST_DENSE_ROWS:,}, not {rank:,}. Lower it.")
    order = shuffled_rows(X)
    fitted = fit_kernel(X, kernel, bandwidth, shuffled=order)
    return _signed(_low_rank(X, fitted, count, X[order[:rank]]))


def basis_in_any_order(
    X: Floats, count: int, kernel: str, bandwidth: float | None, rank: int | None
) -> KernelBasis:
    """`kernel_basis`, with the ties of a symmetric design settled by sorting its rows."""
    # Mirror images, and rows with columns swapped, are equally far from the mean.
    gaps = X - np.full(len(X), 1 / len(X)) @ X
    lengths = np.sort(np.abs(gaps, out=gaps) @ np.ones(X.shape[1]))
    del gaps
    if np.mean(np.diff(lengths) <= TIED**1.5 * lengths[1:]) < 0.25:
        return kernel_basis(X, count, kernel, bandwidth, rank)
    order = sorted_rows(X)
    basis = kernel_basis(X[order], count, kernel, bandwidth, rank)
    scores = np.empty_like(basis.scores)
    scores[order] = basis.scores
    return replace(basis, scores=scores)


def _check_size(rows: int, count: int) -> None:
    if rows > (MOST_ROWS if count <= MOST_COMPONENTS else MOST_DENSE_ROWS):
        raise TooLargeError(
            f"Exact kernel components are limited to {MOST_ROWS:,} rows, or {MOST_DENSE_ROWS:,} "
            f"for more than {MOST_COMPONENTS} components; this is {count:,} of {rows:,} rows. "
            "Pass rank=500, say, for a low-rank approximation that takes any number of rows."
        )


def _exact(X: Floats, kernel: Kernel, count: int) -> KernelBasis:
    points, size = kernel.embed(X), len(X)
    features = KERNELS[kernel.name].features
    if features and points.shape[1] ** 2 < min(size, 1000):
        values, vectors = feature_eigenvectors(features(points, kernel.centre), count)
    else:
        solve = dense_eigenvectors if size < 25 * (count + 10) else krylov_eigenvectors
        values, vectors = solve(points, kernel.profile, count)
    real = values > _noise(values, kernel)
    values, vectors = values[real], vectors[:, real]
    # The weights must sum to zero exactly: that is what centres a new row's kernel values.
    vectors -= vectors.mean(axis=0)
    scores, weights = vectors * np.sqrt(size * values), vectors / np.sqrt(size * values)
    # A few training rows, whose scores are known, give the offset without a pass over all pairs.
    known = slice(0, 32)
    uncentred = kernel_times(points[known], points, kernel.profile, weights)
    offset = (uncentred - scores[known]).mean(axis=0)
    return KernelBasis(values, scores, Projection(kernel, points, weights, offset))


def _low_rank(X: Floats, kernel: Kernel, count: int, landmarks: Floats) -> KernelBasis:
    """Nyström's method: principal components of all rows, within the span of some of them."""
    first = _exact(landmarks, kernel, len(landmarks) - 1)
    features, sizes = first.project, first.eigenvalues
    if len(sizes) >= count and sizes[count - 1] > _LARGE * sizes[0]:
        kept = sizes > _LARGE**2 * sizes[0]
        return _from_kernel_moments(X, kernel, features.anchors, features.weights[:, kept], count)
    mean, covariance = _moments((features(X[rows]) for rows in spans(len(X), _BLOCK)), len(X))
    values, rotation = _leading(covariance, count, kernel)
    project = replace(features, offset=features.offset + mean).then(rotation)
    return KernelBasis(values, project(X), project)


def _from_kernel_moments(
    X: Floats, kernel: Kernel, anchors: Floats, weights: Floats, count: int
) -> KernelBasis:
    """The same from the moments of the kernel's own values, in a third of the work."""
    pairs, blocks = Pairs(kernel.embed(X), anchors, kernel.profile), spans(len(X), _BLOCK)
    size = _BLOCK * len(anchors)
    rooms = np.empty((min(len(blocks), _KEPT_ENTRIES // size), size))
    kept = [pairs.block(rows, room=room) for rows, room in zip(blocks, rooms[1:], strict=False)]

    def kernel_values() -> Iterator[Floats]:
        yield from kept
        yield from (pairs.block(rows, room=rooms[0]) for rows in blocks[len(kept) :])

    mean, covariance = _moments(kernel_values(), len(X))
    values, rotation = _leading(weights.T @ covariance @ weights, count, kernel)
    weights = weights @ rotation
    scores = np.hstack([weights.T @ block.T for block in kernel_values()]).T - mean @ weights
    return KernelBasis(values, scores, Projection(kernel, anchors, weights, mean @ weights))


def _leading(covariance: Floats, count: int, kernel: Kernel) -> tuple[Floats, Floats]:
    values, vectors = leading_eigenvectors(covariance, count)
    real = values > _noise(values, kernel)
    return values[real], vectors[:, real]


def _moments(blocks: Iterable[Floats], n: int) -> tuple[Floats, Floats]:
    sums = squares = np.zeros(())
    for block in blocks:
        sums, squares = sums + np.ones(len(block)) @ block, squares + block.T @ block
    return sums / n, squares / n - np.outer(sums, sums) / n**2


def _noise(eigenvalues: Floats, kernel: Kernel) -> float:
    floor = _ANGULAR_NOISE if KERNELS[kernel.name].angular else 0.0
    return max(NEGLIGIBLE * float(eigenvalues.max(initial=0.0)), floor)


def _signed(basis: KernelBasis) -> KernelBasis:
    signs = leading_signs(basis.scores.T)
    old = basis.project
    project = Projection(old.kernel, old.anchors, old.weights * signs, old.offset * signs)
    return KernelBasis(basis.eigenvalues, np.multiply(basis.scores, signs, order="C"), project)


class TooFewComponentsError(UndeterminedDirectionError):
    """The Gram matrix has fewer clearly positive eigenvalues than are needed."""


def too_few_components(found: int, kernel: str) -> TooFewComponentsError:
    return TooFewComponentsError(
        f"The centred Gram matrix of the {kernel} kernel has {found} clearly positive "
        f"eigenvalue(s) on these data, so component {found + 1} is undetermined: X has too few "
        "distinct rows, or too few features for this kernel."
    )
