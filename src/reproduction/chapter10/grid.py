"""The cells of Tables 10.1 to 10.11, and what each variant changes in them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

MODEL_NUMBERS = ("1", "2", "3", "4", "5")
COMPARED = ("SVMIR", "SIR", "SAVE", "DR")


class Cell(NamedTuple):
    """Everything that decides a distance, but for the replicate. Defaults are section 10.1's."""

    model: str
    method: str = "SVMIR"
    sigma: float = 1.0
    n: int = 200
    p: int = 10
    outliers: str = "none"
    outlier_size: float = 0.0
    covariance: str = "classical"
    C: float = 1.0
    slices: int = 5


@dataclass(frozen=True)
class Axis:
    """A table's rows within a model, or its columns: each label with the settings it stands for."""

    title: str
    levels: dict[str, dict[str, Any]]


def axis(title: str, setting: str, values: Iterable[Any], prefix: str = "") -> Axis:
    labels = {value: f"{value:g}" if isinstance(value, float) else str(value) for value in values}
    return Axis(title, {prefix + label: {setting: value} for value, label in labels.items()})


@dataclass(frozen=True)
class Place:
    """Where a cell is printed."""

    table: str
    model: str
    row_title: str
    row: str
    column: str
    cell: Cell

    @property
    def name(self) -> str:
        return f"model {self.model}, {self.row_title} {self.row}, {self.column}"


@dataclass(frozen=True)
class Layout:
    subject: str
    rows: Axis
    columns: Axis
    fixed: dict[str, Any]


_VARIANCE = {"outliers": "variance", "outlier_size": 100.0}
_MEAN = {"outliers": "mean", "outlier_size": 10.0}
_ROBUST = {"covariance": "robust"}
_METHODS = axis("method", "method", COMPARED)
_SIGMAS = axis("sigma", "sigma", (0.2, 0.5, 1.0))
_WIDTHS = axis("p", "p", (10, 50, 100))
_OUTLIERS = Axis("outliers", {"without": {}, "with (v)": _VARIANCE, "with (m)": _MEAN})

LAYOUTS = {
    "10.1": Layout("The four methods on the five models", _SIGMAS, _METHODS, {}),
    "10.2": Layout("Outliers of variance 100", _SIGMAS, _METHODS, _VARIANCE),
    "10.3": Layout(
        "Outliers of growing variance, at σ = 1",
        axis("variance", "outlier_size", (5.0, 50.0, 100.0, 200.0)),
        _METHODS,
        _VARIANCE,
    ),
    "10.4": Layout("Outliers of mean 10", _SIGMAS, _METHODS, _MEAN),
    "10.5": Layout(
        "Outliers of growing mean, at σ = 1",
        axis("mean", "outlier_size", (2.0, 10.0, 20.0, 100.0)),
        _METHODS,
        _MEAN,
    ),
    "10.6": Layout("The robust covariance, without outliers", _SIGMAS, _METHODS, _ROBUST),
    "10.7": Layout(
        "The robust covariance, with outliers of mean 10", _SIGMAS, _METHODS, _ROBUST | _MEAN
    ),
    "10.8": Layout("More predictors, without outliers, at σ = 1", _WIDTHS, _METHODS, {}),
    "10.9": Layout("More predictors, with outliers of mean 10, at σ = 1", _WIDTHS, _METHODS, _MEAN),
    "10.10": Layout(
        "SVMIR by its cost C, at σ = 1, with outliers of variance 100 (v) or of mean 10 (m)",
        _OUTLIERS,
        axis("C", "C", (0.1, 0.5, 1.0, 2.0, 10.0), prefix="C = "),
        {},
    ),
    "10.11": Layout(
        "SVMIR by its number of slices, at σ = 1, with outliers of variance 100 (v) or mean 10 (m)",
        _OUTLIERS,
        axis("slices", "slices", (2, 5, 10, 25, 50), prefix="slices = "),
        {},
    ),
}


def places() -> list[Place]:
    """All 730 printed cells, in reading order, as run."""
    return [
        Place(
            table,
            model,
            layout.rows.title,
            row,
            column,
            Cell(model, **layout.fixed | down | across),
        )
        for table, layout in LAYOUTS.items()
        for model in MODEL_NUMBERS
        for (row, down), (column, across) in product(
            layout.rows.levels.items(), layout.columns.levels.items()
        )
    ]


# The models whose printed formula does not give the printed tables.
CORRECTIONS = {"model_2": "2", "model_4": "4"}
# The corrections that each variant undoes.
VERSIONS = {
    "as_run": (),
    "as_printed": tuple(CORRECTIONS),
    **{f"without_{name}": (name,) for name in CORRECTIONS},
}


def in_version(place: Place, version: str) -> Place:
    if place.model not in (CORRECTIONS[name] for name in VERSIONS[version]):
        return place
    return replace(place, cell=place.cell._replace(model=f"{place.model}_printed"))


def distinct_cells() -> list[Cell]:
    """Each cell that any version needs, once: many are printed in several tables."""
    return sorted({in_version(place, version).cell for place in places() for version in VERSIONS})
