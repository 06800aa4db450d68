"""Kernel sliced inverse regression, section 7.3.3."""

from svmir.inverse.sir import SIR
from svmir.nonlinear.kernel_features import KernelReducer


class KernelSIR(KernelReducer):
    """`SIR` on the leading kernel principal components of X.

    It finds nonlinear predictors, up to a monotone transformation. Leaving out the small
    components avoids the singular covariance that the text warns of. It fails when many
    irrelevant columns swamp the distances.

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every predictor that the data determine, at most one fewer than the slices.
        "auto" chooses by `criterion`.
    kernel, bandwidth, n_basis, rank, standardize
        As in `KernelSVMIR`.
    n_slices, response
        As in `SIR`.
    criterion : {"bic", "ladle"}, default="bic"
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    eigenvalues_, bandwidth_, n_basis_, n_anchors_
        As in `KernelSVMIR`.

    References
    ----------
    Wu, H.-M. (2008). Kernel sliced inverse regression with applications to classification.
    Journal of Computational and Graphical Statistics 17, 590–610.

    Examples
    --------
    >>> import numpy as np
    >>> from scipy.stats import spearmanr
    >>> X, new = np.random.default_rng(0).normal(size=(2, 300, 3))
    >>> model = KernelSIR(n_components=1).fit(X, X[:, 0] * X[:, 1])
    >>> bool(spearmanr(model.transform(new), new[:, 0] * new[:, 1]).statistic > 0.9)
    True
    """

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        kernel: str = "gaussian",
        bandwidth: float | None = None,
        n_basis: int | None = None,
        rank: int | str | None = "auto",
        standardize: bool = True,
        n_slices: int = 10,
        response: str = "auto",
        criterion: str = "bic",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.kernel = kernel
        self.bandwidth = bandwidth
        self.n_basis = n_basis
        self.rank = rank
        self.standardize = standardize
        self.n_slices = n_slices
        self.response = response
        self.criterion = criterion
        self.wild_cells = wild_cells

    def _linear_method(self) -> SIR:
        return SIR(
            self.n_components,
            n_slices=self.n_slices,
            covariance="classical",
            response=self.response,
            criterion=self.criterion,
        )
