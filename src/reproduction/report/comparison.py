"""The audit, arranged as the printed tables are, and counted for the first screen."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reproduction.audit.rows import AGREES, DIFFERS, NOT_RUN

# The audit's notes are sentences. The first of these phrases that one holds names its cause.
_CAUSES = {
    "copying error": "a column copied from another table",
    "Likely a misprint": "a likely misprint",
    "arbitrary": "an arbitrary second direction from two slices",
    "root was probably left out": "probably a square root left out",
    "a possible cause": "possibly rounding error",
    "No cause is known": "no known cause",
}


@dataclass(frozen=True)
class Comparison:
    """`cells` maps (row, column) to a row of the audit. `notes` maps a cause to its cells."""

    rows: list[str]
    columns: list[str]
    cells: dict[tuple[str, str], dict[str, Any]]
    notes: dict[str, list[str]]
    counts: Counter[str]


def chapter_of(table: str) -> str:
    return table.partition(".")[0]


def _place(table: str, cell: str) -> tuple[str, str]:
    if chapter_of(table) == "5":
        database, pair, statistic = cell.split(", ")
        return pair, f"{database} {statistic}"
    if chapter_of(table) == "10":
        row, _, column = cell.rpartition(", ")
        return row.replace("sigma", "σ"), column
    return cell, "Value"


def compare(audit: pd.DataFrame, table: str, variant: str) -> Comparison:
    rows = audit[(audit["table"] == table) & (audit["variant"] == variant)]
    cells = {_place(table, row["cell"]): row for row in rows.to_dict("records")}
    differing = rows[(rows["verdict"] == DIFFERS) | (rows["verdict_sd"] == DIFFERS)]
    return Comparison(
        list(dict.fromkeys(row for row, _ in cells)),
        list(dict.fromkeys(column for _, column in cells)),
        cells,
        differing.groupby("note", sort=False)["cell"].agg(list).to_dict(),
        Counter(rows["verdict"]),
    )


@dataclass(frozen=True)
class Score:
    """Counts of printed numbers. `causes` are those of the ones that differ, commonest first."""

    total: int
    agrees: int
    differs: int
    not_run: int
    sd_agrees: int
    causes: list[tuple[str, int]]


def score(audit: pd.DataFrame, chapter: str, variant: str = "as_run") -> Score:
    rows = audit[(audit["table"].map(chapter_of) == chapter) & (audit["variant"] == variant)]
    counts = Counter(rows["verdict"])
    causes = Counter(map(_cause, rows.loc[rows["verdict"] == DIFFERS, "note"]))
    sd_agrees = int((rows["verdict_sd"] == AGREES).sum())
    verdicts = counts[AGREES], counts[DIFFERS], counts[NOT_RUN]
    return Score(len(rows), *verdicts, sd_agrees, causes.most_common())


def _cause(note: str) -> str:
    # What follows this phrase is about the standard deviation, not the number counted.
    about_the_mean = note.partition("The standard deviation differs")[0]
    named = (cause for phrase, cause in _CAUSES.items() if phrase in about_the_mean)
    return next(named, "a cause noted under its table")
