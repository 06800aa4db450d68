"""From the best fit with k − 1 directions to the best with k, by a contest among starts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import call

import numpy as np
from scipy.special import chdtri

from svmir.core.response import Response
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.parallel import blas_threads, map_in_threads
from svmir.refined.descent import STEPS, descend, settled
from svmir.refined.fit import Fit, Loadings, Problem, best_of, linked
from svmir.refined.selection import size_charge
from svmir.refined.starts import Starts, further_directions, leftovers, telling_columns
from svmir.refined.waves import convincing_wave

Try = Callable[[], Fit | None]

_SCREENED = 12
# With fewer, most of a step is spent in Python, which one thread runs at a time.
_FEWEST_THREADED_ROWS = 1500
# Past this many directions, only the kernel regression's are worth a fresh start.
_MOST_FROM_MOMENTS = 3
_MOST_NEIGHBOURS = 40
# Odds of 20 to 1, since the wider set had three priors to choose from.
_NEIGHBOURS_MARGIN = 6.0


def grow_dense(last: Fit, starts: Starts, thorough: bool) -> Fit | None:
    """One direction more, on all the columns of `last.problem`."""
    problem, k = last.problem, last.loadings.d + 1
    rankings = starts.rankings if k <= _MOST_FROM_MOMENTS else starts.rankings[:1]
    bases = [np.hstack([each, starts.rankings[0]])[:, :k] for each in rankings]
    # A first direction needs no more of the response than that a constant leaves.
    tries = [
        partial(begin, problem, basis, last if k == 1 else None)
        for basis in bases
        if basis.shape[1] == k
    ]
    if k > 1:
        furthers = further_directions(problem.X, last.own_indices, leftovers(last))
        wider = [np.hstack([last.loadings.basis, each]) for each in furthers]
        tries += [partial(begin, problem, basis, last) for basis in wider]
    return _winner(tries, 1 + thorough, len(problem.X))


def grow_sparse(
    last: Fit, dense: Fit | None, factors: Floats, responses: Sequence[Response], signals: Floats
) -> Fit | None:
    """One direction more, on selected columns. `dense`, if given, is thinned for one more start."""
    problem, k = last.problem, last.loadings.d + 1
    X, left = problem.X, leftovers(last)
    known = np.hstack([last.own_indices, factors, problem.given])
    telling = telling_columns(X, known, last.own_indices, left, _SCREENED)
    columns = np.union1d(telling, last.loadings.columns)
    furthers = [(columns == telling[0]).astype(float)[:, None]]
    if X.shape[1] > _SCREENED or not dense:
        furthers += further_directions(X[:, columns], last.own_indices, left)
    basis = last.loadings.padded(X.shape[1])[columns]
    tries: list[Try] = [
        partial(begin, problem, np.hstack([basis, each]), last, columns) for each in furthers
    ]
    if dense:
        tries.append(partial(descend, dense, STEPS, thin=True))
    elif 1 < k <= _MOST_FROM_MOMENTS:
        rankings = Starts(X[:, columns], responses, signals).rankings[:2]
        bases = [each[:, :k] for each in rankings if each.shape[1] >= k]
        tries += [partial(begin, problem, basis, None, columns) for basis in bases]
    return _winner(tries, 1 if dense else 2, len(X))


def grow_within(last: Fit) -> Fit | None:
    """One direction more among the columns already selected, for when the data ask for none."""
    loadings, X = last.loadings, last.problem.X[:, last.loadings.columns]
    if not 0 < loadings.d < X.shape[1]:
        return None
    furthers = further_directions(X, last.own_indices, leftovers(last))
    basis = np.hstack([loadings.basis, *furthers[:1]])
    fit = begin(last.problem, basis, last, loadings.columns, steps=0) if furthers else None
    return fit and replace(fit, loadings=replace(fit.loadings, charge=loadings.charge))


def grow_wave(last: Fit) -> Fit | None:
    """One direction more, in which the residuals oscillate, if there is one."""
    X = last.problem.X
    if (wave := convincing_wave(X, last.smooths[0].residuals)) is None:
        return None
    basis = np.column_stack([last.loadings.padded(X.shape[1]), wave])
    return begin(last.problem, basis, last, np.arange(X.shape[1]), float(np.std(X @ wave)) / 2)


def with_neighbours(fit: Fit, factors: Floats) -> Fit:
    """The fit, or one that shrinks all the columns that clearly correlate with its indices.

    Selection keeps a few of many weak, correlated columns. The rest need no search among all p,
    since X itself points to them, so the wider set is not charged for one.
    """
    X, (n, p), size, best = fit.problem.X, fit.problem.X.shape, len(fit.loadings.columns), fit
    columns = fit.loadings.columns
    for _ in range(2):
        known = np.linalg.qr(np.hstack([factors, best.own_indices]))[0][:, factors.shape[1] :]
        # About two columns of pure noise pass this limit.
        near = np.sum((known.T @ X) ** 2, axis=0) > chdtri(fit.loadings.d, min(2 / p, 0.01))
        before, columns = columns, np.union1d(np.flatnonzero(near), fit.loadings.columns)
        if not len(before) < len(columns) <= min(_MOST_NEIGHBOURS, n / 4):
            break
        variances, axes = np.linalg.eigh(X[:, columns].T @ X[:, columns] / n)
        rivals = []
        # Priors under which correlated columns have loadings that are unrelated, alike or more so.
        for power in (0, 0.5, 1):
            spread = np.zeros((p, len(columns)))
            spread[columns] = axes * variances.clip(0) ** power
            problem = fit.problem.along(spread)
            rivals.append(begin(problem, np.linalg.pinv(problem.X, 1e-6) @ best.own_indices, best))
        if not any(rivals):
            break
        wider = settled(best_of(*rivals))
        charge = wider.loadings.charge + size_charge(size, p) - size_charge(size, len(columns))
        wider = replace(wider, loadings=replace(wider.loadings, charge=charge))
        if wider.score > fit.score - _NEIGHBOURS_MARGIN:
            break
        best = wider
    return best


def begin(
    problem: Problem,
    basis: Floats,
    last: Fit | None,
    columns: Indices | None = None,
    rate: float = 0.6,
    steps: int = STEPS,
) -> Fit | None:
    """Descend from `basis`: on all columns, or selecting from `columns`. None if it is degenerate.

    The link begins as that of `last`. A direction that `last` lacks has length scale 1 / `rate`.
    """
    selects, d = columns is not None, basis.shape[1]
    columns = np.arange(len(basis)) if columns is None else columns
    used = basis.any(axis=1) | (not selects)
    if (loadings := _loadings(problem, basis[used], columns[used], selects)) is None:
        return None
    size = d + problem.given.shape[1]
    metric = last.design.space.metric if last else np.eye(size) / np.sqrt(size)
    if len(metric) < size:
        metric = np.insert(np.pad(metric, [(0, 0), (0, 1)]), d - 1, np.eye(size)[-1] * rate, axis=0)
    fit = linked(problem, loadings, metric, last.outcomes if last else ())
    return descend(fit, steps, thin=selects) if steps else fit


def _loadings(problem: Problem, basis: Floats, columns: Indices, selects: bool) -> Loadings | None:
    indices = problem.X[:, columns] @ basis * np.sqrt(problem.shares)[:, None]
    # The triangular root leaves the earlier indices as they were.
    root = np.asarray(np.linalg.qr(indices, mode="r"))
    if min(len(basis), len(root)) < basis.shape[1]:
        return None
    if (np.abs(root.diagonal()) <= 1e-6 * np.linalg.norm(basis, axis=0)).any():
        return None
    basis = basis @ np.linalg.inv(root * np.sign(root.diagonal())[:, None])
    return Loadings(columns, basis, np.linalg.qr(basis, mode="r") / np.sqrt(len(columns)), selects)


def _winner(tries: Sequence[Try], finalists: int, rows: int) -> Fit | None:
    """Make each try, and spend one more round on the best few that differ."""
    threads = blas_threads() if rows >= _FEWEST_THREADED_ROWS else None
    kept: list[Fit] = []
    fits = map_in_threads(call, tries, threads)
    for fit in sorted(filter(None, fits), key=lambda each: each.score):
        if len(kept) < finalists and all(fit.differs_from(other) for other in kept):
            kept.append(fit)
    finished = map_in_threads(lambda fit: descend(fit.tuned(1), STEPS), kept, threads)
    return best_of(*finished) if kept else None
