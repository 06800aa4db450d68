"""A row of results/audit.csv. Each study writes its own rows; the audit rule joins them."""

import math
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from reproduction.render.tidy import read_tidy, write_tidy

AGREES, DIFFERS, NOT_RUN, UNINFORMATIVE = "agrees", "differs", "not_run", "uninformative"
VARIANTS = ("as_run", "as_printed")
STANDARD_ERRORS = 3
# Agreement says nothing about a kind of number if one constant would pass this share of them.
GUESSABLE = 0.9
# The columns about a printed standard deviation end in "_sd".
SUFFIXES = ("", "_sd")
COLUMNS = (
    *("table", "cell", "variant", "published", "reproduced", "tolerance", "verdict", "note"),
    *("published_sd", "reproduced_sd", "tolerance_sd", "verdict_sd"),
    *("study", "quantity", "row", "column", "decimals", "decimals_sd"),
    *("cause", "cause_sd", "finding", "finding_sd"),
)
_TEXT = (
    *("table", "cell", "note", "verdict_sd", "row", "column"),
    *("cause", "cause_sd", "finding", "finding_sd"),
)


def tolerance(decimals: int, error: Any) -> Any:
    """Half the last printed digit, plus three standard errors of the gap between two studies."""
    return 0.5 * 10.0**-decimals + STANDARD_ERRORS * error


def verdict(published: float, reproduced: float, tolerance: float) -> str:
    if math.isnan(reproduced):
        return NOT_RUN
    return AGREES if abs(reproduced - published) <= tolerance else DIFFERS


@dataclass(frozen=True, kw_only=True)
class AuditRow:
    """One printed number. `reproduced` is NaN where it was not run; the verdicts follow.

    A cause is a key of `causes.CAUSES`, and is written only if the number differs.
    """

    study: str
    table: str
    cell: str
    row: str
    column: str
    quantity: str
    variant: str
    published: float
    decimals: int
    reproduced: float
    tolerance: float
    cause: str = "unknown"
    note: str = ""
    published_sd: float = math.nan
    decimals_sd: int | None = None
    reproduced_sd: float = math.nan
    tolerance_sd: float = math.nan
    cause_sd: str = "unknown"

    @property
    def verdict(self) -> str:
        return verdict(self.published, self.reproduced, self.tolerance)

    @property
    def verdict_sd(self) -> str:
        if math.isnan(self.published_sd):
            return ""
        return verdict(self.published_sd, self.reproduced_sd, self.tolerance_sd)

    @property
    def id(self) -> str:
        words = f"cell {self.table} {self.cell}".replace("Π̂", "pi").lower()
        return re.sub("[^a-z0-9]+", "-", words).strip("-")


def best_guess(rows: pd.DataFrame, suffix: str = "") -> tuple[float, int, int]:
    """The constant that passes the most of the numbers that were run, how many, and of how many."""
    rows = rows.dropna(subset=f"reproduced{suffix}")
    printed, allowed = (rows[name + suffix].to_numpy(float) for name in ("published", "tolerance"))
    lows, highs = printed - allowed, printed + allowed
    # Where most intervals overlap, one of them begins.
    passed = ((lows <= lows[:, None]) & (lows[:, None] <= highs)).sum(axis=1)
    return (lows[passed.argmax()], passed.max(), len(rows)) if len(rows) else (math.nan, 0, 0)


def judged(rows: Iterable[AuditRow]) -> pd.DataFrame:
    audit = pd.DataFrame(
        asdict(row) | {"verdict": row.verdict, "verdict_sd": row.verdict_sd, "id": row.id}
        for row in rows
    )
    for suffix in SUFFIXES:
        verdicts = audit[f"verdict{suffix}"]
        differs = verdicts == DIFFERS
        listed = differs & (audit["variant"] == "as_run")
        audit[f"cause{suffix}"] = audit[f"cause{suffix}"].where(differs, "")
        audit[f"finding{suffix}"] = (audit["id"] + suffix.replace("_", "-")).where(listed, "")
        for _, alike in audit[verdicts != ""].groupby(["quantity", "variant"]):
            _, passed, total = best_guess(alike, suffix)
            if passed >= GUESSABLE * total > 1:
                agreeing = alike.index[alike[f"verdict{suffix}"] == AGREES]
                audit.loc[agreeing, f"verdict{suffix}"] = UNINFORMATIVE
    return audit[list(COLUMNS)]


def write_audit(rows: Iterable[AuditRow], path: Path) -> None:
    write_tidy(judged(rows), path)


def read_audit(path: Path) -> pd.DataFrame:
    return read_tidy(path, text=_TEXT).fillna(dict.fromkeys(_TEXT, ""))
