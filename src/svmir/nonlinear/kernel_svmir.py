"""Nonlinear support vector machine inverse regression, section 9.4."""

from typing import Any, ClassVar

from svmir.core.directions import Directions
from svmir.core.parameters import NONE, POSITIVE
from svmir.machines.svmir import SVMIR
from svmir.nonlinear.kernel_features import KernelReducer
from svmir.numeric.arrays import Floats


class KernelSVMIR(KernelReducer):
    """SVMIR in a reproducing kernel Hilbert space: nonlinear functions of X that carry y.

    Each comparison of slices minimises var ψ(X) plus the hinge loss (9.25), over ψ in the span
    of the leading kernel principal components. That is `SVMIR` on those components. It finds
    radii, products and other symmetric links. A predictor is determined only up to a monotone
    transformation, and the method fails when many irrelevant columns swamp the distances.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every predictor that the data determine, at most one a hyperplane. "auto"
        chooses by `criterion`.
    kernel : str, default="gaussian"
    bandwidth : float or None, default=None
        Both as in `KernelPCA`, for the standardised columns if `standardize`.
    n_basis : int or None, default=None
        Kernel components to work in. None chooses among the first n / 3, up to 200, by
        Mallows's Cp. Those whose eigenvalues are not clearly positive are left
        out. n × n_basis is limited to 50 million.
    rank : int, "auto" or None, default="auto"
        Rows on which to approximate the kernel, in time linear in n. None is exact. "auto" is
        exact up to 2,000 rows, and past them takes 600 rows, or twice `n_basis` if that is more.
    standardize : bool, default=True
        Scale the columns to variance 1, so that their units do not matter.
    C : float or None, default=None
        The cost, as in `SVMIR`. None is 1 / 2n, which is C = 1 in (9.26). In so rich a space a
        high cost lets the pairs of slices that are hardest to separate dominate the ranking;
        at the default, one versus another is close to `KernelSIR`.
    n_slices, scheme, response, n_jobs, class_weight, loss
        As in `SVMIR`.
    criterion : {"bic", "ladle"}, default="bic"
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    eigenvalues_ : ndarray of shape (n_basis_,)
        Descending.
    bandwidth_ : float or None
        As fitted; `transform` keeps it.
    n_basis_, n_anchors_ : int
        The components used, and the training rows in which the predictors are expanded.
    scheme_, comparisons_, vanished_
        As in `SVMIR`.

    References
    ----------
    Li, B., Artemiou, A. and Li, L. (2011). Principal support vector machines for linear and
    nonlinear sufficient dimension reduction. Annals of Statistics 39, 3182–3210.

    Examples
    --------
    >>> import numpy as np
    >>> from scipy.stats import spearmanr
    >>> X, new = np.random.default_rng(0).normal(size=(2, 300, 3))
    >>> model = KernelSVMIR(n_components=1).fit(X, np.hypot(X[:, 0], X[:, 1]))
    >>> bool(spearmanr(model.transform(new), np.hypot(new[:, 0], new[:, 1])).statistic > 0.9)
    True
    """

    _rules: ClassVar = {**SVMIR._rules, "C": POSITIVE | NONE}

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        kernel: str = "gaussian",
        bandwidth: float | None = None,
        n_basis: int | None = None,
        rank: int | str | None = "auto",
        standardize: bool = True,
        n_slices: int = 5,
        C: float | None = None,
        scheme: str = "auto",
        response: str = "auto",
        criterion: str = "bic",
        n_jobs: int | None = None,
        class_weight: str | None = "auto",
        loss: str = "hinge",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.kernel = kernel
        self.bandwidth = bandwidth
        self.n_basis = n_basis
        self.rank = rank
        self.standardize = standardize
        self.n_slices = n_slices
        self.C = C
        self.scheme = scheme
        self.response = response
        self.criterion = criterion
        self.n_jobs = n_jobs
        self.class_weight = class_weight
        self.loss = loss
        self.wild_cells = wild_cells

    def _linear_method(self) -> SVMIR:
        return SVMIR(
            self.n_components,
            n_slices=self.n_slices,
            C=1 / (2 * self.n_rows_) if self.C is None else self.C,
            scheme=self.scheme,
            covariance="classical",
            response=self.response,
            criterion=self.criterion,
            n_jobs=self.n_jobs,
            class_weight=self.class_weight,
            loss=self.loss,
        )

    def _keep(self, feature_map: Any, found: Directions, weights: Floats) -> None:
        super()._keep(feature_map, found, weights)
        self.scheme_, self.comparisons_ = found.fitted["scheme_"], found.fitted["comparisons_"]
        self.vanished_ = found.fitted["vanished_"]
