"""CSV files that a spreadsheet opens without running anyone's text."""

from pathlib import Path

import pandas as pd

# A cell that starts like a formula, and is not a number, is stored behind an apostrophe.
_LIKE_A_FORMULA = r"^(?='*[=+\-@\t\r])(?![+\-][\d.]+(?:e[+\-]?\d+)?(?: ± [\d.]+)?$)"
_GUARDED = r"^'(?='*[=+\-@\t\r])"


def write_csv(frame: pd.DataFrame, path: Path) -> None:
    """Write `frame` without its index, to ten significant digits, with its text guarded."""
    guarded = _replace_text(frame, _LIKE_A_FORMULA, "'")
    guarded.to_csv(path, index=False, float_format="%.10g", lineterminator="\n")


def unguard(frame: pd.DataFrame) -> pd.DataFrame:
    """The text of a file from `write_csv`, as it was before writing."""
    return _replace_text(frame, _GUARDED, "")


def _replace_text(frame: pd.DataFrame, pattern: str, replacement: str) -> pd.DataFrame:
    frame = frame.replace(pattern, replacement, regex=True)
    frame.columns = frame.columns.astype(str).str.replace(pattern, replacement, regex=True)
    return frame
