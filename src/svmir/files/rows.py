"""Which lines are no observations: notes are known by their words, summaries by their numbers."""

import warnings

import numpy as np
import pandas as pd

from svmir.numeric.arrays import Floats, Indices
from svmir.wording import lines

# The chance that an observation fits other rows as well as a summary does: suspect, sure, certain.
_SUSPECT, _SURE, _CERTAIN = 1e-2, 1e-5, 1e-15
_COLUMNS, _FOOT, _LONGEST_GROUP = 12, 9, 5000


def other_lines(frame: pd.DataFrame, odd: Indices, keep: bool, notices: list[str]) -> list[int]:
    """`odd` counts the words that each line has where values belong. `keep` spares summaries."""
    named = (labels := frame.select_dtypes("category")).notna().to_numpy().sum(axis=1)
    values = frame.notna().to_numpy().sum(axis=1) - named
    filled = named + values + odd
    at_foot = np.logical_and.accumulate((odd >= values)[::-1])[::-1]
    lone = (filled == 1) & (frame.shape[1] > max(2, labels.shape[1]))
    is_header = odd > 0
    is_header[odd > 0] = (labels[odd > 0].astype(object) == labels.columns).any(axis=1)
    wordy = (odd > 1) | lone | is_header | (odd > 0) & (filled < filled.max())
    found = {"empty": filled == 0, "words, among values": wordy & (at_foot | (values == 0))}
    rows = np.flatnonzero(~np.any([*found.values()], axis=0))
    if not keep and len(rows) > 2 and (numbers := frame.select_dtypes(float)).size:
        some = numbers.iloc[:, :: 1 + (numbers.shape[1] - 1) // _COLUMNS].take(rows).to_numpy()
        found["a summary of other rows (see --keep-summary-rows)"] = rows[_summaries(some)]
    found = {reason: frame.index[which].tolist() for reason, which in found.items()}
    notices += [f"Left out {lines(some)}: {reason}." for reason, some in found.items() if some]
    return [*some for some in found.values()]


def _summaries(values: Floats) -> Indices:
    """Positions of totals, subtotals and means, and of other statistics that stand beside them."""
    rows = np.arange(len(values))
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # empty columns
        search = _Search(values)
        for find in (search.subtotals, search.subtotals, search.foot, search.foot):
            rows = rows[~np.isin(rows, find(rows))][::-1]  # reversed, to look over the rows too
        # In a sorted table the total may stand anywhere.
        tried = rows[(rows < _LONGEST_GROUP) | np.isin(rows, search.largest)]
        chances = search.chances(tried, search.total(rows) - search.parts(tried))
    return np.union1d(tried[chances * len(rows) < _SURE], search.others(rows))


class _Search:
    """A total is a complex number for each column: the sum of the finite cells, and their count."""

    def __init__(self, values: Floats) -> None:
        self.values, sample = values, values[:: 1 + len(values) // 1000]
        self.whole, self.largest = np.empty(values.shape[1], complex), []
        for j, column in enumerate(values.T):
            cells = np.where(finite := np.isfinite(column), column, 0)
            self.whole[j] = complex(cells.sum(), np.count_nonzero(finite))
            self.largest.append(cells.argmax())
        self.unit = np.nanquantile(_last_digit(sample), 0.25, axis=0, method="lower")
        low, self.centre, high = np.nanquantile(sample, [0.25, 0.5, 0.75], axis=0)
        self.spread = np.fmax(high - low, self.unit)
        tallies = [np.unique(column, return_counts=True) for column in sample.T]
        self.common = [seen[times > max(2, len(sample) / 15)] for seen, times in tallies]

    def parts(self, rows: Indices) -> Floats:
        """What each row adds to a total."""
        return np.where(np.isfinite(cells := self.values[rows]), cells + 1j, 0)

    def others(self, rows: Indices) -> Indices:
        return np.delete(np.arange(len(self.values)), rows)

    def total(self, rows: Indices) -> Floats:
        return self.whole - self.parts(self.others(rows)).sum(axis=0)

    def chances(self, rows: Indices, totals: Floats) -> Floats:
        """How likely each row is to come so near the sums or means of `totals` by accident."""
        cells, sums, counts = self.values[rows], totals.real, totals.imag
        digit, filled = _last_digit(cells), np.isfinite(cells) & ((cells != 0) | (sums != 0))
        off_sum, off_mean = abs(cells - sums), abs(cells - sums / counts)
        # The terms may have been rounded after they were added.
        is_sum = filled & (off_sum <= digit / 2 + self.unit * np.sqrt(counts))
        agrees = is_sum | filled & (off_mean <= (digit + self.unit / np.sqrt(counts)) / 2)
        width = np.fmax(2 * np.fmin(off_sum, off_mean), np.fmin(digit, self.unit))
        each = np.fmin(1, 2 * width / np.fmax(self.spread, abs(cells - self.centre)))
        each = np.where(is_sum & (abs(cells - self.centre) > 3 * self.spread), each / 10, each)
        usual = np.column_stack([*map(np.isin, cells.T, self.common, strict=True)])
        # A total may have a ratio among its sums, but an experiment's centre point is no mean.
        enough = (agrees == filled).all(axis=1) | (2 * is_sum.sum(axis=1) >= filled.sum(axis=1))
        return np.where(agrees & ~usual & enough[:, None], each, 1).prod(axis=1)

    def subtotals(self, rows: Indices) -> list[int]:
        """Rows that each end a group. Unless the groups fill the table, each must be certain."""
        found, certain, sizes, start = list[int](), list[int](), list[int](), 0
        while start < len(rows) - 1:
            near = rows[start : start + (200 + 20 * max(sizes) if sizes else _LONGEST_GROUP)]
            chances = self.chances(near[1:], self.parts(near[:-1]).cumsum(axis=0))
            if chances.min() > _SUSPECT:
                break
            end = start + int(chances.argmin()) + 1
            more = [rows[end], *self._statistics(rows[end + 1 :][:_FOOT], rows[start:end])]
            certain += more if chances.min() < _CERTAIN and end - start > 2 else []
            found, sizes, start = found + more, [*sizes, end - start], end + len(more)
        fill_it = len(sizes) > 1 and np.median(sizes) > 1 and len(rows) - start <= 3
        return found if fill_it else certain

    def foot(self, rows: Indices) -> list[int]:
        """The last rows, if they are statistics of all above them, with a sum or mean for sure."""
        last = rows[2:][-_FOOT:]
        above = self.total(rows) - self.parts(last[::-1]).cumsum(axis=0)[::-1]
        chances = [self.chances(last[at:], sums) for at, sums in enumerate(above)]
        for at in np.argsort([each.min() for each in chances]):
            sure = last[at:][chances[at] < _SURE].tolist()
            found = sure and sure + self._statistics(last[at:], rows[: at - len(last)])
            if last[at] in found:
                return found
        return []

    def _statistics(self, rows: Indices, group: Indices) -> list[int]:
        """The leading `rows` that are each one statistic of `group` in every column."""
        block, cells = self.values[group], self.values[rows, None]
        count, sd = np.isfinite(block).sum(axis=0), np.nanstd(block, axis=0, ddof=1)
        known = [np.nansum(block, 0), np.nanmean(block, 0), count, sd, sd**2, sd / np.sqrt(count)]
        known += [np.nanstd(block, 0), *np.nanquantile(block, np.linspace(0, 1, 5), axis=0)]
        agrees = np.isnan(cells) | (abs(cells - known) <= 0.51 * _last_digit(cells))
        # Among few values, an observation is often the least or greatest in every column.
        usual = (np.nan_to_num(cells) == np.nan_to_num(block)).all(axis=2).any(axis=1)
        return rows[np.logical_and.accumulate(agrees.all(axis=2).any(axis=1) & ~usual)].tolist()


def _last_digit(values: Floats) -> Floats:
    """The place of each value's last digit, or about that of its sixth if it has more."""
    places = [values.round(count) == values for count in range(7)]
    return np.maximum(np.select(places, 10.0 ** -np.arange(7)), 1e-5 * abs(values))
