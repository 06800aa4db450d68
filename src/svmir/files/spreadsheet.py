"""CSV files that a spreadsheet opens without running anyone's text."""

import re
from pathlib import Path
from typing import TextIO

import pandas as pd

# A cell that starts like a formula, and is not a number, is stored behind an apostrophe.
_LIKE_A_FORMULA = r"^(?='*[=+\-@\t\r])(?![+\-][\d.]+(?:e[+\-]?\d+)?(?: ± [\d.]+)?$)"
_GUARDED = r"^'(?='*[=+\-@\t\r])"


def write_csv(frame: pd.DataFrame, path: Path | TextIO) -> None:
    """Write `frame` without its index, to ten significant digits, with its text guarded."""
    guarded = _replace_text(frame, _LIKE_A_FORMULA, "'")
    # Given the method and not the string, pandas spends a quarter less time on each number.
    guarded.to_csv(path, index=False, float_format="%.10g".__mod__, lineterminator="\n")


def unguard(frame: pd.DataFrame) -> pd.DataFrame:
    """The text of a file from `write_csv`, as it was before writing."""
    return _replace_text(frame, _GUARDED, "")


def _replace_text(frame: pd.DataFrame, pattern: str, mark: str) -> pd.DataFrame:
    frame = frame.copy(deep=False)
    for position, (_, column) in enumerate(frame.items()):
        if column.dtype.kind == "O":
            # A long table repeats a few names, so each is matched once.
            texts = (text for text in column.unique() if isinstance(text, str))
            changes = {old: new for old in texts if (new := re.sub(pattern, mark, old)) != old}
            if changes:
                frame.isetitem(position, column.astype(object).replace(changes))
    return frame.rename(columns=lambda name: re.sub(pattern, mark, str(name)))
