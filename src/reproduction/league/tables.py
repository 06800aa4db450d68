"""The league's tables of errors."""

from itertools import product
from typing import Any

import pandas as pd

from reproduction.engine.job import Job
from reproduction.league.designs import DESIGNS, SIGMA
from reproduction.league.regimes import REGIMES
from reproduction.league.summary import POOLED, REGIME
from reproduction.render.tables import NOT_RUN, write_table
from reproduction.render.tidy import read_tidy

_TASKS = (("CPU", 1), ("CPU", 2), ("E. coli", 2), ("Vowel", 2))
_RULES = {"linear": "linear", "neighbours": "10-NN"}
_MARKS = (
    "(k) means that only k samples were fitted; “undetermined”, that the method found too few "
    "directions; “refused”, that it does not take such data."
)


def setting(summary: pd.DataFrame) -> str:
    """The part of a caption that says what was simulated."""
    return f"σ = {SIGMA}, d known, {_samples(summary)}, n = 200 and p = 10 unless p > n"


def _samples(summary: pd.DataFrame) -> str:
    fewest, most = summary.loc[summary["model"] != POOLED, "samples"].agg(["min", "max"])
    slow = f" and {fewest} for the slow methods" * int(fewest < most)
    return f"{most} samples a model{slow}"


def _estimate(mean: float, se: float, digits: int) -> str:
    return f"{mean:.{digits}f}" + ("" if pd.isna(se) else f" ± {se:.{digits}f}")


def _distance(row: Any) -> str:
    if not row.fitted:
        return "refused" if row.refused == row.samples else "undetermined"
    return _estimate(row.mean, row.se, 3) + f" ({row.fitted})" * (row.fitted < row.samples)


def by_method(rows: pd.DataFrame, columns: str, cells: Any) -> pd.DataFrame:
    """`cells` laid out with a row for each method and a column for each value of `columns`."""
    table = rows.assign(cell=cells).pivot(index="method", columns=columns, values="cell")
    table = table.loc[rows["method"].unique(), rows[columns].unique()]
    return table.rename(columns={name: design.title for name, design in DESIGNS.items()})


def _distances(rows: pd.DataFrame, columns: str) -> pd.DataFrame:
    table = by_method(rows, columns, [_distance(row) for row in rows.itertuples()])
    return table.reset_index(names="Method")


def _predictions(errors: pd.DataFrame) -> pd.DataFrame:
    cells = {
        (row.method, row.d, row.data, row.rule): (
            _estimate(row.error, row.se, 3) if row.outcome == "fitted" else row.outcome
        )
        for row in errors.itertuples()
    }
    methods = list(errors["method"].unique()) or ["Every method"]
    table = pd.DataFrame({"Method": methods})
    for (data, d), (rule, title) in product(_TASKS, _RULES.items()):
        table[f"{data} ({d}), {title}"] = [cells.get((m, d, data, rule), NOT_RUN) for m in methods]
    return table


def main(job: Job) -> None:
    summary = read_tidy(job.input("summary"), text=("model",))
    overall = summary["model"] == POOLED
    write_table(
        job,
        "league_overall",
        _distances(summary[overall], "design"),
        "New work: the league table. Mean over Models 1–4 of the distance "
        f"(10.1), ± its Monte Carlo standard error ({setting(summary)}). A sample that a method "
        f"does not fit counts as a random guess. {_MARKS}",
    )
    for name, design in DESIGNS.items():
        rows = summary[~overall & (summary["design"] == name)]
        write_table(
            job,
            f"league_{name}",
            _distances(rows.assign(model="Model " + rows["model"]), "model"),
            f"New work: the league with {design.description}. Mean distance (10.1) ± its Monte "
            f"Carlo standard error ({setting(summary)}). {_MARKS}",
        )
    rows = summary[summary["design"] == REGIME]
    titles = {name: f"{each.title} ({each.n} × {each.p})" for name, each in REGIMES.items()}
    write_table(
        job,
        "league_regimes",
        _distances(rows.assign(model=rows["model"].map(titles)), "model"),
        "New work: the league on designs that call for a specialist, with their rows × columns. "
        f"Mean distance (10.1) ± its Monte Carlo standard error (d known, {_samples(summary)}). "
        f"A method that can condition on the groups does so. {_MARKS}",
    )
    write_table(
        job,
        "league_prediction",
        _predictions(read_tidy(job.input("prediction"))),
        "New work: five-fold cross-validated prediction from (1) or (2) directions, refitted in "
        "each fold. Mean squared error of log performance for CPU, error rate for the others, "
        "± a standard error over rows (over speakers for Vowel, whose folds part them). "
        "“Linear” is least squares or logistic regression, so the rows PCR and PLS are those "
        "methods as usual; “10-NN” is ten nearest neighbours on the standardised scores.",
    )
