"""Mean distances from the true directions, and when one is clearly below another."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from reproduction.audit.rows import STANDARD_ERRORS

RIVALS = ["SIR", "SAVE", "DR"]


class Means(NamedTuple):
    """A table of means, and their standard errors."""

    values: pd.DataFrame
    errors: pd.DataFrame

    @classmethod
    def of(cls, rows: pd.DataFrame, index: list[str], columns: str) -> Means:
        return cls(
            *(rows.pivot(index=index, columns=columns, values=v) for v in ("mean", "mean_se"))
        )

    def at(self, row: str) -> Means:
        return Means(*(frame.xs(row, level="row") for frame in self))

    def lead(self) -> pd.DataFrame:
        """How far SVMIR is ahead of each other column. Beyond ±1 the lead is clear."""
        variances = self.errors**2
        margins = STANDARD_ERRORS * variances.add(variances["SVMIR"], axis=0) ** 0.5
        return (self.values.sub(self.values["SVMIR"], axis=0) / margins).drop(columns="SVMIR")

    def rise_to(self, other: Means) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The change in distance, and the margin beyond which it is clear."""
        return other.values - self.values, STANDARD_ERRORS * np.hypot(self.errors, other.errors)

    def redrawn(self, rng: np.random.Generator) -> Means:
        noise = self.errors * rng.standard_normal(self.errors.shape)
        return self._replace(values=self.values + noise)


Tables = dict[str, Means]


def printed_tables(summary: pd.DataFrame) -> Tables:
    """Chapter 10's tables as run, with a row for each model and level.

    Every method is at chance on Model 5, so it counts neither for nor against any claim.
    """
    rows = summary[(summary["variant"] == "as_run") & (summary["model"] != "5")]
    rows = rows.assign(model="Model " + rows["model"])
    return {name: Means.of(own, ["model", "row"], "column") for name, own in rows.groupby("table")}
