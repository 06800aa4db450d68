"""What `standard_errors` and `bootstrap` return."""

from dataclasses import dataclass
from numbers import Real

from svmir.numeric.arrays import Floats


@dataclass(frozen=True)
class Intervals:
    """Estimates with their standard errors and pointwise limits, all of one shape."""

    estimate: Floats
    standard_error: Floats
    lower: Floats
    upper: Floats


def check_level(level: float) -> None:
    if not isinstance(level, Real) or not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}.")
