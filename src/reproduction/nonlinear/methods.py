"""The methods compared, each made from a number of components."""

from collections.abc import Callable
from functools import partial

from svmir.core.base import Reducer
from svmir.methods.dr import DR
from svmir.methods.kernel_sir import KernelSIR
from svmir.methods.kernel_svmir import KernelSVMIR
from svmir.methods.polynomial import PolynomialSDR
from svmir.methods.sir import SIR
from svmir.methods.svmir import SVMIR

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
