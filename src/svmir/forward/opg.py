"""The outer product of gradients, the simpler companion of MAVE."""

from svmir.core.spectrum import Spectrum
from svmir.forward.iterations import outer_product_of_gradients
from svmir.forward.reducer import LocalLinearReducer
from svmir.forward.regression import Regression


class OPG(LocalLinearReducer):
    """The outer product of gradients: the principal directions of local-linear slopes.

    Gradients in all p predictors are refitted in windows over the current directions, until those
    settle. It is a little less accurate than `MAVE`, but ranks all p directions. Like `MAVE` it
    misses a direction that acts on the variance of y alone, and outliers turn it.

    Parameters
    ----------
    n_components : int, "auto" or None, default="auto"
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        Both as in `MAVE`, whose size limits and `cv_errors_` it shares too.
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

    References
    ----------
    Xia, Y., Tong, H., Li, W. K. and Zhu, L.-X. (2002). An adaptive estimation of dimension
    reduction space. JRSS B 64, 363–410.

    Examples
    --------
    >>> import numpy as np
    >>> from svmir import subspace_distance
    >>> X = np.random.default_rng(0).normal(size=(300, 5))
    >>> model = OPG().fit(X, np.sin(X[:, 0]) + X[:, 1] ** 2)
    >>> model.n_components_, subspace_distance(model.components_, np.eye(5)[:2]) < 0.1
    (2, True)
    """

    def _directions(self, sample: Regression, d: int) -> Spectrum:
        return outer_product_of_gradients(sample, d)
