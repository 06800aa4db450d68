"""The methods compared, each made from a number of components."""

from collections.abc import Callable
from functools import partial
from typing import Any

from svmir.core.base import Reducer
from svmir.inverse.dr import DR
from svmir.inverse.sir import SIR
from svmir.machines.svmir import SVMIR
from svmir.nonlinear.kernel_sir import KernelSIR
from svmir.nonlinear.kernel_svmir import KernelSVMIR
from svmir.nonlinear.polynomial import PolynomialSDR

# The methods as the dissertation has them, whatever the library's defaults.
_PLAIN: dict[str, Any] = {"covariance": "classical", "wild_cells": "keep"}
_KERNEL = partial(KernelSVMIR, class_weight=None, wild_cells="keep")
METHODS: dict[str, Callable[[int], Reducer]] = {
    "SIR": partial(SIR, **_PLAIN),
    "DR": partial(DR, **_PLAIN),
    "SVMIR": partial(SVMIR, class_weight=None, **_PLAIN),
    "Polynomial SIR": PolynomialSDR,
    "Kernel SIR": KernelSIR,
    "Kernel SVMIR, LVR": partial(_KERNEL, scheme="lvr"),
    "Kernel SVMIR, OVA": partial(_KERNEL, scheme="ova"),
    "Kernel SVMIR, OVA, C = 1": partial(_KERNEL, scheme="ova", C=1.0),
}
