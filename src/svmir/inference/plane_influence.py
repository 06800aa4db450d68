"""The influence function of each of an SVMIR's hyperplanes, on the whitened scale."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from svmir.core.response import Response
from svmir.inference.derivatives import (
    ON_MARGIN,
    corner_density,
    influence_of,
    loss_curvatures,
    loss_gradients,
    shortfalls,
    times_rows,
)
from svmir.inference.dividing_points import DividingPoint, dividing_terms, estimated_points
from svmir.machines.comparisons import Comparison
from svmir.machines.svmir import SVMIR, Machines
from svmir.numeric.arrays import Floats, Indices


@dataclass(frozen=True)
class PlaneInfluence:
    """`rows` has shape (n, p + 1). Too few rows past the margin leave the intercept loose."""

    rows: Floats
    loose_intercept: bool = False


def plane_influences(
    estimator: SVMIR, found: Machines, Z: Floats, response: Response
) -> Iterator[PlaneInfluence]:
    cost, points = (
        2 * len(Z) * estimator.C,
        estimated_points(response, found.slices, estimator.n_slices),
    )
    for number, (theta, pair) in enumerate(zip(found.planes, found.pairs, strict=True), start=1):
        if not theta[:-1].any():
            yield PlaneInfluence(np.zeros((len(Z), len(theta))))
        elif found.targets is not None and pair.share is not None:
            yield _of_quantile(theta, Z, found.targets, pair.share, cost, number)
        else:
            yield _of_separator(theta, Z, found.slices, pair, cost, estimator.loss, points, number)


def _of_quantile(
    theta: Floats, Z: Floats, targets: Floats, level: float, cost: float, number: int
) -> PlaneInfluence:
    residuals = targets - Z @ theta[:-1] - theta[-1]
    _check_corner(residuals, len(theta), number)
    curvatures = cost * corner_density(residuals, len(theta))
    # A row that the fit passes through would fall on either side, so it gets the typical pull.
    typical = np.sqrt(level * (1 - level))
    pulls = np.where(np.abs(residuals) > ON_MARGIN, level - (residuals < 0), typical)
    return PlaneInfluence(influence_of(times_rows(-cost * pulls, Z), curvatures, theta, Z))


def _of_separator(
    theta: Floats,
    Z: Floats,
    slices: Indices,
    pair: Comparison,
    cost: float,
    loss: str,
    points: list[DividingPoint],
    number: int,
) -> PlaneInfluence:
    slice_labels = np.zeros(slices.max() + 1)
    slice_labels[pair.negative], slice_labels[pair.positive] = -1, 1
    labels = slice_labels[slices]
    gaps = shortfalls(theta, Z, labels)
    if loss == "hinge":
        _check_corner(gaps, len(theta), number)
    if loss != "squared":
        _check_overlap(gaps, len(theta), number)

    # By label 0, 1 and −1. With shares, the objective holds each side's mean loss, and a row moves
    # that mean only by as much as it differs from it.
    factors, shifts = np.array([0.0, 1.0, 1.0]), np.zeros((3, len(theta)))
    if pair.share is not None:
        for label, share in ((1, pair.share), (-1, 1 - pair.share)):
            side = labels == label
            mean = loss_gradients(theta, Z[side], labels[side], cost, loss).mean(axis=0)
            factors[label] = share * np.count_nonzero(labels) / np.count_nonzero(side)
            shifts[1:] += share * mean
            shifts[label] -= factors[label] * mean

    def gradients(rows: Indices | slice, given: Floats) -> Floats:
        sides = given.astype(np.intp)
        return (
            factors[sides, None] * loss_gradients(theta, Z[rows], given, cost, loss) + shifts[sides]
        )

    terms = gradients(slice(None), labels) + dividing_terms(gradients, slices, slice_labels, points)
    curvatures = cost * factors[labels.astype(np.intp)] * loss_curvatures(theta, Z, labels, loss)
    outside = int(np.count_nonzero(np.isfinite(gaps) & (gaps < 0)))
    rows = influence_of(terms, curvatures, theta, Z, leave_out=loss != "hinge")
    return PlaneInfluence(rows, loss == "hinge" and outside < 10 * len(theta))


def _check_corner(gaps: Floats, parameters: int, number: int) -> None:
    inside, on = np.sum(gaps > ON_MARGIN), np.sum(np.abs(gaps) <= ON_MARGIN)
    # With a density, no more rows than parameters lie exactly at the corner.
    if on > parameters + max(parameters, np.sqrt(inside)):
        raise ValueError(
            f"{on} rows lie exactly at the corner of hyperplane {number}'s loss, as happens with "
            "discrete predictors or repeated rows. Section 9.3 needs a density there: choose "
            "loss='logistic'."
        )


def _check_overlap(gaps: Floats, parameters: int, number: int) -> None:
    if (inside := np.count_nonzero(gaps > ON_MARGIN)) < parameters:
        raise ValueError(
            f"Hyperplane {number} separates its slices almost perfectly, with {inside} row(s) "
            "inside its margin, too few for a Hessian. Lower C, or use bootstrap."
        )
