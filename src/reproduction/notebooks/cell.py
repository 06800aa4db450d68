"""Audit one cell of Chapter 10: recompute it from its seeds, and compare it with the run."""

from contextlib import chdir

import pandas as pd

from reproduction.chapter10.cell import recompute_cell
from reproduction.chapter10.grid import places
from reproduction.chapter10.summary import read_summary
from reproduction.engine.record import records_by_output
from reproduction.notebooks.results import Results


def table_name(table: str | float, cell: str) -> str:
    """papermill reads both 10.1 and 10.10 as the same number, but no cell is in both tables."""
    if isinstance(table, str):
        return table
    matches = (place.table for place in places() if place.name == cell)
    return next((name for name in matches if float(name) == table), str(table))


def audit_cell(
    results: Results, table: str | float, cell: str, variant: str
) -> tuple[pd.Series, pd.DataFrame]:
    """Each replicate's distance, and their mean and deviation beside the run's and the printed."""
    table = table_name(table, cell)
    summary = read_summary(results.path("chapter10/summary.csv"))
    replicates = int(summary["replicates"].iloc[0])
    distances = recompute_cell(table, cell, variant, replicates, _seed(results))["distance"]
    audit = results.audit("chapter10").set_index(["table", "cell", "variant"])
    row = audit.to_dict("index")[table, cell, variant]
    columns = {"in the run": "reproduced", "printed": "published"}
    columns |= {"tolerance": "tolerance", "verdict": "verdict"}
    comparison = pd.DataFrame(
        {"recomputed": [distances.mean(), distances.std()]}
        | {title: [row[name], row[f"{name}_sd"]] for title, name in columns.items()},
        index=["mean", "standard deviation"],
    )
    # The run's files keep ten significant digits.
    same = (comparison["recomputed"] - comparison["in the run"]).abs() < 1e-6
    return distances, comparison.assign(**{"same as the run": same, "note": [row["note"], ""]})


def _seed(results: Results) -> int:
    with chdir(results.folder):
        records = records_by_output()
    batch = next(iter(records["results/chapter10/summary.csv"].inputs))
    return records[batch].settings["seed"]
