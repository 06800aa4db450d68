"""Each printed number beside ours: counted for the verdict, and laid out as in print."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reproduction.audit.rows import AGREES, DIFFERS, NOT_RUN, UNINFORMATIVE

AS_RUN, AS_PRINTED = "as_run", "as_printed"
QUANTITIES = {
    "mean": "mean",
    "sd": "SD",
    "pi_hat": "Π̂",
    "p_hat": "P̂",
    "count": "count",
    "share": "share",
}


def shown(value: float, decimals: int, sign: str = "") -> str:
    return "–" if math.isnan(value) else f"{value:{sign}z.{decimals}f}".replace("-", "−")


@dataclass(frozen=True)
class Number:
    """A row of the audit holds two of these if a standard deviation is printed with its mean."""

    study: str
    table: str
    variant: str
    row: str
    column: str
    quantity: str
    published: float
    reproduced: float
    tolerance: float
    decimals: int
    verdict: str
    cause: str
    finding: str

    @property
    def item(self) -> str:
        return f"table_{self.table.replace('.', '_')}"

    @property
    def texts(self) -> dict[str, str]:
        """The printed value keeps its printed digits. Ours get one more, unless they are counts."""
        finer = self.decimals + bool(self.decimals)
        return {
            "printed": shown(self.published, self.decimals),
            "ours": shown(self.reproduced, finer),
            "gap": shown(self.reproduced - self.published, finer, "+"),
            "tolerance": shown(self.tolerance, finer),
        }


def _number(row: dict[str, Any], suffix: str) -> Number:
    shared = {name: row[name] for name in ("study", "table", "variant", "row", "column")}
    measured = ("published", "reproduced", "tolerance", "verdict", "cause", "finding")
    return Number(
        **shared,
        **{name: row[name + suffix] for name in measured},
        quantity="sd" if suffix else row["quantity"],
        decimals=int(row["decimals" + suffix]),
    )


class Numbers(list[Number]):
    """Some printed numbers, in reading order."""

    @classmethod
    def from_audit(cls, audit: pd.DataFrame) -> Numbers:
        return cls(
            _number({str(name): value for name, value in row.items()}, suffix)
            for row in audit.to_dict("records")
            for suffix in (("", "_sd") if row["verdict_sd"] else ("",))
        )

    def where(self, **wanted: str) -> Numbers:
        chosen: list[Number] = self
        for name, value in wanted.items():
            chosen = [each for each in chosen if getattr(each, name) == value]
        return Numbers(chosen)

    def distinct(self, name: str) -> list[str]:
        return list(dict.fromkeys(getattr(each, name) for each in self))

    @property
    def agreeing(self) -> Numbers:
        return self.where(verdict=AGREES)

    @property
    def differing(self) -> Numbers:
        return self.where(verdict=DIFFERS)

    @property
    def uninformative(self) -> Numbers:
        return self.where(verdict=UNINFORMATIVE)

    @property
    def not_run(self) -> Numbers:
        return self.where(verdict=NOT_RUN)

    @property
    def judged(self) -> int:
        """How many enter a headline: not those that any guess would match, nor those not run."""
        return len(self.agreeing) + len(self.differing)

    def causes(self) -> list[tuple[str, int]]:
        """The causes of those that differ, commonest first."""
        return Counter(each.cause for each in self.differing).most_common()

    def layout(self) -> dict[str, dict[str, list[Number]]]:
        """One printed table: by row and then by quantity, its numbers from left to right."""
        rows: dict[str, dict[str, list[Number]]] = {}
        for each in self:
            rows.setdefault(each.row, {}).setdefault(each.quantity, []).append(each)
        return rows
