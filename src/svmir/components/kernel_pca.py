"""Kernel principal components: Section 5.2 of Artemiou (2010)."""

from typing import Any, ClassVar, Self

from numpy.typing import ArrayLike
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from svmir.components.kernel_basis import (
    basis_in_any_order,
    too_few_components,
)
from svmir.components.kernels import KERNELS
from svmir.core.base import Reducer
from svmir.core.parameters import NONE, POSITIVE, one_of, whole
from svmir.numeric.arrays import Floats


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
        Approximate the kernel on this many rows, at most 6,000 (Nyström's method), in time linear
        in n. σ is then estimated too. Eigenvalues come out low, most of all for the exponential
        and Laplace kernels, so raise it until they settle. By default the answer is exact, in time
        quadratic in n, for at most 50,000 rows (cubic, and 6,000, for over 100 components).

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
        basis = basis_in_any_order(rows, self.n_components, self.kernel, self.bandwidth, self.rank)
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
