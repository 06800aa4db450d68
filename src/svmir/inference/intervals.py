"""What `standard_errors` and `bootstrap` return, and when an interval can be given.

An interval is the estimate plus or minus a multiple of its error. That holds while the estimate
responds linearly to the data over the range of that error, which the limits below see to.
"""

import warnings
from collections.abc import Sequence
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
    ) -> Intervals:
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


@dataclass(frozen=True)
class DirectionError:
    """The standard errors of a unit direction's `entries`, and two covariances of its error.

    `whitened` is on the scale of Z, and `unscaled` on that of X before the length is reset to 1.
    """

    entries: Floats
    whitened: Floats
    unscaled: Floats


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


def direction_intervals(
    fit: LinearReducer,
    errors: Sequence[DirectionError],
    steady: Mask,
    level: float,
    reason: str | None = None,
) -> Intervals:
    """Intervals for the entries of `components_`, infinite where a direction is not steady."""
    reason = reason or "it is too weak, or its eigenvalue cannot be told from a neighbour's"
    _warn(~steady, "direction", reason)
    entries = np.where(steady[:, None], [error.entries for error in errors], np.inf)
    found = Intervals.around(fit.components_, entries, level, names_of(fit))
    for j, error in enumerate(errors):
        if steady[j] and _largest(error.unscaled) > MOST_STRETCH:
            variances = error.unscaled.diagonal()
            found.lower[j], found.upper[j] = _ratio_limits(fit.components_[j], variances, level)
    return found


def _ratio_limits(unit: Floats, variances: Floats, level: float) -> tuple[Floats, Floats]:
    """Limits for b / √(b² + R²), from limits for each entry b and for the length R of the others.

    They hold however uncertain the vector's length is, as it is when a column with a small spread
    has a poorly known loading. Each pair of limits spends half of the error rate. Those of R rest
    on the bound of Székely and Bakirov (2003), which needs a multiple of at least 1.25.
    """
    multiple = max(NormalDist().inv_cdf((3 + level) / 4), 1.25)
    others = np.sqrt(np.maximum(1 - unit**2, 0))
    reach = multiple * np.sqrt(np.maximum(variances.sum() - variances, 0))
    signs = np.array([[-1.0], [1.0]])
    entries, lengths = unit + signs * multiple * np.sqrt(variances), others + signs * reach
    corners = np.sin(np.arctan2(entries[:, None], np.maximum(lengths, 0))).reshape(4, -1)
    return corners.min(axis=0), corners.max(axis=0)


def withhold_normals(errors: Floats, firm: Mask) -> Floats:
    """`errors`, made infinite with a warning for each hyperplane that is not firm."""
    _warn(~firm, "hyperplane", "its normal is too weak, or vanished")
    return np.where(firm[:, None], errors, np.inf)


def _warn(where: Mask, noun: str, reason: str) -> None:
    if where.any():
        numbers = listed((np.flatnonzero(where) + 1).tolist())
        warnings.warn(f"No intervals are given for {noun} {numbers}: {reason}.", stacklevel=4)


def _largest(covariance: Floats) -> float:
    return float(np.sqrt(max(np.linalg.eigvalsh(covariance)[-1], 0.0)))
