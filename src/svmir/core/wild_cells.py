"""Cells so far from the rest of their column that they can only be codes or slips: −9999, 1e12."""

import numpy as np

from svmir.numeric.arrays import Floats, Indices

# A wild cell lies this many times the range of the other cells away from their median.
LEAST_GAP = 4.0
# More cells than this share, at one end of a column, are a group of their own and no accident.
MOST_SHARE = 0.05
FEWEST_ROWS = 8
# A code for missing values is one number, which may fill much of a column if it is this far out.
_CODE_SHARE, _CODE_GAP = 0.4, 30.0
# In a Pareto tail, the logarithm of the last step exceeds this many times the tail's index in one
# column of e¹⁰. The margin also pays for estimating the index.
_SURPRISE = 10.0
# Past this ratio no tail is an excuse.
_ABSURD = 100.0
_FEWEST_IN_A_POPULATION = 4
_PROBED_ROWS, _PROBED_PARTS = 2048, 64
# The first look knows the median and the range only roughly, so it asks for a smaller gap.
_SUSPECT_GAP = LEAST_GAP - 0.5


def find_wild_cells(X: Floats, counts: Floats | None = None) -> tuple[Indices, Indices]:
    """The rows and the columns of the wild cells. NaN is passed over.

    A cell is wild if it lies several times the whole range of its column's other cells away from
    them, and the way in which those thin out on that side does not lead one to expect it. So the
    largest values of a skewed column are not wild, nor are the ones of a rare dummy. Each row
    stands for `counts` of them. Units and the order of the rows change nothing.

    Examples
    --------
    >>> X = np.random.default_rng(0).lognormal(sigma=2, size=(200, 3))
    >>> X[7, 1], X[9, 2] = -9999, 1e12
    >>> find_wild_cells(X)
    (array([7, 9]), array([1, 2]))
    """
    rows, columns = [], []
    for j in _suspects(X, counts) if len(X) >= 3 else []:
        column = np.ascontiguousarray(X[:, j])
        low, high = tame_range(column, counts)
        wild = np.flatnonzero((column < low) | (column > high)).tolist()
        rows += wild
        columns += [j] * len(wild)
    return np.array(rows, dtype=np.intp), np.array(columns, dtype=np.intp)


def tame_range(column: Floats, counts: Floats | None = None) -> tuple[float, float]:
    """The least and the greatest of the cells that are not wild. Infinite if they are few."""
    present = ~np.isnan(column)
    if counts is None:
        values, repeats = np.unique(column[present], return_counts=True)
        frequencies = repeats.astype(np.float64)
    else:
        values, codes = np.unique(column[present], return_inverse=True)
        frequencies = np.bincount(codes, counts[present]).astype(np.float64)
    if len(values) < 3 or frequencies.sum() < FEWEST_ROWS:
        return -np.inf, np.inf
    if _is_code(values, frequencies):
        values, frequencies = values[1:], frequencies[1:]
    if _is_code(-values[::-1], frequencies[::-1]):
        values, frequencies = values[:-1], frequencies[:-1]
    most = _most_wild(frequencies.sum())
    median = values[frequencies.cumsum().searchsorted(frequencies.sum() / 2)]
    above, below = values[::-1] - median, median - values
    # Each end is first judged without the other's outermost cells, which may be wild too.
    high = _wild_values(above, frequencies[::-1], most, below[frequencies.cumsum() > most][0])
    low = _wild_values(below, frequencies, most, above[high])
    high = _wild_values(above, frequencies[::-1], most, below[low])
    return float(values[low]), float(values[-1 - high])


def fences(column: Floats, counts: Floats | None = None) -> tuple[float, float]:
    """Limits past which a cell of a new row is wild, by the same rule."""
    low, high = tame_range(column, counts)
    if not np.isfinite(low):
        return low, high
    tame = column[(column >= low) & (column <= high)]
    values, median = np.unique(tame), float(np.median(tame))
    indices = (
        _tail_index(median - values, high - median),
        _tail_index(values[::-1] - median, median - low),
    )
    below, above = np.exp(_SURPRISE * np.array(indices)).clip(LEAST_GAP, _ABSURD) * (high - low)
    return median - float(below), median + float(above)


def _most_wild(rows: float) -> float:
    return max(MOST_SHARE * rows, min(rows / FEWEST_ROWS, 3.0), 1.0)


