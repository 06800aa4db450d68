"""The linear estimators, each with its default settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from svmir.forward.kdr import KDR
from svmir.forward.mave import MAVE
from svmir.forward.opg import OPG
from svmir.forward.sae import SAE
from svmir.inverse.dr import DR
from svmir.inverse.gcr import GCR
from svmir.inverse.iht import IHT
from svmir.inverse.ols import OLS
from svmir.inverse.phd import PHD
from svmir.inverse.save import SAVE
from svmir.inverse.scr import SCR
from svmir.inverse.seeded import SeededSDR
from svmir.inverse.sir import SIR
from svmir.machines.svmir import SVMIR
from svmir.numeric.errors import UndeterminedDirectionError
from svmir.refined.estimator import RefinedSVMIR

# Each takes the number of directions.
METHODS: dict[str, Callable[[int], Any]] = {
    "RefinedSVMIR": RefinedSVMIR,
    "SVMIR": SVMIR,
    "SVMIR, robust": partial(SVMIR, covariance="robust"),
    "SIR": SIR,
    "SAVE": SAVE,
    "DR": DR,
    "OLS": OLS,
    "PHD": PHD,
    "IHT": IHT,
    "SCR": SCR,
    "GCR": GCR,
    "SeededSDR": SeededSDR,
    "SAE": SAE,
    "OPG": OPG,
    "MAVE": MAVE,
    "KDR": KDR,
}


def outcome_of_fit(estimator: Any, X: Any, y: Any) -> str:
    """Fit, and say how it went: "fitted", "undetermined" or "refused"."""
    try:
        estimator.fit(X, y)
    except UndeterminedDirectionError:
        return "undetermined"
    except ValueError as error:
        # LinAlgError and its like are ValueErrors too, but they are faults and not refusals.
        if type(error).__module__.startswith(("numpy", "scipy")):
            raise
        return "refused"
    return "fitted"
