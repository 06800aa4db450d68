"""Dimension reduction without matrix inversion, section 7.2.12."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import ClassVar

import numpy as np
from scipy.linalg import null_space
from scipy.sparse import diags_array

from svmir.core.dimension import bic_dimension
from svmir.core.folds import held_out_rows
from svmir.core.parameters import AUTO, one_of, whole
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.slicing import equal_slices
from svmir.core.spectrum import NEGLIGIBLE, Spectrum, outer_product_spectrum
from svmir.core.whitened import WhitenedReducer
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats, Mask
from svmir.numeric.errors import TooLargeError
from svmir.numeric.standardising import fit_standardiser, standardise_response

MOST_POWERS, MOST_SLICES = 30, 200
_FOLDS = 5
# A further power must explain this much more of the held-out variance to be worth taking.
_WORTHWHILE = 1e-4
# Directions that the responses have left are found again by rounding, at about this size.
_EXHAUSTED = 1e-7


class _ColumnScaling(Whitening):
    """Stands where a whitening would, with a sparse diagonal `matrix`: Σ is never inverted."""

    @cached_property
    def scores(self) -> Floats:
        return self.centred * self.matrix.diagonal()


class KrylovSpace:
    """The span of R_u = (ν, Σν, …, Σ^(u−1) ν) for the seed ν = cov(X, targets), as u grows.

    Its `basis` is kept Σ-orthonormal, so (7.22) reduces to basis · basis' ν.
    """

    def __init__(self, X: Floats, targets: Floats, left_out: Mask) -> None:
        # Weights of zero leave rows out, so that the folds share one copy of X.
        count = len(X) - np.count_nonzero(left_out)
        self._rows, self._weights = X, (~left_out / np.sqrt(count))[:, None]
        self.mean = self._centre = (~left_out / count) @ X
        kept = targets * self._weights**2
        self._seed = self._next = (kept.T @ X).T - np.outer(self.mean, kept.sum(axis=0))
        if len(X) > 10 * X.shape[1] and X.shape[1] <= 200:
            # Few columns: a small root of Σ stands in for the many rows.
            others = X[left_out]
            squares = (X.T @ X - others.T @ others) / count
            variances, axes = np.linalg.eigh(squares - np.outer(self.mean, self.mean))
            self._rows = (axes * np.sqrt(variances * (variances > NEGLIGIBLE * len(axes)))).T
            self._weights, self._centre = np.ones((len(axes), 1)), np.zeros(len(axes))
        self._negligible = _EXHAUSTED * (np.linalg.norm(self._scores(self._seed)) + _EXHAUSTED)
        self.basis = np.empty((X.shape[1], 0))
        self._images = self.basis

    def grow(self) -> bool:
        """Take in the next power. False once the span has settled, as in (7.23)."""
        block = self._next
        for _ in range(2):
            block = block - self.basis @ (self._images.T @ block)
        scores, singular, rotation = np.linalg.svd(self._scores(block), full_matrices=False)
        new = singular > self._negligible
        self._next = ((self._weights * scores[:, new]).T @ self._rows).T
        self._negligible = _EXHAUSTED * max(np.sum(self._next**2), 1.0) ** 0.5
        self.basis = np.hstack([self.basis, block @ (rotation[new].T / singular[new])])
        self._images = np.hstack([self._images, self._next])
        return bool(new.any())

    @property
    def loadings(self) -> Floats:
        """The covariances of the basis's scores with the targets."""
        return self.basis.T @ self._seed

    def _scores(self, block: Floats) -> Floats:
        """Columns whose inner products are those of `block` under Σ."""
        return self._weights * (self._rows @ block - self._centre @ block)


