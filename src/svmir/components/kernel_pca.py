"""Kernel principal components: Section 5.2 of Artemiou (2010)."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from svmir.components.gram import dense_eigenvectors, kernel_times, krylov_eigenvectors
from svmir.components.kernels import KERNELS, Kernel, fit_kernel, shuffled_rows, spans
from svmir.core.base import Reducer, check_count
from svmir.core.parameters import NONE, POSITIVE, one_of, whole
from svmir.core.spectrum import NEGLIGIBLE
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import TooLargeError, UndeterminedDirectionError

# The exact route takes MOST_ROWS rows for up to MOST_COMPONENTS, and MOST_DENSE_ROWS for more.
MOST_ROWS, MOST_COMPONENTS, MOST_DENSE_ROWS = 50_000, 100, 6_000
# Rounding alone moves rows of length one enough to make eigenvalues of about 1e-32.
_ANGULAR_NOISE = 1e-28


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

    def then(self, matrix: Floats) -> "Projection":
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
    return _signed(_low_rank(X, fit_kernel(X, kernel, bandwidth, all_pairs=False), count, rank))


def _check_size(rows: int, count: int) -> None:
    if rows > (MOST_ROWS if count <= MOST_COMPONENTS else MOST_DENSE_ROWS):
        raise TooLargeError(
            f"Exact kernel components are limited to {MOST_ROWS:,} rows, or {MOST_DENSE_ROWS:,} "
            f"for more than {MOST_COMPONENTS} components; this is {count:,} of {rows:,} rows. "
            "Pass rank=500, say, for a low-rank approximation that takes any number of rows."
        )


def _exact(X: Floats, kernel: Kernel, count: int) -> KernelBasis:
    points, size = kernel.embed(X), len(X)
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


def _low_rank(X: Floats, kernel: Kernel, count: int, rank: int) -> KernelBasis:
    """Nyström's method: principal components of all rows, within the span of `rank` of them."""
    landmarks = X[shuffled_rows(X)[:rank]]
    features = _exact(landmarks, kernel, len(landmarks) - 1).project
    width = len(features.offset)
    mean, moments = np.zeros(width), np.zeros((width, width))
    for rows in spans(len(X), 2_000):
        block = features(X[rows])
        mean += block.sum(axis=0) / len(X)
        moments += block.T @ block
    values, rotation = np.linalg.eigh(moments / len(X) - np.outer(mean, mean))
    leading = np.flatnonzero(values > _noise(values, kernel))[::-1][:count]
    centred = Projection(kernel, features.anchors, features.weights, features.offset + mean)
    project = centred.then(rotation[:, leading])
    return KernelBasis(values[leading], project(X), project)


def _noise(eigenvalues: Floats, kernel: Kernel) -> float:
    floor = _ANGULAR_NOISE if KERNELS[kernel.name].angular else 0.0
    return max(NEGLIGIBLE * float(eigenvalues.max(initial=0.0)), floor)


def _signed(basis: KernelBasis) -> KernelBasis:
    signs = np.where(basis.scores.max(axis=0) >= -basis.scores.min(axis=0), 1.0, -1.0)
    old = basis.project
    project = Projection(old.kernel, old.anchors, old.weights * signs, old.offset * signs)
    return KernelBasis(basis.eigenvalues, basis.scores * signs, project)


class TooFewComponentsError(UndeterminedDirectionError):
    """The Gram matrix has fewer clearly positive eigenvalues than are needed."""


def too_few_components(found: int, kernel: str) -> TooFewComponentsError:
    return TooFewComponentsError(
        f"The centred Gram matrix of the {kernel} kernel has {found} clearly positive "
        f"eigenvalue(s) on these data, so component {found + 1} is undetermined: X has too few "
        "distinct rows, or too few features for this kernel."
    )


class KernelPCA(Reducer):
    """Kernel principal component analysis.

    The components are the leading eigenvectors of the centred Gram matrix. They ignore the
    response, so they fail as predictors when it depends on a direction in which X varies little.
    Columns are not standardised: the one with the largest units dominates.

    Parameters
    ----------
    n_components : int, default=2
        It is an error to ask for more than there are clearly positive eigenvalues. The sigmoid
        kernel also has negative ones, which are never used.
    kernel : str, default="gaussian"
        With d the distance between two rows, σ the bandwidth and cos the cosine of their angle:
        "gaussian", exp(-d²/2σ²); "exponential", exp(-d/2σ²); "laplace", exp(-d/σ); "sigmoid",
        tanh(cos + 1); "polynomial", (cos + 1)²; or "linear", x'y. A row of zeros has cosine 1
        with another such row, and 0 with the rest.
    bandwidth : float, optional
        σ. By default the mean distance between training rows.
    rank : int, optional
        Approximate the kernel on this many rows (Nyström's method), in time linear in n. By
        default the answer is exact, for at most 50,000 rows (6,000 for over 100 components).

    Attributes
    ----------
    eigenvalues_ : ndarray of shape (n_components,)
        Of the centred Gram matrix over n: the variances of the components.
    bandwidth_ : float or None
        σ as fitted, if the kernel has one. `transform` keeps it.
    n_components_ : int

    References
    ----------
    Schölkopf, Smola and Müller (1998). Nonlinear component analysis as a kernel eigenvalue
    problem. Neural Computation 10, 1299-1319.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> model = KernelPCA(n_components=2).fit(X)
    >>> bool(np.allclose(model.transform(X).var(axis=0), model.eigenvalues_))
    True
    """

    n_components: int

    _rules: ClassVar = {
        "n_components": whole(),
        "kernel": one_of(*KERNELS),
        "bandwidth": POSITIVE | NONE,
        "rank": whole(2) | NONE,
    }

    def __init__(
        self,
        n_components: int = 2,
        *,
        kernel: str = "gaussian",
        bandwidth: float | None = None,
        rank: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.kernel = kernel
        self.bandwidth = bandwidth
        self.rank = rank

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Find the components of X, of shape (n, p). y is ignored."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: ArrayLike, y: Any = None) -> Floats:
        """Find the components of X and return its scores, of shape (n, n_components)."""
        self._begin()
        rows = self._read_predictors(X, reset=True)
        basis = kernel_basis(rows, self.n_components, self.kernel, self.bandwidth, self.rank)
        if len(basis.eigenvalues) < self.n_components:
            raise too_few_components(len(basis.eigenvalues), self.kernel)
        self.eigenvalues_, self._project = basis.eigenvalues, basis.project
        self.bandwidth_ = basis.project.kernel.bandwidth
        self.n_rows_, self.n_components_ = len(rows), len(basis.eigenvalues)
        return basis.scores

    def transform(self, X: ArrayLike) -> Floats:
        """The scores of new rows, of shape (m, n_components)."""
        check_is_fitted(self)
        return self._project(self._read_predictors(X, reset=False))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = False
        return tags
