"""A row of results/audit.csv. Each study writes its own rows; the audit rule joins them."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

import pandas as pd

from reproduction.render.tidy import read_tidy, write_tidy

AGREES, DIFFERS, NOT_RUN = "agrees", "differs", "not_run"
VARIANTS = ("as_run", "as_printed")
COLUMNS = (
    *("table", "cell", "variant", "published", "reproduced", "tolerance", "verdict", "note"),
    *("published_sd", "reproduced_sd", "tolerance_sd", "verdict_sd"),
)


def verdict(published: float, reproduced: float, tolerance: float) -> str:
    if math.isnan(reproduced):
        return NOT_RUN
    return AGREES if abs(reproduced - published) <= tolerance else DIFFERS


@dataclass(frozen=True)
class AuditRow:
    """One printed number. `reproduced` is NaN where it was not run; the verdicts follow."""

    table: str
    cell: str
    variant: str
    published: float
    reproduced: float
    tolerance: float
    note: str = ""
    published_sd: float = math.nan
    reproduced_sd: float = math.nan
    tolerance_sd: float = math.nan

    @property
    def verdict(self) -> str:
        return verdict(self.published, self.reproduced, self.tolerance)

    @property
    def verdict_sd(self) -> str:
        if math.isnan(self.published_sd):
            return ""
        return verdict(self.published_sd, self.reproduced_sd, self.tolerance_sd)


def write_audit(rows: Iterable[AuditRow], path: Path) -> None:
    judged = [asdict(row) | {"verdict": row.verdict, "verdict_sd": row.verdict_sd} for row in rows]
    write_tidy(pd.DataFrame(judged, columns=list(COLUMNS)), path)


def read_audit(path: Path) -> pd.DataFrame:
    audit = read_tidy(path, text=("table", "cell", "note", "verdict_sd"))
    return audit.fillna({"note": "", "verdict_sd": ""})