def seed_targets(response: Response, seed: str, n_slices: int) -> Floats:
    """Uncorrelated, standardised columns whose covariances with X form the seed matrix."""
    if seed == "covariance":
        if response.unordered and response.values.max() > 1:
            raise ValueError("seed='covariance' needs a numeric y: pass response='numeric'.")
        return standardise_response(response.values)[0][:, None]
    slices = equal_slices(response, min(n_slices, max(len(response.values) // 4, 2)))
    shares = np.bincount(slices) / len(slices)
    _check_slices(len(shares))
    roots = np.sqrt(shares)
    return (null_space(roots[None]) / roots[:, None])[slices]


def _check_slices(count: int) -> None:
    if count > MOST_SLICES:
        raise TooLargeError(
            f"SeededSDR is limited to {MOST_SLICES} slices or classes, not {count}. Merge "
            "classes, or lower n_slices."
        )


def held_out_gains(X: Floats, targets: Floats, held_out: list[Mask]) -> Iterator[Floats]:
    """For u = 1, 2, …, the matrix G for which a'Ga is the cross-validated R² of `targets` @ a.

    For large n it is SIR's matrix. With many columns it is the only fair ranking, because every
    combination of the targets is then fitted almost exactly in the sample.
    """
    folds = [(KrylovSpace(X, targets, out), out) for out in held_out]
    growing = True
    while growing:
        gains, growing = targets.T @ targets, False
        for space, out in folds:
            growing |= space.grow()
            slopes = space.basis @ space.loadings
            errors = targets[out] - (X[out] @ slopes - space.mean @ slopes)
            gains -= errors.T @ errors
        yield gains / len(X)


def choose_powers(gains_by_power: Iterator[Floats]) -> tuple[int, Floats]:
    """The best u, and its gains. The search ends after two powers that bring nothing."""
    most = -np.inf
    for powers, gains in enumerate(islice(gains_by_power, MOST_POWERS), start=1):
        explained = np.linalg.eigvalsh(gains)[::-1].cumsum().max()
        if explained > most + _WORTHWHILE:
            best, most = (powers, gains), explained
        elif powers >= best[0] + 2:
            break
    return best


class SeededSDR(WhitenedReducer):
    """Seeded dimension reduction: powers of Σ in place of its inverse, so p may far exceed n.

    With few powers it keeps to the directions in which the standardised columns vary most, and
    fails if y depends on others; with many it becomes `SIR` or `OLS`. Like them it is blind to a
    symmetric link. No p × p matrix is formed when the columns are many. Σ is the correlation
    matrix, so a repeated column counts twice.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction that the data determine. "auto" chooses by the BIC.
    seed : {"slices", "covariance"}, default="slices"
        The seed matrix ν: the slices' means of X, or cov(X, y), which gives partial least squares.
    n_powers : int or "auto", default="auto"
        The u of (7.23). "auto" takes the best, up to 30, in a five-fold cross-validation.
    n_slices : int, default=5
        Slices of a numeric response, formed as in R's dr. Classes are slices as they are.
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        As in `SVMIR`.
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    eigenvalues_ : ndarray of shape (p,)
        The directions' cross-validated R², or 0 where that is negative. For large n they
        approach the eigenvalues of `SIR` or `OLS`.
    n_powers_ : int

    References
    ----------
    Cook, R. D., Li, B. and Chiaromonte, F. (2007). Dimension reduction in regression without
    matrix inversion. Biometrika 94, 569–584.

    Examples
    --------
    >>> import numpy as np
    >>> random = np.random.default_rng(0)
    >>> factor = random.normal(size=200)
    >>> X = np.outer(factor, random.normal(size=2000)) + 3 * random.normal(size=(200, 2000))
    >>> model = SeededSDR(n_components=1).fit(X[:100], np.exp(factor[:100]))
    >>> bool(abs(np.corrcoef(model.transform(X[100:])[:, 0], factor[100:])[0, 1]) > 0.98)
    True
    """

    _rules: ClassVar = {"seed": one_of("slices", "covariance"), "n_powers": whole() | AUTO}

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        seed: str = "slices",
        n_powers: int | str = "auto",
        n_slices: int = 5,
        response: str = "auto",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.seed = seed
        self.n_powers = n_powers
        self.n_slices = n_slices
        self.response = response
        self.wild_cells = wild_cells

    def _check_classes(self, response: Response, count: int) -> None:
        if self.seed == "slices":
            _check_slices(count)

    def _whiten(self, sample: Sample) -> Whitening:
        X = sample.X
        columns = fit_standardiser(X)
        diagonal = diags_array(columns.weights)
        return _ColumnScaling(columns.mean, columns.scale, X - columns.mean, diagonal, "diagonal")

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        response = sample.response
        X, targets = whitening.scores, seed_targets(response, self.seed, self.n_slices)
        gains_by_power = held_out_gains(X, targets, held_out_rows(whitening, response, _FOLDS))
        if self.n_powers == "auto":
            powers, gains = choose_powers(gains_by_power)
        else:
            powers = int(self.n_powers)
            *_, gains = islice(gains_by_power, powers)
        space, taken = KrylovSpace(X, targets, np.zeros(len(X), dtype=bool)), 0
        while taken < powers and space.grow():
            taken += 1
        if not np.linalg.norm(space.loadings) > NEGLIGIBLE:
            return Spectrum(np.zeros(1), space.basis[:, :0], "the seed matrix is zero")
        reached = outer_product_spectrum(space.loadings).vectors
        explained, rotation = np.linalg.eigh(reached.T @ gains @ reached)
        uncorrelated = np.linalg.qr(space.loadings @ reached @ rotation[:, ::-1]).Q
        return Spectrum(
            explained[::-1].clip(0),
            space.basis @ uncorrelated,
            f"the seed matrix has rank {reached.shape[1]}",
            {"n_powers_": taken},
        )

    def _choose_dimension(self, whitening: Whitening, sample: Sample, spectrum: Spectrum) -> int:
        return bic_dimension(spectrum.eigenvalues, sample.size)
