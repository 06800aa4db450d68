"""Recompute any one printed cell from its seeds."""

from difflib import get_close_matches

import pandas as pd

from reproduction.audit.rows import VARIANTS
from reproduction.chapter10.grid import in_version, places
from reproduction.chapter10.simulate import simulate


def recompute_cell(table: str, cell: str, variant: str, replicates: int, seed: int) -> pd.DataFrame:
    """Each replicate's distance, for a cell named as in results/audit.csv."""
    if variant not in VARIANTS:
        raise ValueError(f"variant must be one of {VARIANTS}, not {variant!r}.")
    named = {place.name: place for place in places() if place.table == table}
    if not named:
        raise ValueError(f"table must be the text '10.1' to '10.11', not {table!r}.")
    if cell not in named:
        nearest = get_close_matches(cell, named, n=1, cutoff=0)[0]
        raise ValueError(f"Table {table} has no cell {cell!r}. The nearest is {nearest!r}.")
    return simulate([in_version(named[cell], variant).cell], range(replicates), seed)
