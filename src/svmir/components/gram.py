"""Leading eigenvectors of a centred Gram matrix."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from svmir.components.elementwise import store_single
from svmir.components.kernels import TILE, Pairs, Profile, lower_tiles, spans
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.axes import centre
from svmir.numeric.errors import UndeterminedDirectionError

# Blocks are kept between passes up to this many entries (1 GB); the rest are computed again.
_KEPT_ENTRIES = 250_000_000
# An eigenpair is accepted when its residual is below the first share of its own eigenvalue, or
# the second of the largest, which is rounding error. The eigenvalue's error is about the square.
_RESIDUAL, _ROUNDING = 1e-6, 1e-14
_SINGLE = 8 * float(np.finfo(np.float32).eps)
_SPARE_VECTORS = 10
_LARGEST_BASIS, _MOST_PASSES = 400, 200


def dense_eigenvectors(points: Floats, profile: Profile, count: int) -> tuple[Floats, Floats]:
    """The `count` largest eigenvalues of the centred Gram matrix over n, with unit columns."""
    size = len(points)
    gram = Pairs(points, points, profile).block()
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    values, vectors = leading_eigenvectors(gram, count)
    return values / size, vectors


def feature_eigenvectors(features: Floats, count: int) -> tuple[Floats, Floats]:
    """As `dense_eigenvectors`, for the Gram matrix of a few explicit features."""
    _, centred = centre(features, overwrite=False)
    values, rotation = leading_eigenvectors(centred.T @ centred, count)
    values, rotation = values[values > 0], rotation[:, values > 0]
    return values / len(features), centred @ rotation / values**0.5


def leading_eigenvectors(gram: Floats, count: int) -> tuple[Floats, Floats]:
    """The `count` largest eigenvalues of a symmetric matrix, which is overwritten, with vectors."""
    size = len(gram)
    values, vectors = np.empty(0), np.empty((size, 0))
    # LAPACK's quicker driver, for part of the spectrum, can fail or fall short on tied eigenvalues.
    if count < size / 4:
        with suppress(linalg.LinAlgError):
            wanted = (size - count, size - 1)
            values, vectors = linalg.eigh(gram.T, check_finite=False, subset_by_index=wanted)
    if len(values) < min(count, size):
        values, vectors = linalg.eigh(gram.T, overwrite_a=True, check_finite=False, driver="evd")
    return values[::-1][:count], vectors[:, ::-1][:, :count].copy()


def krylov_eigenvectors(points: Floats, profile: Profile, count: int) -> tuple[Floats, Floats]:
    """As `dense_eigenvectors`, in a few passes over the matrix, which is never held whole.

    Block Lanczos with full orthogonalisation and thick restarts. The first pass is in double
    precision. Later ones only add small corrections, so single precision serves, at half the time
    and memory. Once its error could matter, the search goes on in double precision.
    """
    size, width = len(points), count + _SPARE_VECTORS
    gram = _TiledGram(points, profile)
    basis = _first_basis(points, profile, width)
    images, exactly = gram.times(basis, exactly=True), False
    # For coefficients c, c' rough c is the square of the part that had single precision.
    rough = np.zeros((basis.shape[1], basis.shape[1]))
    for _ in range(_MOST_PASSES):
        values, rotation = np.linalg.eigh(basis.T @ images)
        values, rotation = values[::-1], rotation[:, ::-1]
        leading = rotation[:, :width]
        vectors = basis @ leading
        # Tied rows leave rounding error along the constant vector, which the basis never holds.
        block = _centred(images @ leading - vectors * values[:width])
        # The rounding errors of a row's n entries are independent, and add up like √n.
        spread = gram.typical_entry / np.sqrt(size)
        allowed = _RESIDUAL * np.abs(values[:count]) + _ROUNDING * (np.abs(values).max() + spread)
        residuals = _lengths(block)[:count]
        rough_parts = np.sqrt(np.abs(np.sum(leading * (rough @ leading), axis=0)[:count]))
        doubts = _SINGLE * spread * rough_parts
        # A residual's part within the basis is rounding error, which no further pass removes.
        stuck = _lengths(basis.T @ block)[:count]
        at_limit = np.all(residuals <= np.max([allowed, doubts, 2 * stuck], axis=0))
        if np.all(np.maximum(residuals, doubts) <= allowed) or (at_limit and exactly):
            return values[:count], vectors[:, :count]
        if at_limit:
            basis = basis @ rotation[:, _worth_keeping(values, width, 2 * width)]
            images, exactly = gram.times(basis, exactly=True), True
            rough = np.zeros((basis.shape[1], basis.shape[1]))
            continue
        if len(values) + width > min(max(_LARGEST_BASIS, 5 * width), size // 2):
            kept = rotation[:, _worth_keeping(values, width, len(values) // 2)]
            basis, images, rough = basis @ kept, images @ kept, kept.T @ rough @ kept
        block = _orthonormal(block, basis)
        basis, images = np.hstack([basis, block]), np.hstack([images, gram.times(block, exactly)])
        older, rough = rough, np.eye(basis.shape[1]) * (not exactly)
        rough[: len(older), : len(older)] = older
    raise UndeterminedDirectionError(
        f"The {count} leading eigenvalues of the Gram matrix are too close to the next ones to be "
        "told apart: the kernel is probably too narrow for these data. Raise the bandwidth."
    )


def _worth_keeping(values: Floats, width: int, total: int) -> Indices:
    """The leading ones, then the largest in size: a forgotten negative one would swamp the rest."""
    return np.argsort(np.where(np.arange(len(values)) < width, -np.inf, -np.abs(values)))[:total]


class _TiledGram:
    def __init__(self, points: Floats, profile: Profile) -> None:
        self._pairs, self._size = Pairs(points, points, profile), len(points)
        self._tiles = list(lower_tiles(self._size))
        self._room = np.empty((min(len(self._tiles), _KEPT_ENTRIES // TILE**2), TILE**2), "f4")
        self._kept: list[NDArray[np.float32]] = []
        self._kept_squares = 0.0
        # By the triangle inequality, no entry is more than four times the first row's largest.
        self._unit = float(np.abs(self._pairs.block(slice(0, 1))).max()) or 1.0

    @property
    def typical_entry(self) -> float:
        """The root mean square of the entries, counting those not kept as zero."""
        return self._unit * (2 * self._kept_squares) ** 0.5 / self._size

    def times(self, vectors: Floats, exactly: bool) -> Floats:
        """The centred Gram matrix over n, times columns that sum to zero."""
        doubles, singles = np.ascontiguousarray(vectors), vectors.astype(np.float32, order="C")
        product, from_kept = np.zeros_like(doubles), np.zeros_like(doubles)
        scratch = np.empty(TILE * TILE)
        for number, (rows, columns) in enumerate(self._tiles):
            if number < len(self._kept) and not exactly:
                _add_products(self._kept[number], rows, columns, singles, from_kept)
                continue
            tile = self._pairs.block(rows, columns, scratch)
            _add_products(tile, rows, columns, doubles, product)
            if number == len(self._kept) < len(self._room):
                room = self._room[number]
                self._kept_squares += store_single(tile.ravel(), 1 / self._unit, room)
                self._kept.append(room[: tile.size].reshape(tile.shape))
        product += self._unit * from_kept
        return _centred(product) / self._size


def _add_products(
    tile: NDArray[Any], rows: slice, columns: slice, vectors: NDArray[Any], total: Floats
) -> None:
    total[rows] += tile @ vectors[columns]
    if rows != columns:
        total[columns] += tile.T @ vectors[rows]


def kernel_times(points: Floats, anchors: Floats, profile: Profile, weights: Floats) -> Floats:
    """The kernel between `points` and `anchors`, times `weights`, in bounded memory."""
    pairs, room = Pairs(points, anchors, profile), np.empty(TILE * TILE)
    product = np.zeros((len(points), weights.shape[1]))
    for rows in spans(len(points)):
        for columns in spans(len(anchors)):
            product[rows] += pairs.block(rows, columns, room) @ weights[columns]
    return product


def _first_basis(points: Floats, profile: Profile, width: int) -> Floats:
    """Eigenvectors of a sample, extended to all rows, and noise for whatever the sample missed."""
    random = np.random.default_rng(0)
    sample = points[random.choice(len(points), max(len(points) // 50, 4 * width), replace=False)]
    _, vectors = dense_eigenvectors(sample, profile, width - 2)
    guess = kernel_times(points, sample, profile, _centred(vectors))
    basis = _orthonormal(guess, guess[:, :0])
    noise = random.standard_normal((len(points), width - basis.shape[1]))
    return np.hstack([basis, _orthonormal(noise, basis)])


def _orthonormal(block: Floats, basis: Floats) -> Floats:
    """Orthonormal columns that span what `block` adds to `basis` and the constant vector."""
    block = _remainder(block, basis)
    lengths = _lengths(block)
    block = _unit_axes(block[:, lengths > 0] / lengths[lengths > 0], 1e-12)
    # The second round removes what the first magnified in a nearly dependent block. A column that
    # shrinks again then was rounding error alone, and is dropped.
    return _unit_axes(_remainder(block, basis), 0.25)


def _remainder(block: Floats, basis: Floats) -> Floats:
    block = _centred(block)
    block -= basis @ (basis.T @ block)
    return block


def _centred(block: Floats) -> Floats:
    # A product sums a few long columns several times faster than ndarray.mean.
    return block - np.full(len(block), 1 / len(block)) @ block


def _lengths(block: Floats) -> Floats:
    return np.sqrt(np.ones(len(block)) @ np.square(block))


def _unit_axes(block: Floats, least_square: float) -> Floats:
    squares, rotation = np.linalg.eigh(block.T @ block)
    independent = squares > least_square
    return block @ (rotation[:, independent] / np.sqrt(squares[independent]))
