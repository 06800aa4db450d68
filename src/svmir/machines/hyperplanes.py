"""The hyperplanes of a list of comparisons, and the principal directions of their normals."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from svmir.core.spectrum import Spectrum, outer_product_spectrum
from svmir.machines.comparisons import Comparison, labels_and_costs
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.parallel import map_in_threads
from svmir.solver.hinge import solve_hinge, solve_quantile
from svmir.solver.losses import SMOOTH_LOSSES
from svmir.solver.newton import solve_smooth
from svmir.solver.rows import Rows

LOSSES = ("hinge", *SMOOTH_LOSSES, "quantile")
# Short problems on the same rows go to the solver together, about this many rows in all.
_BATCH_ROWS = 10_000
# Only its side of a hyperplane matters for a response so far out, whose loss would swamp the gap.
_FARTHEST_TARGET = 1e6


@dataclass(frozen=True)
class Machines:
    """Hyperplanes in Z: a row (normal, intercept) of `planes` for each of `pairs`.

    Under the quantile loss they fit `targets`, which is (y − origin) / unit.
    """

    planes: Floats
    pairs: list[Comparison]
    scheme: str
    slices: Indices
    targets: Floats | None = None
    origin: float = 0.0
    unit: float = 1.0


def fit_hyperplanes(
    Z: Floats | Rows,
    slices: Indices,
    pairs: list[Comparison],
    C: float,
    n_jobs: int | None = None,
    loss: str = "hinge",
    weights: Floats | None = None,
) -> Floats:
    """A row (normal, intercept) for each comparison. A vanished normal is exactly zero."""
    n_slices, every = int(slices.max()) + 1, Z if isinstance(Z, Rows) else Rows(Z)

    def fit(batch: list[Comparison]) -> Floats:
        rows = batch[0].rows(slices, n_slices)
        counts = None if weights is None else weights[rows]
        labels, costs = labels_and_costs(slices[rows], batch, counts)
        if loss == "hinge":
            return solve_hinge(Rows(every.base[rows], every.matrix), labels, C * costs)
        return solve_smooth(every.mapped(every.base[rows]), labels, C * costs, SMOOTH_LOSSES[loss])

    return _in_batches(fit, pairs, _batch_size(pairs, len(slices), n_slices), n_jobs)


def hinge_losses(
    Z: Rows, slices: Indices, pairs: list[Comparison], planes: Floats, weights: Floats | None
) -> Iterator[tuple[Floats, Floats, Floats, Floats]]:
    """For each plane: its rows' labels and costs, and their losses with no normal and with it."""
    n_slices = int(slices.max()) + 1
    size = _batch_size(pairs, len(slices), n_slices)
    for start in range(0, len(pairs), size):
        batch, thetas = pairs[start : start + size], planes[start : start + size]
        rows = batch[0].rows(slices, n_slices)
        counts = None if weights is None else weights[rows]
        labels, costs = labels_and_costs(slices[rows], batch, counts)
        # With no normal, the best intercept sides with the costlier group.
        sides = np.sign((np.vecdot(costs, labels) / costs.sum(axis=1)).round(9))
        margins = labels * Rows(Z.base[rows], Z.matrix).fitted(thetas.T).T
        flat = 1 - sides[:, None] * labels
        yield from zip(labels, costs, flat, np.maximum(1 - margins, 0), strict=True)


def fit_quantiles(
    Z: Rows,
    targets: Floats,
    pairs: list[Comparison],
    C: float,
    n_jobs: int | None = None,
    weights: Floats | None = None,
) -> Floats:
    """A row (slopes, intercept) for each level: principal quantile regression."""

    def fit(batch: list[Comparison]) -> Floats:
        levels = np.array([pair.share for pair in batch])
        return solve_quantile(Z, targets, levels, C if weights is None else C * weights)

    return _in_batches(fit, pairs, _BATCH_ROWS // len(targets), n_jobs)


def quantile_targets(y: Floats, weights: Floats | None) -> tuple[Floats, float, float]:
    """y less its median, over its median distance from it, with those two: C then has no units."""

    def median(values: Floats, counts: Floats | None) -> float:
        # The mean of the lower and the upper median does not depend on the sign of y.
        both = [
            np.quantile(s * values, 0.5, weights=counts, method="inverted_cdf") for s in (1, -1)
        ]
        return float(both[0] / 2 - both[1] / 2)

    centre = median(y, weights)
    off = y != centre
    spread = median(np.abs(y[off] - centre), None if weights is None else weights[off])
    return np.clip((y - centre) / spread, -_FARTHEST_TARGET, _FARTHEST_TARGET), centre, spread


def svmir_spectrum(normals: Floats, remedy: str = "") -> Spectrum:
    """The eigenvectors of the sum of the normals' outer products, step 3 of section 9.2."""
    vanished = len(normals) - np.count_nonzero(normals.any(axis=1))
    limit = f"each hyperplane gives at most one direction, and there are {len(normals)}"
    if vanished:
        limit = (
            f"the normals of {vanished} of the {len(normals)} hyperplanes vanished, as they do "
            "when the two sides differ too little in their means"
        )
    return outer_product_spectrum(normals, limit + remedy)


def _batch_size(pairs: list[Comparison], n: int, n_slices: int) -> int:
    same_rows = len(pairs[0].negative) + len(pairs[0].positive) == n_slices
    return max(_BATCH_ROWS // n, 1) if same_rows else 1


def _in_batches(
    fit: Callable[[list[Comparison]], Floats],
    pairs: list[Comparison],
    size: int,
    n_jobs: int | None,
) -> Floats:
    size = max(size, 1)
    batches = [pairs[start : start + size] for start in range(0, len(pairs), size)]
    return np.concatenate(map_in_threads(fit, batches, n_jobs))
