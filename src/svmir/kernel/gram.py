"""Leading eigenvectors of a centred Gram matrix."""

import numpy as np
from scipy import linalg

from svmir.core.arrays import Floats
from svmir.core.errors import UndeterminedDirectionError
from svmir.kernel.kernels import TILE, Pairs, Profile, lower_tiles, spans

# Blocks are kept between passes up to this many entries (1 GB); the rest are computed again.
_KEPT_ENTRIES = 125_000_000
# An eigenpair is accepted when its residual is below the first share of its own eigenvalue, or
# the second of the largest, which is rounding error. The eigenvalue's error is about the square.
_RESIDUAL, _ROUNDING = 1e-7, 1e-13
_SPARE_VECTORS = 10
_LARGEST_BASIS, _MOST_PASSES = 400, 100


def dense_eigenvectors(points: Floats, profile: Profile, count: int) -> tuple[Floats, Floats]:
    """The `count` largest eigenvalues of the centred Gram matrix over n, with unit columns."""
    size = len(points)
    gram = Pairs(points, points, profile).block()
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    # LAPACK's drivers for part of the spectrum can fail on the tied eigenvalues of a design.
    values, vectors = linalg.eigh(gram.T, overwrite_a=True, check_finite=False, driver="evd")
    return values[::-1][:count] / size, vectors[:, ::-1][:, :count].copy()


def krylov_eigenvectors(points: Floats, profile: Profile, count: int) -> tuple[Floats, Floats]:
    """As `dense_eigenvectors`, in a few passes over the matrix, which is never held whole.

    Block Lanczos with full orthogonalisation and thick restarts. Computing a block of the matrix
    costs as much as multiplying it by a dozen vectors, so a wide block of vectors comes cheap.
    """
    size, width = len(points), count + _SPARE_VECTORS
    gram = _TiledGram(points, profile)
    basis, images = np.empty((size, 0)), np.empty((size, 0))
    block = _first_guess(points, profile, width)
    for _ in range(_MOST_PASSES):
        block = _orthonormal(block, basis)
        basis, images = np.hstack([basis, block]), np.hstack([images, gram.times(block)])
        values, rotation = np.linalg.eigh(basis.T @ images)
        rounding = _ROUNDING * np.abs(values).max()
        values, rotation = values[::-1], rotation[:, ::-1]
        vectors = basis @ rotation[:, :width]
        block = images @ rotation[:, :width] - vectors * values[:width]
        residuals = np.linalg.norm(block[:, :count], axis=0)
        if np.all(residuals <= _RESIDUAL * np.abs(values[:count]) + rounding):
            return values[:count], vectors[:, :count]
        if basis.shape[1] + width > min(max(_LARGEST_BASIS, 5 * width), size // 2):
            kept = rotation[:, : basis.shape[1] // 2]
            basis, images = basis @ kept, images @ kept
    raise UndeterminedDirectionError(
        f"The {count} leading eigenvalues of the Gram matrix are too close to the next ones to be "
        "told apart: the kernel is probably too narrow for these data. Raise the bandwidth."
    )


class _TiledGram:
    def __init__(self, points: Floats, profile: Profile) -> None:
        self._pairs, self._size = Pairs(points, points, profile), len(points)
        self._tiles = list(lower_tiles(self._size))
        kept = min(len(self._tiles), _KEPT_ENTRIES // TILE**2)
        # The last row is scratch space for the blocks that are not kept.
        self._room = np.empty((kept + 1, TILE**2))
        self._kept: list[Floats] = []

    def times(self, vectors: Floats) -> Floats:
        """The centred Gram matrix over n, times columns that sum to zero."""
        vectors = np.ascontiguousarray(vectors)
        product = np.zeros_like(vectors)
        for number, (rows, columns) in enumerate(self._tiles):
            if number < len(self._kept):
                tile = self._kept[number]
            else:
                tile = self._pairs.block(rows, columns, self._room[len(self._kept)])
                if number < len(self._room) - 1:
                    self._kept.append(tile)
            product[rows] += tile @ vectors[columns]
            if rows != columns:
                product[columns] += tile.T @ vectors[rows]
        return (product - product.mean(axis=0)) / self._size


def kernel_times(points: Floats, anchors: Floats, profile: Profile, weights: Floats) -> Floats:
    """The kernel between `points` and `anchors`, times `weights`, in bounded memory."""
    pairs, room = Pairs(points, anchors, profile), np.empty(TILE * TILE)
    product = np.zeros((len(points), weights.shape[1]))
    for rows in spans(len(points)):
        for columns in spans(len(anchors)):
            product[rows] += pairs.block(rows, columns, room) @ weights[columns]
    return product


def _first_guess(points: Floats, profile: Profile, width: int) -> Floats:
    """Eigenvectors of a sample, extended to all rows, and noise for whatever the sample missed."""
    random = np.random.default_rng(0)
    sample = points[random.choice(len(points), max(len(points) // 50, 4 * width), replace=False)]
    _, vectors = dense_eigenvectors(sample, profile, width - 2)
    guess = kernel_times(points, sample, profile, vectors - vectors.mean(axis=0))
    return np.hstack([guess, random.standard_normal((len(points), 2))])


def _orthonormal(block: Floats, basis: Floats) -> Floats:
    """Orthonormal columns that span what `block` adds to `basis` and the constant vector."""
    # The second round removes what the first magnified in a nearly dependent block.
    for _ in range(2):
        block = block - block.mean(axis=0)
        block -= basis @ (basis.T @ block)
        lengths = np.linalg.norm(block, axis=0)
        block = block[:, lengths > 0] / lengths[lengths > 0]
        squares, rotation = np.linalg.eigh(block.T @ block)
        independent = squares > 1e-12
        block = block @ (rotation[:, independent] / np.sqrt(squares[independent]))
    return block
