"""What the study compares, and how its tidy files are read."""

from pathlib import Path

import pandas as pd

from reproduction.render.tidy import read_tidy

COMPONENTS = 5
PAIRS: list[tuple[int, ...]] = [(i, i + 1) for i in range(1, COMPONENTS)]
TRIPLES: list[tuple[int, ...]] = [(i, i + 1, i + 2) for i in range(1, COMPONENTS - 1)]
ALL_PAIRS = "all"
# The columns that name a cell of Tables 5.1-5.5.
CELL = ("database", "kernel", "pair")

# (scaling of the predictors, choice of response). The first is the dissertation's, and each of the
# others changes one thing.
AS_DESCRIBED = ("raw", "drawn")
STANDARDISED = ("standardised", "drawn")
EVERY_RESPONSE = ("raw", "every")
ANALYSES = (AS_DESCRIBED, STANDARDISED, EVERY_RESPONSE)


def pair_name(i: int, j: int) -> str:
    return f"{i} vs {j}"


def read_results(*paths: Path) -> pd.DataFrame:
    """Tidy files of this study, joined. A data set called "007" keeps its zeros."""
    frames = [read_tidy(path, text=("database", "data_set", "response")) for path in paths]
    return pd.concat([frame for frame in frames if len(frame)] or frames, ignore_index=True)


def of_analysis(results: pd.DataFrame, analysis: tuple[str, str]) -> pd.DataFrame:
    """The rows of a summary that belong to one of ANALYSES."""
    scaling, responses = analysis
    return results[(results["scaling"] == scaling) & (results["responses"] == responses)]


def as_described(components: pd.DataFrame) -> pd.DataFrame:
    """The rows of a components file that the dissertation's own analysis uses."""
    return components[(components["scaling"] == "raw") & (components["drawn"] == "yes")]
