"""The tidy CSV files that pass between steps."""

from pathlib import Path
from typing import Any

import pandas as pd

from svmir.files.spreadsheet import unguard, write_csv


def write_tidy(frame: pd.DataFrame, path: Path) -> None:
    """Write `frame` so that a spreadsheet opens it without running anyone's text."""
    write_csv(frame, path)


def read_tidy(path: Path, text: tuple[str, ...] = (), **options: Any) -> pd.DataFrame:
    """Read what `write_tidy` wrote. Columns in `text` stay text, so 10.10 is not 10.1."""
    frame = pd.read_csv(
        path, dtype=dict.fromkeys(text, str), keep_default_na=False, na_values=[""], **options
    )
    return unguard(frame)
