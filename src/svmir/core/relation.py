"""Whether y depends on X at all, by permutation: the first question of n_components="auto"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from svmir.core.ordering import evenly_spaced
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats, Indices

# The share of samples with no relation in which "auto" finds one, over all the tests that it makes.
LEVEL = 0.04
_DRAWS = 199
# A statistic this many standard deviations above so many permutations needs no more of them.
_PLAIN, _FIRST_DRAWS = 10.0, 20
# Second moments are tested on products of few columns, or else on pairs of rows.
_FEW_COLUMNS, _MOST_PRODUCTS, _MOST_PAIRED_ROWS = 24, 5_000_000, 2000
# Past this many rows, a test for further directions permutes only about `_PERMUTED_ROWS`.
_LONG, _PERMUTED_ROWS = 50_000, 20_000

# Of the rows from which to take the responses.
Statistic = Callable[[Indices], float]
# Of Z, the targets, a canonical order, the rows' groups and the level.
Test = Callable[[Whitening, Floats, Indices, Indices, float], bool]


def permutations(order: Indices, groups: Indices) -> Iterator[Indices]:
    """Shuffles within the groups. They follow a canonical `order`, and so not the rows' own."""
    rng, grouped = np.random.default_rng(0), bool(groups.any())
    order = order[groups[order].argsort(kind="stable")]
    while True:
        shuffled, rows = rng.permutation(order), np.empty_like(order)
        rows[order] = shuffled[groups[shuffled].argsort(kind="stable")] if grouped else shuffled
        yield rows


def beats_permutations(
    statistic: Statistic,
    order: Indices,
    groups: Indices,
    level: float,
    observed: float | None = None,
) -> bool:
    """A permutation test within groups, which stops once its outcome is plain."""
    observed = statistic(np.arange(len(order))) if observed is None else observed
    drawn, higher = [], 0
    draws = max(_DRAWS, round(1 / level) - 1)
    for rows in islice(permutations(order, groups), draws):
        drawn.append(statistic(rows))
        higher += drawn[-1] >= observed - 1e-9 * abs(observed)
        if higher + 1 > level * (draws + 1):
            return False
        if len(drawn) == _FIRST_DRAWS and observed > np.mean(drawn) + _PLAIN * np.std(drawn):
            break
    return True


def means_differ(
    whitening: Whitening,
    targets: Floats,
    order: Indices,
    groups: Indices,
    level: float,
    known: int = 0,
) -> bool:
    """Whether the targets correlate with Z, already made uncorrelated with the first `known`."""
    statistic = _of_means(whitening, targets, groups, known)
    # The test for any relation at all stays exact, since its level is a promise.
    if not known or len(order) <= _LONG:
        return beats_permutations(statistic, order, groups, level)
    # Under no relation the statistic's law depends on the rows' second moments, hardly on their
    # number. So all rows give its value, and a sample with the same moments gives its law.
    observed = statistic(np.arange(len(order)))
    rows, factors = _like_rows(order, whitening.weigh(whitening.scores.T).T, targets[:, known:])
    few = replace(whitening.take(rows), centred=whitening.centred[rows] * factors)
    statistic = _of_means(few, targets[rows] * factors, groups[rows], known)
    return beats_permutations(statistic, np.arange(len(rows)), groups[rows], level, observed)


def _of_means(whitening: Whitening, targets: Floats, groups: Indices, known: int) -> Statistic:
    Z = whitening.scores
    lengths = np.einsum("ij,ij->i", Z, Z)
    spent = np.linalg.qr(whitening.weigh(targets[:, :known].T).T).Q if known else None
    return _studentised(
        lambda F: np.sum((F.T @ Z) ** 2), lengths, targets[:, known:], whitening, groups, spent
    )


def _like_rows(order: Indices, *tables: Floats) -> tuple[Indices, Floats]:
    """Rows spread along `order`, and the factors that give them each table's second moments.

    The larger a row's entries, the likelier it is taken, so a rare class or dummy stays whole.
    """
    sizes = [np.ones(len(order)), *(np.einsum("ij,ij->i", each, each)[order] for each in tables)]
    shares = np.mean([each / (each.sum() or 1.0) for each in sizes], axis=0)
    chances = np.minimum(_PERMUTED_ROWS * shares, 1.0)
    taken = np.diff(np.floor(chances.cumsum() + 0.5), prepend=0) > 0
    return order[taken], chances[taken, None] ** -0.5


def spreads_differ(
    whitening: Whitening, targets: Floats, order: Indices, groups: Indices, level: float
) -> bool:
    """Whether the targets correlate with ZZ'."""
    p = whitening.rank
    most = _MOST_PRODUCTS // p**2 if p <= _FEW_COLUMNS else _MOST_PAIRED_ROWS
    rows = order[evenly_spaced(len(order), most)]
    Z = whitening.scores_of(rows)
    # A few remote rows would otherwise decide the test by themselves.
    lengths = np.einsum("ij,ij->i", Z, Z)
    bound = 2 * np.average(lengths) + 4
    Z *= np.sqrt(bound / np.maximum(lengths, bound))[:, None]
    if p <= _FEW_COLUMNS:
        products = (Z[:, :, None] * Z[:, None, :]).reshape(len(Z), -1)
        products -= products.mean(axis=0)
        lengths = np.einsum("ij,ij->i", products, products)

        def square(F: Floats) -> float:
            return float(np.sum((F.T @ products) ** 2))
    else:
        pairs = np.square(Z @ Z.T)
        means = pairs.mean(axis=0)
        lengths = pairs.diagonal() - 2 * means + means.mean()

        def square(F: Floats) -> float:
            return float(np.vdot(F, pairs @ F))

    statistic = _studentised(square, lengths, targets[rows], whitening.take(rows), groups[rows])
    return beats_permutations(statistic, np.arange(len(rows)), groups[rows], level)


def _studentised(
    square: Callable[[Floats], float],
    lengths: Floats,
    targets: Floats,
    whitening: Whitening,
    groups: Indices,
    spent: Floats | None = None,
) -> Statistic:
    """‖Σ wᵢ tᵢ φᵢ'‖² over Σ wᵢ²‖tᵢ‖²‖φᵢ‖², its mean under no relation, whatever the weights.

    The part of the targets along `spent`, with which φ cannot correlate, is not counted.
    """
    weights = np.ones(len(targets)) if whitening.weights is None else whitening.weights
    totals = np.maximum(np.bincount(groups, weights), np.finfo(float).tiny)

    def centred(columns: Floats) -> Floats:
        means = np.array([np.bincount(groups, weights * each) / totals for each in columns.T])
        return (columns - means.T[groups]) * weights[:, None]

    # Without weights, a permutation within groups leaves the targets centred.
    once = centred(targets) if whitening.weights is None else None

    def statistic(rows: Indices) -> float:
        F = centred(targets[rows]) if once is None else once.take(rows, axis=0)
        if spent is not None:
            F -= spent @ (spent.T @ F)
        return square(F) / (np.sum(lengths @ (F * F)) or 1.0)

    return statistic
