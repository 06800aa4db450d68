"""Every public estimator is found here, so a new one joins these tests by being exported."""

import numpy as np
import pytest
from sklearn.base import clone

import svmir
from svmir.core.base import Reducer

PUBLIC = [getattr(svmir, name) for name in svmir.__all__ if name[0].isupper()]
DEFAULTS = [each() for each in PUBLIC if issubclass(each, Reducer)]
# Settings that lead through different code.
VARIANTS = [
    svmir.PHD(hessian="response"),
    svmir.SeededSDR(seed="covariance"),
    svmir.KernelSVMIR(scheme="ova", rank=60, n_basis=12),
    svmir.PolynomialSDR(estimation="invariant"),
    svmir.PolynomialSDR(estimation="nonlinear"),
]
SUPERVISED = [each for each in DEFAULTS + VARIANTS if each.__sklearn_tags__().target_tags.required]


def name(estimator):
    return "".join(repr(estimator).split()).removesuffix("()")


@pytest.fixture(params=DEFAULTS, ids=name)
def default(request):
    """Each class, supervised or not, as it comes."""
    return clone(request.param)


@pytest.fixture(params=SUPERVISED, ids=name)
def estimator(request):
    """Each supervised method, asked for one component."""
    return clone(request.param).set_params(n_components=1)


class Problem:
    """One index that moves the mean, the curvature and the spread, so every method can see it."""

    def __init__(self):
        random = np.random.default_rng(0)
        self.X, self.new = random.normal(size=(2, 300, 3))
        self.index, self.new_index = self.X @ [0.6, 0.8, 0.0], self.new @ [0.6, 0.8, 0.0]
        self.y = (self.index + 2) ** 2 + 0.2 * random.normal(size=300)
        self._references = {}

    def reference(self, estimator):
        """The scores of the new rows after a fit to the clean data."""
        if name(estimator) not in self._references:
            fitted = clone(estimator).fit(self.X, self.y)
            self._references[name(estimator)] = fitted.transform(self.new)
        return self._references[name(estimator)]


@pytest.fixture(scope="session")
def problem():
    return Problem()
