"""Smooth losses of the margin m = label (w'z + b), each with what Newton's method needs of it."""

from typing import Protocol

import numpy as np
from scipy.special import entr, expit

from svmir.numeric.arrays import Floats


class SmoothLoss(Protocol):
    def value(self, margins: Floats) -> Floats: ...

    def derivatives(self, margins: Floats) -> tuple[Floats, Floats]:
        """The pull, which is minus the slope, and the curvature."""
        ...

    def dual(self, pulls: Floats) -> Floats:
        """The least value of loss(m) + pull · m."""
        ...

    def intercept(self, positive: Floats, negative: Floats) -> Floats:
        """The best b at w = 0, given each side's total cost."""
        ...


class Squared:
    """(1 − m)²."""

    def value(self, margins: Floats) -> Floats:
        return (1 - margins) ** 2

    def derivatives(self, margins: Floats) -> tuple[Floats, Floats]:
        return 2 * (1 - margins), np.full_like(margins, 2.0)

    def dual(self, pulls: Floats) -> Floats:
        return pulls * (1 - pulls / 4)

    def intercept(self, positive: Floats, negative: Floats) -> Floats:
        return (positive - negative) / (positive + negative)


class SquaredHinge(Squared):
    """max(0, 1 − m)²."""

    def value(self, margins: Floats) -> Floats:
        return np.maximum(1 - margins, 0) ** 2

    def derivatives(self, margins: Floats) -> tuple[Floats, Floats]:
        return 2 * np.maximum(1 - margins, 0), np.where(margins < 1, 2.0, 0.0)


class Logistic:
    """log(1 + exp(−m))."""

    def value(self, margins: Floats) -> Floats:
        return np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)

    def derivatives(self, margins: Floats) -> tuple[Floats, Floats]:
        pulls = expit(-margins)
        return pulls, pulls * (1 - pulls)

    def dual(self, pulls: Floats) -> Floats:
        return entr(pulls) - (1 - pulls) * np.log1p(-np.minimum(pulls, 1 - 1e-16))

    def intercept(self, positive: Floats, negative: Floats) -> Floats:
        return np.log(positive / negative)


SMOOTH_LOSSES: dict[str, SmoothLoss] = {
    "squared_hinge": SquaredHinge(),
    "logistic": Logistic(),
    "squared": Squared(),
}
