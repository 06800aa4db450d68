"""The four methods for all the responses of one X at once, which takes half the time.

It gives what `METHODS` gives cell by cell. Without ties a slice is a range of ranks, so the slices
of every response stack into one array.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np
from scipy.linalg import eigh

from reproduction.chapter10.grid import Cell
from reproduction.chapter10.methods import Sample
from svmir.core.spectrum import NEGLIGIBLE
from svmir.numeric.arrays import Floats, Indices
from svmir.solver.hinge import solve_hinge

# Past this many columns it pays to find only the leading eigenvectors, a matrix at a time.
_FEW_COLUMNS = 20


def stacked_directions(samples: Mapping[Cell, Sample]) -> dict[Cell, Floats]:
    """The leading directions of Z, for those cells whose slices are ranges of ranks."""
    distinct = {sample: number for number, sample in enumerate(dict.fromkeys(samples.values()))}
    if not distinct:
        return {}
    responses = np.array([sample.response.values for sample in distinct])
    Z, order = next(iter(distinct)).whitening.scores, responses.argsort(axis=1)
    if not np.diff(np.take_along_axis(responses, order, axis=1)).all():
        return {}
    groups: dict[tuple[bool, int], dict[Cell, int]] = defaultdict(dict)
    for cell, sample in samples.items():
        if len(Z) % cell.slices == 0 and len(Z) > 2 * cell.slices:
            groups[cell.method == "SVMIR", cell.slices][cell] = distinct[sample]

    found: dict[Cell, Floats] = {}
    most = min(max(sample.dimension for sample in distinct), Z.shape[1])
    machines = [group for (is_machine, _), group in groups.items() if is_machine]
    for group, normals in zip(machines, _normals(Z, order, machines), strict=True):
        found.update(zip(group, _of_rows(normals), strict=True))
    for (is_machine, n_slices), group in groups.items():
        if not is_machine:
            slices = Z[order].reshape(len(order), n_slices, -1, Z.shape[1])
            by_method = _moment_methods(slices, most)
            found.update({cell: by_method[cell.method][row] for cell, row in group.items()})
    return found


def _normals(Z: Floats, order: Indices, groups: list[dict[Cell, int]]) -> Iterator[Floats]:
    """For each group, the normals by cell and cut. A cut that slicings share is solved once."""
    if groups:
        rows, costs, cuts, places = _problems(len(Z), tuple(tuple(g.items()) for g in groups))
        labels = np.where(order.argsort(axis=1)[rows] > cuts[:, None], 1.0, -1.0)
        normals = solve_hinge(Z, labels, costs[:, None])[:, :-1]
        yield from (normals[place] for place in places)


@lru_cache(maxsize=32)
def _problems(
    n: int, groups: tuple[tuple[tuple[Cell, int], ...], ...]
) -> tuple[Indices, Floats, Indices, list[Indices]]:
    """Each distinct problem's response, cost and cut, and each group's problems by cell and cut."""
    problems: dict[tuple[int, float, int], int] = {}
    places = [
        [
            [
                problems.setdefault((row, cell.C, (n - 1) * k // cell.slices), len(problems))
                for k in range(1, cell.slices)
            ]
            for cell, row in group
        ]
        for group in groups
    ]
    rows, costs, cuts = map(np.array, zip(*problems, strict=True))
    return rows, costs, cuts, [np.array(place) for place in places]


def _moment_methods(slices: Floats, most: int) -> dict[str, list[Floats]]:
    """SIR, SAVE and the expanded DR, from Z by response, slice, row and column."""
    count, n_slices, size, p = slices.shape
    means = slices.mean(axis=2)
    centred = (slices - means[:, :, None]) / np.sqrt(size - 1)
    rows = centred.reshape(count, -1, p)
    # A slice's covariance is S = C'C. Where C has few rows, S² = C'(CC')C is the cheaper way.
    if size < p:
        squares = rows.mT @ (centred @ centred.mT @ centred).reshape(rows.shape) / n_slices
    else:
        covariances = (centred.mT @ centred).reshape(count, -1, p)
        squares = covariances.mT @ covariances / n_slices
    save = squares - rows.mT @ rows * (2 / n_slices) + np.eye(p)
    # With m a slice's mean, DR adds (S + mm')² − S² and two terms in Σmm'. Each ends in m'.
    between = means @ means.mT / n_slices
    lengths = n_slices * np.diagonal(between, axis1=1, axis2=2)
    pulled = (centred.mT @ (centred @ means[..., None]))[..., 0]
    scaled = between @ means + (lengths + lengths.mean(axis=1, keepdims=True))[..., None] * means
    dr = squares + np.hstack([pulled + scaled, means]).mT @ np.hstack([means, pulled]) / n_slices
    return {
        "SIR": _of_rows(means / np.sqrt(n_slices)),
        "SAVE": _of_matrices(save, most),
        "DR": _of_matrices(dr, most),
    }


def _of_rows(stack: Floats) -> list[Floats]:
    _, singular, vectors = np.linalg.svd(stack, full_matrices=False)
    return _determined(singular**2, vectors.mT)


def _of_matrices(stack: Floats, most: int) -> list[Floats]:
    p = stack.shape[1]
    if p <= _FEW_COLUMNS:
        eigenvalues, vectors = np.linalg.eigh(stack)
    else:
        pairs = [
            eigh(each, subset_by_index=(p - most, p - 1), check_finite=False) for each in stack
        ]
        eigenvalues, vectors = map(np.array, zip(*pairs, strict=True))
    return _determined(eigenvalues[:, ::-1], vectors[:, :, ::-1])


def _determined(eigenvalues: Floats, vectors: Floats) -> list[Floats]:
    counts = np.sum(eigenvalues > NEGLIGIBLE * np.maximum(eigenvalues[:, :1], NEGLIGIBLE), axis=1)
    return [each[:, :count] for each, count in zip(vectors, counts.tolist(), strict=True)]
