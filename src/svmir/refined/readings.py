"""Which laws may describe a response. The search begins with the first."""

from dataclasses import replace

import numpy as np

from svmir.core.response import Response
from svmir.numeric.arrays import Floats, Indices, Mask
from svmir.refined.laws import Counts, Law, Modes, Numbers, Splits
from svmir.refined.noise import ANY_TAILS, NORMAL_TAILS

_LEAST_VARIANCE = 1e-6
# A row whose spread seems nil must not outweigh all others in a fit of the mean.
_LEAST_MEAN_VARIANCE = 0.02
_FEWEST_ROWS_TO_SLICE = 100


def laws_for(response: Response, counts: Floats) -> list[Law]:
    y = response.values
    values, places = np.unique(y, return_inverse=True)
    if len(values) == 2 or response.unordered:
        return [class_law(places, len(values))]
    sizes = np.bincount(places, counts)
    widths = np.gradient(values)
    # A value that rows share stands for the interval around it. A lone one is taken as exact.
    blur = np.where(sizes > 1, np.minimum(widths, np.median(widths)), 0.0)[places]
    # A t law would close in on a value that many rows share, and call all others outliers.
    tied = bool(sizes.max() > sizes.sum() / 4)
    laws: list[Law] = [_numbers(y, blur, slice(None), tied)]
    if values[0] == 0 and (values == values.round()).all():
        laws.insert(0 if tied else 1, Counts(y))
    if not tied and (heights := _above_a_floor(y)) is not None:
        logarithm = _numbers(np.log(heights), blur / heights, slice(None))
        laws.append(replace(logarithm, offsets=logarithm.offsets + 2 * np.log(heights)))
    if sizes.sum() >= _FEWEST_ROWS_TO_SLICE:
        laws.append(_quartiles(values, places, sizes.astype(float)))
        if not tied and (upper := _upper_heap(y)) is not None:
            heaps = [_numbers(y, blur, side) for side in (~upper, upper)]
            laws.append(Modes(class_law(upper.astype(np.intp), 2), heaps))
    return laws


def decorrelated(responses: list[Response], X: Floats, rows: Indices) -> list[Response]:
    """Responses mixed so that their noise is uncorrelated, and no evidence is counted twice.

    Any mixing keeps the subspace. Only numbers with few ties are mixed, and as little as will do.
    """
    graded = [
        k
        for k, each in enumerate(responses)
        if each.classes is None and len(np.unique(each.values[rows])) > len(rows) / 4
    ]
    if len(graded) < 2:
        return responses
    Y = np.column_stack([responses[k].values for k in graded])
    low, high = np.quantile(Y[rows], [0.02, 0.98], axis=0)
    noise = (Y[rows].clip(low, high) - low) / (high - low)
    known = np.column_stack([np.ones(len(X)), X] if len(X) > 3 * X.shape[1] else [np.ones(len(X))])
    noise -= known @ np.linalg.lstsq(known, noise)[0]
    sizes = noise.std(axis=0) + 1e-6
    values, axes = np.linalg.eigh((noise / sizes).T @ (noise / sizes) / len(noise))
    mixed = (Y - low) / (high - low) / sizes @ (axes / np.sqrt(values.clip(1e-4))) @ axes.T
    columns = dict(zip(graded, mixed.T, strict=True))
    return [Response(columns[k]) if k in columns else each for k, each in enumerate(responses)]


def class_law(codes: Indices, count: int) -> Splits:
    """Each class against the rest. The K questions hold K − 1 answers, and are weighted so."""
    answers = (np.arange(count == 2, count)[:, None] == codes).astype(np.float64)
    return Splits(answers, np.full(answers.shape, (count - 1) / len(answers)), np.zeros(len(codes)))


def mean_law(y: Floats) -> Numbers:
    """Least squares for a standardised y, whose centre is then the mean whatever the noise."""
    return Numbers(y, NORMAL_TAILS, np.full(len(y), _LEAST_MEAN_VARIANCE), np.zeros(len(y)), True)


def _above_a_floor(y: Floats) -> Floats | None:
    """If y is skewed to the right, its height above the floor of a lognormal law like it.

    The floor is estimated, and not taken as zero, so that the origin of y's scale does not matter.
    """
    low, middle, high = np.quantile(y, [0.1, 0.5, 0.9])
    below, above = middle - low, high - middle
    if not above > 1.5 * below > 0:
        return None
    depth, lowest = above * below / (above - below), middle - y.min()
    # A y with a long tail on the other side too has no floor.
    return y - middle + max(depth, 1.01 * lowest) if lowest < 2 * depth else None


def _upper_heap(y: Floats) -> Mask | None:
    """The rows above the best division of y in two, if that leaves much less spread in each."""
    ordered = np.sort(y.clip(*np.quantile(y, [0.05, 0.95])))
    ordered = (ordered - ordered[0]) / (ordered[-1] - ordered[0])
    ordered -= ordered.mean()
    n, below = len(y), np.arange(1, len(y))
    between = ordered.cumsum()[:-1] ** 2 * n / (below * (n - below)) / (ordered @ ordered)
    cut = int(between.argmax())
    # Dividing explains three quarters of the variance of a flat y, and less of a peaked one.
    if between[cut] < 0.8 or not n / 5 < cut < n * 4 / 5:
        return None
    return y > np.partition(y, cut)[cut]


def _numbers(y: Floats, blur: Floats, typical: Mask | slice, tied: bool = False) -> Numbers:
    low, middle, high = np.quantile(y[typical], [0.16, 0.5, 0.84])
    scale = np.abs(y - middle).mean() if tied or low == high else (high - low) / 2
    # The bound keeps squares finite. A row that far out has no weight in any case.
    standardised = ((y - middle) / scale).clip(-1e50, 1e50)
    variances = np.minimum(blur / scale, 1e3) ** 2 / 12 + _LEAST_VARIANCE
    offsets = np.full(len(y), 2 * np.log(scale))
    return Numbers(standardised, NORMAL_TAILS if tied else ANY_TAILS, variances, offsets, not tied)


def _quartiles(values: Floats, places: Indices, sizes: Floats) -> Splits:
    """Above the median? Then, above the nearer quartile? It assumes no shape for the noise."""
    n = sizes.sum()
    ranks = (sizes.cumsum() - sizes / 2) / n
    quarters = (4 * ranks).astype(int)
    answers = np.array([[0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 0, 1]], float)
    asked = np.array([[1, 1, 1, 1], [1, 1, 0, 0], [0, 0, 1, 1]], float)
    in_quarter = np.bincount(quarters, sizes, 4)
    open_question = ((asked * answers) @ in_quarter > 0) & (
        (asked * (1 - answers)) @ in_quarter > 0
    )
    # Within a quarter, y's density is that of a histogram with about ten rows to a bar.
    bars = (4 * max(int(min(n, 1000) / 40), 1) * ranks).astype(int)
    widths = np.bincount(bars, np.gradient(values))[bars]
    shares = np.bincount(bars, sizes)[bars] / in_quarter[quarters]
    offsets = -2 * np.log(shares / widths) + 2 * np.count_nonzero(np.bincount(bars)) / n
    rows = quarters[places]
    return Splits(
        answers[open_question].take(rows, axis=1),
        asked[open_question].take(rows, axis=1),
        offsets[places],
    )
