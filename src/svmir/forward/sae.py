"""Structure-adaptive estimation, section 7.2.7."""

from svmir.core.spectrum import Spectrum
from svmir.forward.iterations import structure_adaptive
from svmir.forward.reducer import LocalLinearReducer
from svmir.forward.regression import Regression


class SAE(LocalLinearReducer):
    """Structure-adaptive estimation: local gradients in windows that adapt to the structure found.

    It takes the principal directions of M = mean ∇f ∇f', as section 7.2.7 does. The windows start
    round, and at each step stretch along the directions in which M is small, holding the same
    number of rows. (Hristache et al. first average the gradients against test functions.) Windows
    keep some width in every direction, so it is less accurate than `OPG`; and accuracy falls
    quickly past three directions. It sees only the mean of y, and outliers turn it.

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
    Hristache, M., Juditsky, A., Polzehl, J. and Spokoiny, V. (2001). Structure adaptive approach
    for dimension reduction. Annals of Statistics 29, 1537–1566.

    Examples
    --------
    >>> import numpy as np
    >>> from svmir import subspace_distance
    >>> X = np.random.default_rng(0).normal(size=(300, 5))
    >>> model = SAE().fit(X, np.sin(X[:, 0]) + X[:, 1] ** 2)
    >>> model.n_components_, subspace_distance(model.components_, np.eye(5)[:2]) < 0.1
    (2, True)
    """

    def _directions(self, sample: Regression, d: int) -> Spectrum:
        return structure_adaptive(sample, d)
