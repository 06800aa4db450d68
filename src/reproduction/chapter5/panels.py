"""One database under one kernel, as arrays."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from reproduction.chapter5.design import COMPONENTS, as_described
from svmir.components.potential import outranks
from svmir.laws.ordering import arctan_law, joint_ordering_law
from svmir.numeric.arrays import Floats

Order = tuple[int, ...]


class Panel(NamedTuple):
    """A row for each regression and a column for each component, NaN where there is none.

    `correlations` are absolute, and may have leading axes that hold simulated databases.
    """

    rows: Floats
    eigenvalues: Floats
    correlations: Floats

    @classmethod
    def of(cls, components: pd.DataFrame) -> Panel:
        rows, *values = (
            components[name].to_numpy(float).reshape(-1, COMPONENTS)
            for name in ("rows", "eigenvalue", "correlation")
        )
        return cls(rows[:, 0], *values)

    def law(self, orders: list[Order]) -> Floats:
        """For each regression and order of components, counted from 1, what the theory gives."""
        return self.masked(ordering_law(np.nan_to_num(self.eigenvalues, nan=1.0), orders), orders)

    def outcome(self, orders: list[Order]) -> Floats:
        """1 where the correlations fall in that order. Tied components take each order in turn."""
        by_place = np.moveaxis(self.correlations[..., np.subtract(orders, 1)], -1, 0)
        steps = outranks(by_place[:-1], by_place[1:])
        all_tied = (steps == 0.5).all(axis=0)
        outcome = np.where(all_tied, 1 / np.arange(1, len(by_place) + 1).prod(), steps.prod(axis=0))
        return self.masked(outcome, orders)

    def masked(self, terms: Floats, orders: list[Order]) -> Floats:
        exists = np.isfinite(self.eigenvalues[:, np.subtract(orders, 1)]).all(axis=-1)
        return np.where(exists, terms, np.nan)


def ordering_law(variances: Floats, orders: list[Order]) -> Floats:
    """The chance of each order, all of two components or all of three, along the last axis."""
    by_place = np.moveaxis(variances[..., np.subtract(orders, 1)], -1, 0)
    return arctan_law(*by_place) if len(by_place) == 2 else joint_ordering_law(*by_place)


def panels(components: pd.DataFrame) -> dict[tuple[str, str], Panel]:
    """The dissertation's own analysis, by database and kernel."""
    groups = as_described(components).groupby(["database", "kernel"], sort=False)
    return {key: Panel.of(rows) for key, rows in groups}
