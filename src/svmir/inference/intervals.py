"""What `standard_errors` and `bootstrap` return, and when an interval can be given.

An interval is the estimate plus or minus a multiple of its error. That holds while the estimate
responds linearly to the data over the range of that error, which the limits below see to.
"""

import warnings
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from svmir.core.base import LinearReducer
from svmir.core.summary import predictor_names
from svmir.numeric.arrays import Floats, Mask
from svmir.wording import listed

# The most that a standard error may be, relative to the vector's length: in any one direction, and
# over all. Between two tied eigenvalues, the first is met by chance in exp(−8) of samples.
MOST_TURN, MOST_WANDER = 1 / 8, 1 / 2
# A ratio is close to normal once its denominator is four standard errors from zero.
MOST_STRETCH = 1 / 4


@dataclass(frozen=True, repr=False)
class Intervals:
    """Estimates with their standard errors and pointwise limits, all of one shape.

    Where no valid interval can be given, the error and both limits are infinite. A row is a
    direction or a hyperplane, and `names` are the predictors along it; intercepts have none.
    """

    estimate: Floats
    standard_error: Floats
    lower: Floats
    upper: Floats
    names: tuple[str, ...] = ()

    @classmethod
    def around(
        cls, estimate: Floats, error: Floats, level: float, names: tuple[str, ...] = ()
    ) -> "Intervals":
        reach = NormalDist().inv_cdf((1 + level) / 2) * error
        return cls(estimate.copy(), error, estimate - reach, estimate + reach, names)

    @property
    def given(self) -> Mask:
        """For each direction or hyperplane, whether it has intervals."""
        return np.isfinite(self.standard_error.reshape(len(self.estimate), -1).max(axis=1))

    def to_frame(self) -> pd.DataFrame:
        """A row for each entry, indexed by `number`, from 1, and `predictor`."""
        levels = [range(1, len(self.estimate) + 1), self.names or ["intercept"]]
        parts = ("estimate", "standard_error", "lower", "upper")
        return pd.DataFrame(
            {part: getattr(self, part).ravel() for part in parts},
            pd.MultiIndex.from_product(levels, names=["number", "predictor"]),
        )

    def __repr__(self) -> str:
        return repr(self.to_frame())


def names_of(estimator: LinearReducer) -> tuple[str, ...]:
    return tuple(getattr(estimator, "feature_names_in_", predictor_names(estimator)))


def check_directions(estimator: LinearReducer) -> None:
    if not estimator.n_components_:
        raise ValueError(
            f"{type(estimator).__name__} found no direction, so there are no intervals."
        )


def is_steady(covariance: Floats) -> bool:
    """Whether an error of this covariance, on the whitened scale, is small for a unit vector."""
    return bool(covariance.trace() <= MOST_WANDER**2) and _largest(covariance) <= MOST_TURN


def keeps_length(covariance: Floats) -> bool:
    """Whether a unit vector with such an error, on the scale of X, can be scaled to length 1."""
    return _largest(covariance) <= MOST_STRETCH


def withhold_directions(errors: Floats, steady: Mask, scalable: Mask) -> Floats:
    """`errors`, made infinite with a warning wherever a direction's intervals would not cover."""
    _warn(
        ~steady,
        "direction",
        "it is too weak, or its eigenvalue cannot be told from a neighbour's, so it could turn far",
    )
    _warn(
        steady & ~scalable,
        "direction",
        "its length rests on a poorly known loading of a column with a small spread. Standardise "
        "the columns of X",
    )
    return np.where((steady & scalable)[:, None], errors, np.inf)


def withhold_normals(errors: Floats, firm: Mask) -> Floats:
    """Likewise for hyperplanes. The hinge's normal is far from linear in a weak signal."""
    _warn(~firm, "hyperplane", "its normal is too weak, or vanished")
    return np.where(firm[:, None], errors, np.inf)


def _warn(where: Mask, noun: str, reason: str) -> None:
    if where.any():
        numbers = listed((np.flatnonzero(where) + 1).tolist())
        warnings.warn(f"No intervals are given for {noun} {numbers}: {reason}.", stacklevel=4)


def _largest(covariance: Floats) -> float:
    return float(np.sqrt(max(np.linalg.eigvalsh(covariance)[-1], 0.0)))
