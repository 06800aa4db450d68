"""Minimum average variance estimation, section 7.2.8."""

from svmir.core.spectrum import Spectrum
from svmir.forward.iterations import minimum_average_variance
from svmir.forward.reducer import LocalLinearReducer
from svmir.forward.regression import Regression


class MAVE(LocalLinearReducer):
    """Minimum average variance estimation: the directions in which local planes fit y best.

    It minimises Σ_j Σ_i w_ij (y_i − a_j − b_j'B'(z_i − z_j))² over B and the planes, with weights
    that depend on B'z. It asks nothing of the law of X and is very accurate on clean data. It sees
    only the mean of y, so it misses a direction that acts on the variance alone, and least squares
    lets outliers turn it: `RefinedSVMIR` resists them.

    Parameters
    ----------
    n_components : int, "auto" or None, default="auto"
        "auto" and None add directions, up to 10, while the leave-one-out error of local
        planes over them falls, after a charge for the directions' own parameters.
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        As in `SIR`. Classes are fitted through their indicators.
    covariance : {"auto", "classical"}, default="auto"
        As in `SAVE`.
    wild_cells : {"omit", "keep"}, default="omit"
        As in `SIR`.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    eigenvalues_ : ndarray of shape (p,)
        Of the mean outer product of the gradients, with Z white and y of variance 1.
        Those past `n_components_` are zero.
    cv_errors_ : ndarray
        Only when the dimension is chosen: that error with 1, 2, … directions, over var(y).

    Notes
    -----
    Windows are centred at no more than 500 rows, so the time is linear in n. X may have up to 100
    independent columns, and y up to 50 classes.

    References
    ----------
    Xia, Y., Tong, H., Li, W. K. and Zhu, L.-X. (2002). An adaptive estimation of dimension
    reduction space. JRSS B 64, 363–410.

    Examples
    --------
    >>> import numpy as np
    >>> from svmir import subspace_distance
    >>> X = np.random.default_rng(0).normal(size=(300, 5))
    >>> model = MAVE().fit(X, np.sin(X[:, 0]) + X[:, 1] ** 2)
    >>> model.n_components_, subspace_distance(model.components_, np.eye(5)[:2]) < 0.1
    (2, True)
    """

    def _directions(self, sample: Regression, d: int) -> Spectrum:
        return minimum_average_variance(sample, d)
