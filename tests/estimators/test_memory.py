"""Methods that are linear in n hold little more than X."""

import tracemalloc

import numpy as np
import pytest

from svmir import (
    DR,
    IHT,
    OLS,
    PHD,
    SAVE,
    SCR,
    SIR,
    SVMIR,
    KernelSVMIR,
    RefinedSVMIR,
    SeededSDR,
    TooLargeError,
)

METHODS = (SVMIR, SIR, SAVE, DR, OLS, PHD, IHT, SCR, SeededSDR, RefinedSVMIR)


@pytest.mark.parametrize(
    "model", [*(method(1) for method in METHODS), SVMIR(1, covariance="robust")], ids=repr
)
def test_the_peak_is_under_four_times_x_with_x_counted(model):
    X = np.random.default_rng(0).normal(size=(600_000, 20))
    y = X[:, 0] + X[:, 1] ** 2 + X[:, 2]
    model.fit(X[:3000], y[:3000])  # so that compiling is not counted
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert X.nbytes + peak < 4 * X.nbytes


@pytest.mark.parametrize("model", [SAVE(1), DR(1), SAVE(1, as_in_dr=True)], ids=repr)
@pytest.mark.parametrize(("weights", "most"), [(None, 4), (np.linspace(1, 2, 4000), 6)])
def test_many_classes_need_no_matrix_each(model, weights, most):
    X, y = np.random.default_rng(0).normal(size=(4000, 100)), np.arange(4000) % 400
    tracemalloc.start()
    model.set_params(response="classes").fit(X, y, weights)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < most * X.nbytes


@pytest.mark.parametrize("method", [SVMIR, SeededSDR, KernelSVMIR])
def test_too_many_classes_are_refused_before_x_is_looked_at(method):
    # Any work on this X would end in another error.
    with pytest.raises(TooLargeError, match="Merge classes"):
        method(1, response="classes").fit(np.ones((2000, 3)), np.arange(2000) % 400)
