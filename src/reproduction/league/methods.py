"""The linear estimators, each with its default settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from svmir.core.errors import UndeterminedDirectionError
from svmir.methods.dr import DR
from svmir.methods.gcr import GCR
from svmir.methods.iht import IHT
from svmir.methods.kdr import KDR
from svmir.methods.mave import MAVE
from svmir.methods.ols import OLS
from svmir.methods.opg import OPG
from svmir.methods.phd import PHD
from svmir.methods.refined_svmir import RefinedSVMIR
from svmir.methods.sae import SAE
from svmir.methods.save import SAVE
from svmir.methods.scr import SCR
from svmir.methods.seeded import SeededSDR
from svmir.methods.sir import SIR
from svmir.methods.svmir import SVMIR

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
