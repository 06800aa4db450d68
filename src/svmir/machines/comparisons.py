"""Which rows each hyperplane separates, and what an error on each of them costs."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.errors import TooLargeError

MOST_HYPERPLANES = 50_000


@dataclass(frozen=True)
class Comparison:
    """The two groups of slices that one hyperplane separates; `positive` gets the label +1.

    `share` is the part of the total cost that the positive side carries. With None, every row
    costs the same, so each side's part is in proportion to its rows.
    """

    negative: range
    positive: range
    share: float | None = None

    def rows(self, slices: Indices, n_slices: int) -> Indices | slice:
        if len(self.negative) + len(self.positive) == n_slices:
            return slice(None)
        return np.flatnonzero((slices == self.negative[0]) | (slices == self.positive[0]))


def comparisons(n_slices: int, scheme: str, share: float | None = None) -> list[Comparison]:
    """Left versus right ("lvr") at each dividing point, or one versus another ("ova")."""
    check_comparisons(n_slices, scheme)
    if scheme == "lvr":
        return [Comparison(range(cut), range(cut, n_slices), share) for cut in range(1, n_slices)]
    pairs = combinations(range(n_slices), 2)
    return [Comparison(range(a, a + 1), range(b, b + 1), share) for a, b in pairs]


def tilted_comparisons(n_slices: int) -> list[Comparison]:
    """Two classes under a range of costs, ½ among them (Shin, Wu, Zhang and Liu 2017).

    Each follows another contour of the classes' odds, as a cut follows a contour of y.
    """
    steps = 2 * n_slices
    _check_size(n_slices, steps - 1)
    return [Comparison(range(1), range(1, 2), step / steps) for step in range(1, steps)]


def quantile_comparisons(n_slices: int) -> list[Comparison]:
    """The quantile at level τ: a unit of error above the hyperplane costs τ, and below it 1 − τ."""
    cuts = comparisons(n_slices, "lvr")
    return [replace(cut, share=len(cut.negative) / n_slices) for cut in cuts]


def labels_and_costs(
    slices: Indices, pairs: list[Comparison], weights: Floats | None
) -> tuple[Floats, Floats]:
    """For comparisons of the same rows: the labels (9.1), and costs that sum as the weights do."""
    positive = slices >= np.array([[pair.positive[0]] for pair in pairs])
    labels = np.where(positive, 1.0, -1.0)
    if pairs[0].share is None:
        return labels, np.full(labels.shape, 1.0 if weights is None else weights)
    costs = np.ones(len(slices)) if weights is None else weights
    shares, total = np.array([pair.share for pair in pairs]), costs.sum()
    upper, lower = shares / (positive @ costs), (1 - shares) / (~positive @ costs)
    return labels, np.where(positive, upper[:, None], lower[:, None]) * (total * costs)


def check_comparisons(n_slices: int, scheme: str) -> None:
    _check_size(n_slices, n_slices - 1 if scheme == "lvr" else n_slices * (n_slices - 1) // 2)


def _check_size(n_slices: int, count: int) -> None:
    if count > MOST_HYPERPLANES:
        raise TooLargeError(
            f"{n_slices} slices or classes need {count} hyperplanes, past the limit of "
            f"{MOST_HYPERPLANES}. Merge classes, or lower n_slices."
        )
