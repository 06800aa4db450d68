"""The methods compared, each made from a number of components."""

from collections.abc import Callable
from functools import partial

from svmir.core.base import Reducer
from svmir.inverse.dr import DR
from svmir.inverse.sir import SIR
from svmir.machines.svmir import SVMIR
from svmir.nonlinear.kernel_sir import KernelSIR
from svmir.nonlinear.kernel_svmir import KernelSVMIR
from svmir.nonlinear.polynomial import PolynomialSDR

METHODS: dict[str, Callable[[int], Reducer]] = {
    "SIR": SIR,
    "DR": DR,
    "SVMIR": SVMIR,
    "Polynomial SIR": PolynomialSDR,
    "Kernel SIR": KernelSIR,
    "Kernel SVMIR, LVR": partial(KernelSVMIR, scheme="lvr"),
    "Kernel SVMIR, OVA": partial(KernelSVMIR, scheme="ova"),
    "Kernel SVMIR, OVA, C = 1": partial(KernelSVMIR, scheme="ova", C=1.0),
}
