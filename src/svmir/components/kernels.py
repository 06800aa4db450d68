"""The kernels of Section 5.3 of Artemiou (2010), and the linear kernel.

Centring a Gram matrix removes any term that depends on one row alone. Up to such terms each kernel
is a function of the distance between two points that vanishes at distance zero. It is computed in
that form, which loses no digits when the rows are far from the origin or the kernel is nearly flat.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from svmir.components.elementwise import decay, distances_within, finish_squares, take_roots
from svmir.core.parameters import check_choice, check_positive
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.duplicates import sorted_rows

# A block of TILE × TILE entries stays in a core's own cache between the passes over it.
TILE = 208
# The square of a larger coordinate could overflow.
_LARGEST_COORDINATE = 1e140
_GROUP, _FEWEST_GROUPED = 64, 1000

Profile = Callable[[Floats], None]


def _decay_with_distance(squares: Floats) -> None:
    take_roots(squares)
    decay(squares)


def _sigmoid(squares: Floats) -> None:
    """tanh(cos + 1) - tanh 2, where cos = 1 - d²/2."""
    decay(squares)
    weight = 1 + np.exp(-4)
    squares /= squares + weight
    squares *= 2 * np.exp(-4) / weight


def _polynomial(squares: Floats) -> None:
    """(cos + 1)² - 4, where cos = 1 - d²/2."""
    squares *= squares / 4 - 2


def _polynomial_features(points: Floats, centre: Floats) -> Floats:
    """For the unit rows u = centre + points: √2 u and the entries of uu', less the centre's."""
    i, j = np.triu_indices(len(centre))
    products = points[:, i] * (points + centre)[:, j] + centre[i] * points[:, j]
    return np.hstack([points * 2**0.5, products * np.where(i == j, 1, 2**0.5)])


def _linear(squares: Floats) -> None:
    squares *= -0.5


@dataclass(frozen=True)
class Definition:
    """A kernel.

    Attributes
    ----------
    profile
        Overwrites a vector of squared distances with the kernel's values, less its value at zero.
    unit
        The unit in which distances are measured, from the bandwidth σ. None if there is no σ.
    angular
        Whether rows are first scaled to length one.
    features
        From the points and their centre, columns whose products are the kernel, if it has such.
    """

    formula: str
    profile: Profile
    unit: Callable[[float], float] | None = None
    angular: bool = False
    features: Callable[[Floats, Floats], Floats] | None = None


KERNELS = {
    "gaussian": Definition("exp(−d²/2σ²)", decay, unit=lambda sigma: 2**0.5 * sigma),
    "exponential": Definition(
        "exp(−d/2σ²)", _decay_with_distance, unit=lambda sigma: 2 * sigma * sigma
    ),
    "laplace": Definition("exp(−d/σ)", _decay_with_distance, unit=lambda sigma: sigma),
    "sigmoid": Definition("tanh(cos + 1)", _sigmoid, angular=True),
    "polynomial": Definition(
        "(cos + 1)²", _polynomial, angular=True, features=_polynomial_features
    ),
    "linear": Definition("x'y", _linear, features=lambda points, _: points),
}


@dataclass(frozen=True)
class Kernel:
    """A kernel whose bandwidth and origin are fixed by training data: see `fit_kernel`."""

    name: str
    bandwidth: float | None
    centre: Floats

    @property
    def profile(self) -> Profile:
        return KERNELS[self.name].profile

    def embed(self, X: Floats) -> Floats:
        """The points between which `profile` measures distance."""
        definition = KERNELS[self.name]
        with np.errstate(all="ignore"):
            points = (_directions(X) if definition.angular else X) - self.centre
            if definition.unit is not None and self.bandwidth is not None:
                points /= definition.unit(self.bandwidth)
        if not _largest(points) < _LARGEST_COORDINATE:
            raise ValueError(
                f"The {self.name} kernel overflows on numbers of this size. Rescale X."
            )
        return np.ascontiguousarray(points)

    def matrix(self, left: Floats, right: Floats) -> Floats:
        """The kernel between rows of data, up to terms that centring removes."""
        return Pairs(self.embed(left), self.embed(right), self.profile).block()


class Pairs:
    """Blocks of a function of the squared distance between two sets of points near the origin."""

    def __init__(self, left: Floats, right: Floats, profile: Profile) -> None:
        self._left, self._right, self._profile = -2 * left, right, profile
        self._left_squares = np.einsum("ij,ij->i", left, left)
        self._right_squares = np.einsum("ij,ij->i", right, right)

    def block(
        self, rows: slice = slice(None), columns: slice = slice(None), room: Floats | None = None
    ) -> Floats:
        """The block, written at the start of the vector `room` if that is given."""
        left, right = self._left[rows], self._right[columns]
        size = len(left) * len(right)
        entries = np.empty(size) if room is None else room[:size]
        block = np.matmul(left, right.T, out=entries.reshape(len(left), len(right)))
        finish_squares(block, self._left_squares[rows], self._right_squares[columns])
        self._profile(entries)
        return block


def fit_kernel(
    X: Floats, name: str, bandwidth: float | None = None, *, shuffled: Indices | None = None
) -> Kernel:
    """Fix a kernel on X. The bandwidth defaults to `mean_distance(X, shuffled)`."""
    check_choice(name, "kernel", tuple(KERNELS))
    definition = KERNELS[name]
    if bandwidth is not None:
        check_positive(bandwidth, "bandwidth")
    if definition.unit is None:
        bandwidth = None
    elif bandwidth is None:
        # Equal rows have no component under any bandwidth, which the caller reports.
        bandwidth = mean_distance(X, shuffled) or 1.0
    points = _directions(X) if definition.angular else X
    return Kernel(name, bandwidth, _origin(points, shuffled is None))


def _largest(points: Floats) -> float:
    return float(np.maximum(points.max(), -points.min()))


def _origin(X: Floats, all_rows: bool) -> Floats:
    """A point amid the rows, from which distances keep their digits. Any such point serves."""
    rows = X if all_rows else X[:: max(len(X) // _GROUP, 1)]
    return np.partition(rows, len(rows) // 2, axis=0)[len(rows) // 2].copy()


def mean_distance(X: Floats, shuffled: Indices | None = None) -> float:
    """The mean Euclidean distance between two different rows.

    Given `shuffled_rows`, only pairs within groups of about 64 of them count. That is
    unbiased, linear in the number of rows, and close, because every row still takes part.
    """
    points = np.subtract(X, _origin(X, shuffled is None), order="C")
    scale = _largest(points) or 1.0
    points /= scale
    if shuffled is not None and len(X) > _FEWEST_GROUPED:
        count = len(X) // _GROUP
        sizes = len(X) // count + (np.arange(count) < len(X) % count)
        total = distances_within(points, shuffled, np.append(0, sizes.cumsum()))
        return scale * 2 * total / float(sizes @ (sizes - 1))
    pairs, total, room = Pairs(points, points, take_roots), 0.0, np.empty(TILE * TILE)
    for rows, columns in lower_tiles(len(X)):
        total += (1 if rows == columns else 2) * pairs.block(rows, columns, room).sum()
    return scale * float(total) / (len(X) * (len(X) - 1))


def shuffled_rows(X: Floats) -> Indices:
    """A fixed random order of the rows, whichever order they came in."""
    return sorted_rows(X)[np.random.default_rng(0).permutation(len(X))]


def spans(size: int, step: int = TILE) -> list[slice]:
    return [slice(start, min(start + step, size)) for start in range(0, size, step)]


def lower_tiles(size: int) -> Iterator[tuple[slice, slice]]:
    """Rows and columns of the blocks on and below the diagonal."""
    ranges = spans(size)
    return ((rows, columns) for i, rows in enumerate(ranges) for columns in ranges[: i + 1])


def _directions(X: Floats) -> Floats:
    """Rows of length one. Zero rows share a further axis, at right angles to every other row."""
    largest = np.abs(X).max(axis=1, keepdims=True)
    rows = np.hstack([X / np.where(largest > 0, largest, 1), largest == 0])
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)
