"""Support vector machine inverse regression, sections 8.8 and 9.2."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from svmir.core.base import check_choice, check_count, check_positive
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.slicing import quantile_slices
from svmir.core.spectrum import Spectrum, outer_product_spectrum
from svmir.core.whitened import WhitenedReducer
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.errors import TooLargeError
from svmir.numeric.parallel import map_in_threads
from svmir.solver.hinge import solve_hinge

MOST_HYPERPLANES = 50_000


@dataclass(frozen=True)
class Comparison:
    """The two groups of slices that one hyperplane separates; `positive` gets the label +1."""

    negative: range
    positive: range

    def select(self, slices: Indices) -> tuple[Indices | slice, Floats]:
        """The rows compared, and their labels (9.1)."""
        rows: Indices | slice = slice(None)
        if len(self.negative) + len(self.positive) <= slices.max():
            rows = np.flatnonzero((slices == self.negative[0]) | (slices == self.positive[0]))
        return rows, np.where(slices[rows] >= self.positive[0], 1.0, -1.0)


def comparisons(n_slices: int, scheme: str) -> list[Comparison]:
    """Left versus right ("lvr") at each dividing point, or one versus another ("ova")."""
    count = n_slices - 1 if scheme == "lvr" else n_slices * (n_slices - 1) // 2
    if count > MOST_HYPERPLANES:
        raise TooLargeError(
            f"{n_slices} slices or classes need {count} hyperplanes, past the limit of "
            f"{MOST_HYPERPLANES}. Merge classes, or lower n_slices."
        )
    if scheme == "lvr":
        return [Comparison(range(cut), range(cut, n_slices)) for cut in range(1, n_slices)]
    pairs = combinations(range(n_slices), 2)
    return [Comparison(range(low, low + 1), range(high, high + 1)) for low, high in pairs]


def fit_hyperplanes(
    Z: Floats, slices: Indices, pairs: list[Comparison], C: float, n_jobs: int | None = None
) -> Floats:
    """A row (normal, intercept) for each comparison. A vanished normal is exactly zero."""

    def fit_one(pair: Comparison) -> Floats:
        rows, labels = pair.select(slices)
        return solve_hinge(Z[rows], labels, C)

    return np.array(map_in_threads(fit_one, pairs, n_jobs))


def svmir_spectrum(normals: Floats) -> Spectrum:
    """The eigenvectors of the sum of the normals' outer products, step 3 of section 9.2."""
    vanished = len(normals) - np.count_nonzero(normals.any(axis=1))
    limit = f"each hyperplane gives at most one direction, and there are {len(normals)}"
    if vanished:
        limit = (
            f"the normals of {vanished} of the {len(normals)} hyperplanes vanished, as they do "
            "when slices of unequal size differ too little in their means (a symmetric link "
            "needs DR, MAVE or KernelSVMIR)"
        )
    return outer_product_spectrum(normals, limit)


def plan_comparisons(
    response: Response, n_slices: int, scheme: str
) -> tuple[Indices, str, list[Comparison]]:
    """Each row's slice, the scheme that "auto" stands for, and its comparisons."""
    check_count(n_slices, "n_slices", least=2)
    check_choice(scheme, "scheme", ("auto", "lvr", "ova"))
    if scheme == "auto":
        scheme = "lvr" if response.classes is None else "ova"
    slices = quantile_slices(response, n_slices)
    return slices, scheme, comparisons(int(slices.max()) + 1, scheme)


class SVMIR(WhitenedReducer):
    """Support vector machine inverse regression.

    Separates slices of the response by hyperplanes in the whitened predictors Z, each minimising
    ½‖φ‖² + C Σ max(0, 1 − label (φ'z + b)), and takes the principal directions of their normals.
    The hinge bounds each row's pull, so it stands up to outliers better than `SIR`. Like `SIR`
    it is blind to a symmetric link: the normals then vanish, and `fit` says so.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction that the data determine, at most one a hyperplane. "auto"
        chooses by `criterion`.
    n_slices : int, default=5
        Slices of a numeric response, divided at its quantiles. Classes are slices as they are.
    C : float, default=1.0
        The cost, as in libsvm. The C of equation (9.2) is 2n times this.
    scheme : {"auto", "lvr", "ova"}, default="auto"
        Left versus right at each dividing point, or one slice versus another. "auto" is "lvr"
        for numbers and "ova" for classes.
    covariance : {"auto", "classical", "robust", "shrinkage"}, default="auto"
        What whitens X: the sample covariance, the reweighted MCD on 75% of the rows, or Ledoit
        and Wolf's shrinkage of the correlations, which forms no p × p matrix. "auto" is
        classical unless there are about as many columns as rows, or more.
    response : {"auto", "numeric", "classes"}, default="auto"
        "auto" takes floats as numbers; text, booleans and categoricals as classes; and integers
        as classes if they have at most 30 values, with 5 rows or more to a value on average.
    criterion : {"ladle", "bic"}, default="ladle"
    n_jobs : int or None, default=None
        Threads that fit hyperplanes; -1 uses every core.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    eigenvalues_ : ndarray of shape (p,)
        Descending, on the whitened scale.
    normals_ : ndarray of shape (hyperplanes, p)
    intercepts_ : ndarray of shape (hyperplanes,)
        The decision value is ``X @ normal + intercept``, positive for the higher slices.
    vanished_ : ndarray of bool, of shape (hyperplanes,)
        Where the exact normal is zero, and so says nothing of direction.
    comparisons_ : list of Comparison
        The slices on either side of each hyperplane.
    scheme_, covariance_ : str
        What "auto" stood for.

    References
    ----------
    Artemiou, A. (2010). Topics on supervised and unsupervised dimension reduction. PhD
    dissertation, Pennsylvania State University, Chapters 8 and 9.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(500, 3))
    >>> model = SVMIR(n_components=1).fit(X, np.exp(3 * X[:, 0] + 4 * X[:, 1]))
    >>> model.components_[0, :2].round(1), model.normals_.shape
    (array([0.6, 0.8]), (4, 3))
    """

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        n_slices: int = 5,
        C: float = 1.0,
        scheme: str = "auto",
        covariance: str = "auto",
        response: str = "auto",
        criterion: str = "ladle",
        n_jobs: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.n_slices = n_slices
        self.C = C
        self.scheme = scheme
        self.covariance = covariance
        self.response = response
        self.criterion = criterion
        self.n_jobs = n_jobs

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        check_positive(self.C, "C")
        slices, scheme, pairs = plan_comparisons(sample.response, self.n_slices, self.scheme)
        planes = fit_hyperplanes(whitening.scores, slices, pairs, float(self.C), self.n_jobs)
        normals = planes[:, :-1] @ whitening.matrix.T
        fitted = {
            "normals_": normals,
            "intercepts_": planes[:, -1] - normals @ whitening.mean,
            "vanished_": ~planes[:, :-1].any(axis=1),
            "comparisons_": pairs,
            "scheme_": scheme,
            "covariance_": whitening.covariance,
        }
        return replace(svmir_spectrum(planes[:, :-1]), fitted=fitted)