def _is_code(values: Floats, frequencies: Floats) -> bool:
    """Whether the least of the ascending `values` stands for "missing" in many rows."""
    if len(values) < 3 or not 1 < frequencies[0] <= _CODE_SHARE * frequencies.sum():
        return False
    # A few values may be the levels of a design, however they are spaced.
    gap = _CODE_GAP if len(values) > FEWEST_ROWS else _CODE_GAP**2
    return bool(values[1] - values[0] > gap * (values[-1] - values[1]))


def _wild_values(reach: Floats, frequencies: Floats, most: float, other_reach: float) -> int:
    """How many of the descending distances from the median, on one side of it, are wild."""
    candidates = int(frequencies.cumsum().searchsorted(most, side="right"))
    ranges = reach[1 : candidates + 1] + other_reach
    wild = 0
    for last in np.flatnonzero((reach[:candidates] > LEAST_GAP * ranges) & (ranges > 0)):
        ratio = reach[last] / ranges[last]
        # Where most cells are alike, as in a column of rare fees, the few others are what it holds.
        rare_events = (
            frequencies[: last + 1].sum() > 1 and frequencies.max() > frequencies.sum() / 2
        )
        surprising = np.log(ratio) > _SURPRISE * _tail_index(reach[last + 1 :], other_reach)
        # So are several different values that lie together, as a city's do among those of states.
        population = last + 1 >= _FEWEST_IN_A_POPULATION
        if ratio > _ABSURD or (surprising and not rare_events and not population):
            wild = int(last) + 1
    return wild


def _tail_index(reach: Floats, other_reach: float) -> float:
    """Hill's estimate from the largest distinct values, measured from the column's other end."""
    tail = reach[reach > 0][: max(int(np.sqrt(len(reach))), 4) + 1] + other_reach
    return float(np.log(tail[:-1] / tail[-1]).mean()) if len(tail) > 1 else 0.0


def _suspects(X: Floats, counts: Floats | None) -> list[int]:
    """The columns with a jump far from their middle. It is a quick first look."""
    n = len(X)
    if counts is None and n <= _PROBED_ROWS:
        ordered, trimmed = np.sort(X, axis=0), int(_most_wild(n))
        seen, lowest, highest = ordered, ordered[0], ordered[-1]
    else:
        ends = np.arange(1, n + 1) if counts is None else counts.cumsum()
        marks = np.random.default_rng(0).random(_PROBED_ROWS if n > _PROBED_ROWS else 256)
        ordered = np.sort(X[ends.searchsorted(marks * ends[-1])], axis=0)
        trimmed = len(ordered) // (12 if n > _PROBED_ROWS else 5)
        seen = np.vstack([ordered, _extremes(X)])
        lowest, highest = seen.min(axis=0), seen.max(axis=0)
    middle, spread = ordered[len(ordered) // 2], ordered[-1 - trimmed] - ordered[trimmed]
    reach, whole = np.maximum(highest - middle, middle - lowest), ordered[-1] - ordered[0]
    # A column with gaps has no extremes here, and is always looked at.
    near = reach <= _SUSPECT_GAP * spread
    # A code that fills more than the trimmed rows leaves nearly all of the range empty.
    most = 0.9 * whole
    if np.count_nonzero(near & (reach <= most)) == len(near):
        return []
    steps = (ordered[1:] - ordered[:-1]).max(axis=0)
    coded = (steps > most) & (steps < whole)

    def jumps(j: int) -> bool:
        # Further cells can only fill a jump in, so the few that were seen clear most columns.
        tables = (seen, X) if spread[j] and n > _PROBED_ROWS else (X,)
        return all(_has_jump(table[:, j] - middle[j], spread[j]) for table in tables)

    return [j for j in (coded | ~near).nonzero()[0].tolist() if coded[j] or jumps(j)]


def _has_jump(gaps: Floats, spread: float) -> bool:
    far = np.sort(gaps[~(np.abs(gaps) <= spread)])
    if np.isnan(spread) or np.isnan(far[-1]):
        return True
    if not spread:
        return bool(far[0] != far[-1])
    return any(
        (side > np.append(2 * spread, _SUSPECT_GAP * side[:-1])).any()
        for side in (-far[far < 0][::-1], far[far > 0])
    )


def _extremes(X: Floats) -> Floats:
    """Rows that hold each column's least and greatest cell in each of many parts of the table."""
    if len(X) <= _PROBED_ROWS:
        return X
    whole = len(X) - len(X) % _PROBED_PARTS
    parts = X[:whole].reshape(-1, _PROBED_PARTS, X.shape[1])
    return np.vstack([parts.min(axis=0), parts.max(axis=0), X[whole:]])
