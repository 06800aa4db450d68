"""How the tables of this study write their numbers."""

import math
from typing import Any

import pandas as pd

from reproduction.chapter5.design import PAIRS, pair_name
from reproduction.render.tables import NOT_RUN

PAIR_NAMES = [pair_name(*pair) for pair in PAIRS]
_NO_VALUE = "none"
HOW_TO_READ = (
    "Π̂ is the mean of (2/π) arctan √(λi/λj) over data sets, and P̂ the share in which component i "
    "correlates with the response more strongly than component j. m counts the data sets in which "
    "both eigenvalues are clearly positive. Brackets hold 95% bootstrap intervals over data sets."
)


def lookup(results: pd.DataFrame, *keys: str) -> dict[Any, dict[str, Any]]:
    return results.set_index(list(keys)).to_dict("index")


def with_interval(value: float, low: float, high: float) -> str:
    if math.isnan(value):
        return _NO_VALUE
    text = f"{value:z.3f}" if math.isnan(low) else f"{value:z.3f} [{low:z.2f}, {high:z.2f}]"
    return text.replace("-", "−")


def estimate_cells(row: dict[str, Any] | None, prefix: str = "") -> dict[str, str]:
    """The count, Π̂ and P̂ of a row of summary.csv, under headings that start with `prefix`."""
    cells = [NOT_RUN] * 3
    if row is not None:
        cells = [str(row["data_sets"])]
        for name in ("pi", "p"):
            cells.append(with_interval(*(row[f"{name}_{end}"] for end in ("hat", "low", "high"))))
    return {f"{prefix}{name}": cell for name, cell in zip(("m", "Π̂", "P̂"), cells, strict=True)}


def p_cell(row: dict[str, Any] | None, column: str = "p_value") -> str:
    if row is None:
        return _NO_VALUE
    if math.isnan(row[column]):
        return ""
    return "< 0.001" if row[column] < 0.001 else f"{row[column]:.3f}"
