"""Step: judge the 120 printed numbers of Tables 5.1-5.5."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from reproduction.audit.rows import AGREES, VARIANTS, AuditRow, verdict, write_audit
from reproduction.chapter5.agreement import (
    agrees_under,
    mean_error,
    read_published,
    share_error,
    tolerance,
)
from reproduction.chapter5.design import AS_DESCRIBED, CELL, of_analysis, read_results
from reproduction.chapter5.names import PRINTED_DATABASES
from reproduction.engine.job import Job

_UNKNOWN = "No cause is known."
_SYMBOLS = {"pi_hat": "Π̂", "p_hat": "P̂"}


def main(job: Job) -> None:
    published = read_published(job.input("published"))
    summary, noise = read_results(job.input("summary")), read_results(job.input("noise"))
    write_audit(audit_rows(published, summary, noise), job.output("audit"))


def audit_rows(
    published: pd.DataFrame, summary: pd.DataFrame, noise: pd.DataFrame
) -> Iterator[AuditRow]:
    """Both variants get the same values: nothing here was run otherwise than it is printed."""
    estimates = of_analysis(summary, AS_DESCRIBED).set_index(list(CELL)).to_dict("index")
    treated = noise.set_index([*CELL, "treatment"]).to_dict("index")
    for printed in published.to_dict("records"):
        key = tuple(printed[part] for part in CELL)
        ours = estimates.get(key)
        for statistic, symbol in _SYMBOLS.items():
            value, allowed, notes = math.nan, math.nan, [_why_not_run(ours)]
            if ours is not None and ours["data_sets"] > 1:
                value, error = ours[statistic], _error(statistic, ours, printed)
                allowed, gap = tolerance(error), abs(value - printed[statistic])
                notes = [
                    f"The data sets differ: {ours['data_sets']} of ours, {printed['data_sets']} "
                    f"unnamed ones in print. The gap is {gap / max(error, 1e-12):.1f} standard "
                    "errors."
                ]
                if copied := _copied_from(printed, published):
                    notes.append(f"The printed column repeats Table {copied}: a copying error.")
                elif verdict(printed[statistic], value, allowed) != AGREES:
                    kept = treated.get((*key, "kept"))
                    notes.append(_cause(printed, ours, kept) if statistic == "pi_hat" else _UNKNOWN)
            cell = f"{PRINTED_DATABASES[printed['database']]}, {printed['pair']}, {symbol}"
            for variant in VARIANTS:
                numbers = printed[statistic], value, allowed
                yield AuditRow(printed["table"], cell, variant, *numbers, " ".join(notes))


def _why_not_run(ours: dict[str, Any] | None) -> str:
    if ours is None:
        return "Not run: the database could not be fetched, or the config leaves this cell out."
    return "Not run: fewer than two data sets have both components."


def _error(statistic: str, ours: dict[str, Any], printed: dict[str, Any]) -> float:
    sizes = ours["data_sets"], printed["data_sets"]
    if statistic == "pi_hat":
        return mean_error(ours["pi_sd"], *sizes)
    return share_error(ours["p_hat"], printed["p_hat"], *sizes)


def _copied_from(printed: dict[str, Any], published: pd.DataFrame) -> str:
    """The earlier table whose eight numbers for this database are the same, or ""."""
    columns = {
        table: rows[list(_SYMBOLS)].to_numpy().tolist()
        for table, rows in published[published["database"] == printed["database"]].groupby("table")
    }
    first = next(table for table, rows in columns.items() if rows == columns[printed["table"]])
    return "" if first == printed["table"] else str(first)


def _cause(printed: dict[str, Any], ours: dict[str, Any], kept: dict[str, Any] | None) -> str:
    if agrees_under(printed, ours, "rootless"):
        return (
            f"Without the square root, as arctan(λi/λj), ours is {ours['rootless_hat']:.3f}, which "
            "agrees: the root was probably left out."
        )
    if kept is None:
        return _UNKNOWN
    found = f"Keeping eigenvalues that are only rounding error gives {kept['pi_hat']:.3f}"
    if agrees_under(printed, kept):
        return f"{found}, which agrees: a possible cause."
    return f"{found}, which still differs. {_UNKNOWN}"
