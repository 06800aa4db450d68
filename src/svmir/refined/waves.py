"""The search for an oscillation y ≈ a cos(w'z + b), which no moment and no local fit can see.

The periodogram |Σ y_i exp(i w'z_i)|² of white Z has a peak about 1 wide around w, and is noise
elsewhere. So it is evaluated on a lattice that fills a ball. With w split in halves (a, b), the
sums for all pairs are products of a matrix of exp(i a'z) with one of exp(i b'z).
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from svmir.core.ordering import evenly_spaced
from svmir.numeric.arrays import Floats, Mask
from svmir.refined.starts import inverse_root

Singles = NDArray[np.float32]

# The ball is the largest whose lattice has no more points than this, counting w and −w once.
_MOST_POINTS = 5_000_000
_MOST_HALF_POINTS = 20_000
_SPACING = 1.4
_HIGHEST_FREQUENCY = 16.0
_MOST_ROWS = 400
_CLIMBERS = 4000
_TILE_SIDE = 200
_MOST_JOINT_COLUMNS = 20
# Noise alone gives a highest peak of 20 to 30.
_CONVINCING_POWER = 35.0


def convincing_wave(X: Floats, y: Floats) -> Floats | None:
    """The frequency w of an oscillation in standardised X, if one stands clear of the noise."""
    # A wave's power cannot pass half the number of rows.
    if len(y) <= 2 * _CONVINCING_POWER:
        return None
    y = y - np.median(y)
    limit = 2 * np.quantile(np.abs(y), 0.75)
    y = y.clip(-limit, limit)
    y = y - y.mean()
    y /= np.linalg.norm(y) + 1e-300
    wave, power = _strongest_in_a_column(X, y)
    if power < _CONVINCING_POWER and X.shape[1] <= _MOST_JOINT_COLUMNS:
        root = inverse_root(X)
        wave, power = strongest_wave(X @ root, y)
        wave = root @ wave
    return wave if power > _CONVINCING_POWER else None


def _strongest_in_a_column(X: Floats, y: Floats) -> tuple[Floats, float]:
    """One column at a time can be searched to the highest frequency, however many there are."""
    rows, wave, power = evenly_spaced(len(X), _MOST_ROWS), np.zeros(X.shape[1]), 0.0
    columns, values = X[rows].astype(np.float32), y[rows].astype(np.float32)
    values /= np.linalg.norm(values) + np.float32(1e-30)
    for frequency in np.arange(2, _HIGHEST_FREQUENCY, 0.5, dtype=np.float32):
        angles = frequency * columns
        powers = (values @ np.cos(angles)) ** 2 + (values @ np.sin(angles)) ** 2
        if powers.max() > power:
            power, wave = (
                float(powers.max()),
                frequency * (np.arange(len(wave)) == powers.argmax()).astype(float),
            )
    return wave, power


def strongest_wave(Z: Floats, y: Floats) -> tuple[Floats, float]:
    """The highest peak found for a y of length 1: its frequency, and its power, 1 in noise."""
    # The lattice turns with the data, so that the result does not depend on the coordinates.
    frame = np.linalg.eigh((Z.T * (np.einsum("ij,ij->i", Z, Z) * y)) @ Z)[1]
    frame *= np.where(y @ Z @ frame < 0, -1, 1)
    rows, values = (Z @ frame).astype(np.float32), y.astype(np.float32)
    # Rows with y near its mean add little to any sum.
    loud = np.argsort(-np.abs(values), kind="stable")[: min(2 * len(y) // 3, _MOST_ROWS)]
    waves = _scan(rows[loud], values[loud] - values[loud].mean())
    for survivors, steps, used in ((_CLIMBERS // 8, 2, loud), (20, 3, loud), (1, 6, slice(None))):
        waves, powers = _climb(waves, rows[used], values[used], steps)
        best = np.argsort(-powers, kind="stable")[:survivors]
        waves, powers = waves[best], powers[best]
    return frame @ waves[0], float(powers[0])


def _squared_reach(p: int) -> int:
    """The squared radius, in steps of the lattice, of the largest ball within the limits."""
    size = int((_HIGHEST_FREQUENCY / _SPACING) ** 2) + 1
    line = np.bincount(np.arange(-size, size) ** 2)[:size].astype(float)
    halves = []
    for k in (p // 2, p - p // 2):
        # How many points of the lattice in k dimensions have each squared length.
        counts = np.eye(1, size)[0]
        for _ in range(k):
            counts = np.convolve(counts, line)[:size]
        halves.append(counts * _on_lattice(np.arange(size), k))
    whole, half = np.convolve(*halves)[:size].cumsum() / 2, halves[1].cumsum() / 2
    return int(np.count_nonzero((whole <= _MOST_POINTS) & (half <= _MOST_HALF_POINTS))) - 1


def _on_lattice(squared_lengths: NDArray[np.int64], k: int) -> Mask:
    """From four dimensions on, a chequerboard leaves smaller gaps than a grid of as many points."""
    return (squared_lengths % 2 == 0) | (k < 4)


def _half_lattice(k: int, reach: int) -> tuple[Singles, NDArray[np.int64]]:
    """One of each pair ±w in k dimensions, shortest first, and their squared lengths in steps."""
    points = np.zeros((1, 0), dtype=np.int8)
    lengths = np.zeros(1, dtype=np.int64)
    steps = np.arange(-int(reach**0.5), int(reach**0.5) + 1)
    for _ in range(k):
        longer = lengths[:, None] + steps**2
        old, new = np.nonzero((longer <= reach) & ((lengths[:, None] > 0) | (steps >= 0)))
        points, lengths = np.column_stack([points[old], steps[new]]), longer[old, new]
    order = lengths.argsort(kind="stable")
    order = order[_on_lattice(lengths[order], k)]
    return (_SPACING * points[order]).astype(np.float32), lengths[order]


def _scan(Z: Singles, y: Singles) -> Singles:
    """The lattice points with the most power."""
    split, reach = Z.shape[1] // 2, _squared_reach(Z.shape[1])
    firsts, first_lengths = _half_lattice(split, reach)
    seconds, second_lengths = _half_lattice(Z.shape[1] - split, reach)
    left, right = _phasors(firsts, Z[:, :split]) * y, _phasors(seconds, Z[:, split:])
    partners = second_lengths.searchsorted(reach - first_lengths, side="right")
    # In noise the power is exponential, so about _CLIMBERS points are expected above this.
    threshold = np.float32(y @ y * np.log(max(partners.sum() / _CLIMBERS, 1.0)))
    found, powers = [np.zeros((1, Z.shape[1]), np.float32)], [np.zeros(1, np.float32)]
    for rows, columns in _tiles(partners):
        products = left[:, rows].reshape(-1, len(y)) @ right[:, columns].reshape(-1, len(y)).T
        (cc, cs), (sc, ss) = products.reshape(2, rows.stop - rows.start, 2, -1).swapaxes(1, 2)
        for sign, real, imaginary in ((1, cc - ss, sc + cs), (-1, cc + ss, sc - cs)):
            power = np.square(real, out=real).ravel()
            power += np.square(imaginary, out=imaginary).ravel()
            (high,) = np.nonzero(power > threshold)
            first, second = np.divmod(high, real.shape[1])
            found.append(np.hstack([firsts[rows][first], sign * seconds[columns][second]]))
            powers.append(power[high])
    return np.vstack(found)[np.argsort(-np.concatenate(powers), kind="stable")[:_CLIMBERS]]


def _phasors(waves: Singles, Z: Singles) -> Singles:
    angles = waves @ Z.T
    return np.stack([np.cos(angles), np.sin(angles)])


def _tiles(partners: NDArray[np.intp]) -> Iterator[tuple[slice, slice]]:
    """Rectangles that fit the cache, and cover the first `partners[i]` columns of each row i."""
    starts = np.flatnonzero(np.diff(partners, prepend=0))
    for start, stop in zip(starts, [*starts[1:], len(partners)], strict=True):
        width = min(partners[start], max(_TILE_SIDE, _TILE_SIDE**2 // (stop - start)))
        height = _TILE_SIDE**2 // width
        for top, side in product(range(start, stop, height), range(0, partners[start], width)):
            yield (
                slice(top, min(top + height, stop)),
                slice(side, min(side + width, partners[start])),
            )


def _climb(waves: Singles, Z: Singles, y: Singles, steps: int) -> tuple[Singles, Singles]:
    """Short Newton steps on the log power, whose Hessian at a true peak is near −2I."""
    weighted = np.column_stack([y, y[:, None] * Z])
    for step in range(steps + 1):
        angles = waves @ Z.T
        cos, sin = np.cos(angles) @ weighted, np.sin(angles) @ weighted
        powers = cos[:, 0] ** 2 + sin[:, 0] ** 2
        if step < steps:
            rise = sin[:, :1] * cos[:, 1:] - cos[:, :1] * sin[:, 1:]
            waves = waves + np.float32(0.75) * rise / (powers[:, None] + np.float32(1e-6))
    return waves, powers
