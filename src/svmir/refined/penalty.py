"""The penalty on a smooth function's bumps that makes the data likeliest."""

import numpy as np
from scipy.linalg.lapack import dstebz, dsytrd

from svmir.numeric.arrays import Floats
from svmir.numeric.jit import compiled

# Candidates, as multiples of the largest eigenvalue of the penalised features' Gram matrix.
_PENALTIES = np.logspace(-11, 2, 53)


def penalty_path(
    gram: Floats, moments: Floats, prior: Floats, least: float
) -> tuple[Floats, Floats, Floats, Floats]:
    """Penalties from `least` up, with the sum of squares explained, log determinant and freedom.

    The first coefficients, the plane's, have the precisions `prior`, and are projected out. What
    is left is made tridiagonal with the moments as its first axis, which serves every penalty.
    """
    bordered, along = _without_plane(gram, moments, prior)
    if len(bordered) == 1:
        return np.array([least]), np.array([along]), np.zeros(1), np.zeros(1)
    _, diagonal, beside, _, _ = dsytrd(bordered.T, lower=True, overwrite_a=True)
    largest, size = diagonal[1], len(diagonal) - 1
    if size > 1:
        largest = dstebz(diagonal[1:], beside[1:], 2, 0, 0, size, size, 0, "E")[1][0]
    penalties = np.maximum(_PENALTIES * largest, least)
    explained, log_determinants, freedoms = _continued_fractions(diagonal[1:], beside, penalties)
    return penalties, along + explained, log_determinants, freedoms


@compiled
def _without_plane(gram: Floats, moments: Floats, prior: Floats) -> tuple[Floats, float]:
    """The bumps' Gram matrix behind a row and a column of moments, and what the plane explains."""
    plane, size = len(prior), len(moments) + 1
    table = np.zeros((size, size))
    for i in range(size - 1):
        row = table[i + (i >= plane)]
        for j in range(plane):
            row[j] = gram[i, j]
        row[plane] = moments[i]
        for j in range(plane, size - 1):
            row[j + 1] = gram[i, j]
        table[plane, i + (i >= plane)] = moments[i]
    for k in range(plane):
        pivot = table[k, k] + prior[k] + 1e-13 * gram[0, 0]
        for i in range(k + 1, size):
            factor = table[k, i] / pivot
            for j in range(np.uint64(i), np.uint64(size)):
                table[i, j] -= factor * table[k, j]
    return table[plane:, plane:].copy(), -table[plane, plane]


@compiled
def _continued_fractions(
    diagonal: Floats, beside: Floats, penalties: Floats
) -> tuple[Floats, Floats, Floats]:
    """For each λ: b'(T + λ)⁻¹b, log det(I + T / λ), and the trace of T(T + λ)⁻¹.

    T has `diagonal` and `beside[1:]`, and b is `beside[0]` times the first axis. The trace comes
    from the pivots' derivatives in λ.
    """
    count = len(penalties)
    taken, growth, logs, freedoms = (
        np.zeros(count),
        np.zeros(count),
        np.zeros(count),
        np.zeros(count),
    )
    products = np.ones(count)
    for i in range(len(diagonal) - 1, -1, -1):
        for k in range(count):
            # T has no negative eigenvalue but by rounding.
            pivot = max(diagonal[i] - taken[k], 0.0) + penalties[k]
            share = (1.0 + growth[k]) / pivot
            taken[k] = beside[i] ** 2 / pivot
            growth[k] = taken[k] * share
            freedoms[k] += 1.0 - penalties[k] * share
            products[k] *= pivot / penalties[k]
        if i % 16 == 0:
            for k in range(count):
                logs[k], products[k] = logs[k] + np.log(products[k]), 1.0
    return taken, logs, freedoms
