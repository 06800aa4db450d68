"""Which lines name the columns, and what they are called."""

import re
import unicodedata
from collections import Counter
from itertools import accumulate, count, pairwise, zip_longest
from statistics import median_high, mode

import numpy as np

from svmir.files.options import ReadOptions
from svmir.files.values import cell_kind, readings
from svmir.wording import lines

Row = list[str]
_COMMENTS = ("#", "% ", "//")
ROW_LABEL = re.compile(r"(?i:(.*[\W_])?(id|index|row(names)?|obs|case|name)|no\.?|#)|.*[a-z]I[Dd]")


def find_header(rows: list[Row], options: ReadOptions, notices: list[str]) -> tuple[Row, Row, int]:
    """Among a file's first `rows`: the groups over the names, the names, and the data's start."""
    # A title merged across the table counts as one cell.
    filled = [sum(map(bool, row)) if len({*row, ""}) > 2 else any(row) for row in rows]
    plain = [at for at, row in enumerate(rows) if filled[at] and not row[0].startswith(_COMMENTS)]
    usual = median_high([filled[at] for at in plain if filled[at] > 1] or [1])
    if not (wide := [at for at, cells in enumerate(filled) if cells > usual / 2]):
        raise ValueError("it is empty.")
    plain = sorted({*plain} & {*wide}) or wide
    width = mode(len(rows[at]) for at in reversed(plain))
    ends = [(row + [""] * width)[: min(width, 30) - 1] + row[-1:] for row in rows]
    kinds = np.array([[*map(cell_kind, row)] for row in ends])
    is_word, is_value = kinds == "label", (kinds != "label") & (kinds != "gap")
    numeric = is_value[plain].sum(axis=0) >= np.maximum(is_word[plain].sum(axis=0), 1)
    words, values = is_word[:, numeric].sum(axis=1), is_value[:, numeric].sum(axis=1)
    # The data begin where the columns of numbers first hold no word.
    first = next((at for at in plain if values[at] and not words[at]), plain[0] + 1)

    def is_scale(at: int) -> bool:
        return at in wide and _is_scale(rows[at][:30])

    first += is_scale(first) and sum(map(is_scale, wide)) < 1 + len(wide) / 4

    def fitness(at: int) -> tuple[int, ...]:
        fits = width - len(rows[at]) in (0, 1) or filled[at] == usual
        order = -at if at in plain else at  # names precede units, but follow other comments
        return at in plain, fits, -values[at], filled[:at].count(0), filled[at], order

    if options.no_header:
        return [], [str(at + 1) for at in range(width)], plain[0]
    named = [at for at in range(first) if not values[at] or is_scale(at)]
    grouped = [at for at in named if at - 1 in named and _spans(rows[at - 1], rows[at], usual)]
    chosen = [options.header_line - 1] if options.header_line else grouped[-1:]
    if not (chosen := chosen or [at for at in wide if at < first]):
        raise ValueError(
            f"it has no header: line {first + 1} looks like the data under it. Give --no-header "
            f"to number the columns, or --header-line {first + 1} if these are their names."
        )
    if not any(filled[chosen[0] :][:1]):
        raise ValueError(f"line {chosen[0] + 1} is empty or too far down to be the header.")
    at = max(chosen, key=fitness)
    top = at - (at in grouped and not options.header_line)
    start = next(row for row in count(at + 1) if row >= first or values[row] or not words[row])
    for reason, span in ("above the header", range(top)), ("units", range(at + 1, start)):
        if left_out := [row + 1 for row in span if filled[row]]:
            notices.append(f"Left out {lines(left_out)}: {reason}.")
    return rows[top] if top < at else [], [rows[at][0].removeprefix("# "), *rows[at][1:]], start


def _is_scale(row: Row) -> bool:
    """Years and wavelengths are names, known by their steps."""
    steps = np.diff(shown := [min(*found.values(), 1e99) for found in map(readings, row) if found])
    years = all(steps > 0) and all(year in range(1500, 2100) for year in shown)
    return len(steps) > 1 and bool(years or np.ptp(steps) < abs(steps.mean()) / 5)


def _spans(upper: Row, lower: Row, usual: int) -> bool:
    """Whether `upper` names groups of the columns in `lower`, as merged cells do."""
    used = [pair for pair in zip(upper, lower, strict=False) if any(pair)]
    tops, groups, names = [top for top, _ in used], {*upper} - {""}, {*lower} - {""}
    merged = any(left and right in ("", left) for left, right in pairwise(tops))
    like_a_title = len(groups) < 2 or not any(tops[len(groups) :])
    fits = len(upper) == len(lower) and len(used) >= usual - 1 and len(names) > 1
    return fits and merged and (len(names) < len(used) or not like_a_title)


def column_names(groups: Row, names: Row) -> dict[str, str]:
    """A distinct name for each column, with the heading of its own."""
    if not any(left and left == right for left, right in pairwise(groups)):
        groups = [*accumulate(groups, lambda left, right: right or left, initial="")][1:]
    pairs = zip_longest(groups, names, fillvalue="")
    joined = [name if group in ("", name) else f"{group} {name}".strip() for group, name in pairs]
    uses = Counter([*joined, ""])
    full = [n if uses[n] == 1 else f"{n} (column {at})".strip() for at, n in enumerate(joined, 1)]
    return {name: own or whole for name, own, whole in zip(full, names, joined, strict=True)}


def matching(name: str, headings: dict[str, str]) -> list[str]:
    """The column called exactly `name`, else all whose name or heading is spelt much like it."""
    alike = (full for full, own in headings.items() if _key(name) in (_key(full), _key(own)))
    return [name] if name in headings else list(alike)


def _key(name: str) -> list[str]:
    return re.findall(r"[^\s'_-]+", unicodedata.normalize("NFKC", name).casefold().lstrip("#"))
