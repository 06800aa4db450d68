"""The linear estimators, each with its default settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

import svmir
from svmir.catalogue import LINEAR
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import UndeterminedDirectionError

# Each takes the number of directions.
METHODS: dict[str, Callable[[int], Any]] = {name: getattr(svmir, name) for name in LINEAR}
METHODS["SVMIR, robust"] = partial(svmir.SVMIR, covariance="robust")
# These take tens of times as long as the rest, so they play only some of the replicates.
SLOW = ("RefinedSVMIR", "MAVE", "OPG", "SAE", "KDR", "GCR")
SLOW_EVERY = 5


def with_groups(estimator: Any, X: Floats, groups: int) -> Any:
    """The estimator, told that the last column holds groups, if there are any and it can be."""
    if groups and "given" in estimator.get_params():
        estimator.set_params(given=[X.shape[1] - 1])
    return estimator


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
