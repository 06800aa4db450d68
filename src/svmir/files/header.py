"""Which line names the columns, and what they are called."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from statistics import median_high

from svmir.files.numbers import cell_text, readings
from svmir.wording import quoted

Row = Sequence[object]


def name_key(name: str) -> str:
    """What two spellings of a name share, whatever their case, spacing and accents' encoding."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(plain.replace("_", " ").replace("-", " ").split())


def find_header(rows: Sequence[Row], header_line: int | None) -> int:
    """The position among the file's first `rows` of the one that names the columns."""
    filled = [[cell for cell in row if str(cell).strip()] for row in rows]
    if header_line is not None:
        if not 1 <= header_line <= len(rows) or not filled[header_line - 1]:
            raise ValueError(f"line {header_line} is empty or too far down to be the header.")
        return header_line - 1
    widths = [len(cells) for cells in filled if len(cells) > 1]
    if not widths:
        raise ValueError(
            "there is no line with two or more cells. If this is a table, give --separator."
        )
    usual = median_high(widths)
    wide = [
        at
        for at, cells in enumerate(filled)
        if len(cells) >= max(2, usual - 1) or len(cells) > max(2, 0.75 * usual)
        if not cell_text(cells[0]).startswith("#") or len(cells) == usual
    ]
    header = wide[0]
    # A title may fill several cells, but the header under it fills more, and none with a number.
    for at in wide[1:]:
        if len(filled[at]) <= len(filled[header]) or any(map(readings, filled[at])):
            break
        header = at
    if all(map(readings, filled[header])):
        raise ValueError(
            f"line {header + 1} holds only numbers, such as {quoted(filled[header][0])}. Add a "
            f"line of column names, or give --header-line {header + 1} if these are the names."
        )
    return header


def column_names(header: Row, width: int) -> tuple[list[str], list[str], list[str]]:
    """Distinct names for `width` columns, those made up for empty headings, and the repeated."""
    given = [cell_text(cell) for cell in header[:width]] + [""] * (width - len(header))
    uses = Counter(given)
    names = [
        name if name and uses[name] == 1 else f"{name} (column {at})".strip()
        for at, name in enumerate(given, start=1)
    ]
    unnamed = [name for name, heading in zip(names, given, strict=True) if not heading]
    return names, unnamed, [name for name, count in uses.items() if name and count > 1]
