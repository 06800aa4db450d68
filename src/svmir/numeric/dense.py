"""Compiled linear algebra for matrices so small that a LAPACK call costs more than the work."""

import numpy as np

from svmir.numeric.arrays import Floats
from svmir.numeric.jit import compiled


@compiled
def cholesky(matrix: Floats, floor: float) -> int:
    """Overwrite the lower triangle with its Cholesky factor, the diagonal with its reciprocal.

    A pivot below `floor` times its original entry is lost to rounding; its variable is then held
    at zero by `cholesky_solve`. Returns the number of such pivots.
    """
    lost = 0
    for j in range(len(matrix)):
        pivot = matrix[j, j]
        for k in range(j):
            pivot -= matrix[j, k] * matrix[j, k]
        if pivot > floor * matrix[j, j]:
            reciprocal = 1.0 / np.sqrt(pivot)
        else:
            reciprocal = 0.0
            lost += 1
        matrix[j, j] = reciprocal
        # Four rows share each pass over row j. Past the end, the last row is done over again.
        last = len(matrix) - 1
        for i in range(j + 1, last + 1, 4):
            i0, i1 = np.uint64(i), np.uint64(min(i + 1, last))
            i2, i3 = np.uint64(min(i + 2, last)), np.uint64(min(i + 3, last))
            e0, e1, e2, e3 = matrix[i0, j], matrix[i1, j], matrix[i2, j], matrix[i3, j]
            for k in range(j):
                shared = matrix[j, k]
                e0, e1 = e0 - matrix[i0, k] * shared, e1 - matrix[i1, k] * shared
                e2, e3 = e2 - matrix[i2, k] * shared, e3 - matrix[i3, k] * shared
            matrix[i0, j], matrix[i1, j] = e0 * reciprocal, e1 * reciprocal
            matrix[i2, j], matrix[i3, j] = e2 * reciprocal, e3 * reciprocal
    return lost


@compiled
def cholesky_solve(factor: Floats, vector: Floats) -> None:
    """Overwrite `vector` with the solution of the system that `cholesky` factorised."""
    size = len(vector)
    for i in range(size):
        entry = vector[i]
        for k in range(i):
            entry -= factor[i, k] * vector[k]
        vector[i] = entry * factor[i, i]
    for i in range(size - 1, -1, -1):
        entry = vector[i] * factor[i, i]
        vector[i] = entry
        for k in range(i):
            vector[k] -= factor[i, k] * entry


@compiled
def weighted_gram(rows: Floats, weights: Floats, out: Floats) -> None:
    """Write the lower triangle of rows · diag(weights) · rows' to `out`.

    Three rows meet three at a time, so that nine sums stay in registers. Entries next to the
    diagonal in the upper triangle are overwritten too.
    """
    last = len(rows) - 1
    for a0 in range(0, last + 1, 3):
        a1, a2 = min(a0 + 1, last), min(a0 + 2, last)
        for b0 in range(0, a0 + 1, 3):
            b1, b2 = min(b0 + 1, last), min(b0 + 2, last)
            u0, u1, u2 = np.uint64(a0), np.uint64(a1), np.uint64(a2)
            v0, v1, v2 = np.uint64(b0), np.uint64(b1), np.uint64(b2)
            s00 = s01 = s02 = s10 = s11 = s12 = s20 = s21 = s22 = 0.0
            for i in range(len(weights)):
                x0, x1, x2 = rows[u0, i], rows[u1, i], rows[u2, i]
                weight = weights[i]
                y0, y1, y2 = rows[v0, i] * weight, rows[v1, i] * weight, rows[v2, i] * weight
                s00, s01, s02 = s00 + x0 * y0, s01 + x0 * y1, s02 + x0 * y2
                s10, s11, s12 = s10 + x1 * y0, s11 + x1 * y1, s12 + x1 * y2
                s20, s21, s22 = s20 + x2 * y0, s21 + x2 * y1, s22 + x2 * y2
            out[u0, v0], out[u0, v1], out[u0, v2] = s00, s01, s02
            out[u1, v0], out[u1, v1], out[u1, v2] = s10, s11, s12
            out[u2, v0], out[u2, v1], out[u2, v2] = s20, s21, s22


@compiled
def row_products(rows: Floats, vector: Floats, out: Floats) -> None:
    """out = rows @ vector, four rows to a pass over `vector`."""
    last = len(rows) - 1
    for j in range(0, last + 1, 4):
        j0, j1 = np.uint64(j), np.uint64(min(j + 1, last))
        j2, j3 = np.uint64(min(j + 2, last)), np.uint64(min(j + 3, last))
        s0 = s1 = s2 = s3 = 0.0
        for i in range(len(vector)):
            value = vector[i]
            s0, s1 = s0 + rows[j0, i] * value, s1 + rows[j1, i] * value
            s2, s3 = s2 + rows[j2, i] * value, s3 + rows[j3, i] * value
        out[j0], out[j1], out[j2], out[j3] = s0, s1, s2, s3


@compiled
def combine_rows(coefficients: Floats, rows: Floats, out: Floats) -> None:
    """out = coefficients @ rows, four rows to a pass over `out`."""
    for i in range(len(out)):
        out[i] = 0.0
    whole = len(rows) // 4
    for block in range(whole):
        j = 4 * block
        c0, c1 = coefficients[j], coefficients[j + 1]
        c2, c3 = coefficients[j + 2], coefficients[j + 3]
        for i in range(len(out)):
            out[i] += (
                c0 * rows[j, i] + c1 * rows[j + 1, i] + c2 * rows[j + 2, i] + c3 * rows[j + 3, i]
            )
    for j in range(4 * whole, len(rows)):
        c0 = coefficients[j]
        for i in range(len(out)):
            out[i] += c0 * rows[j, i]
