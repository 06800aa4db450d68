"""Step: judge the 120 printed numbers of Tables 5.1-5.5."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from reproduction.audit.rows import VARIANTS, AuditRow, write_audit
from reproduction.chapter5.agreement import (
    DECIMALS,
    agrees_under,
    mean_tolerance,
    read_published,
    share_tolerance,
)
from reproduction.chapter5.design import AS_DESCRIBED, CELL, of_analysis, read_results
from reproduction.chapter5.names import PRINTED_DATABASES
from reproduction.engine.job import Job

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
    copied = copied_columns(published)
    for printed in published.to_dict("records"):
        key = tuple(printed[part] for part in CELL)
        ours, database = estimates.get(key), PRINTED_DATABASES[printed["database"]]
        for statistic, symbol in _SYMBOLS.items():
            value, allowed, note, cause = math.nan, math.nan, _why_not_run(ours), "unknown"
            if ours is not None and ours["data_sets"] > 1:
                value, allowed = ours[statistic], _tolerance(statistic, ours, printed)
                note = (
                    f"The data sets differ: {ours['data_sets']} of ours, {printed['data_sets']} "
                    "unnamed ones in print."
                )
                if (printed["table"], printed["database"]) in copied:
                    cause = "copied_column"
                elif statistic == "pi_hat":
                    cause = _cause(printed, ours, treated.get((*key, "kept")))
            for variant in VARIANTS:
                yield AuditRow(
                    study="chapter5",
                    table=printed["table"],
                    cell=f"{database}, {printed['pair']}, {symbol}",
                    row=printed["pair"],
                    column=database,
                    quantity=statistic,
                    variant=variant,
                    published=printed[statistic],
                    decimals=DECIMALS,
                    reproduced=value,
                    tolerance=allowed,
                    cause=cause,
                    note=note,
                )


def _why_not_run(ours: dict[str, Any] | None) -> str:
    if ours is None:
        return "Not run: the database could not be fetched, or the config leaves this cell out."
    return "Not run: fewer than two data sets have both components."


def _tolerance(statistic: str, ours: dict[str, Any], printed: dict[str, Any]) -> float:
    sizes = ours["data_sets"], printed["data_sets"]
    if statistic == "pi_hat":
        return mean_tolerance(ours["pi_sd"], *sizes)
    return share_tolerance(ours["p_hat"], printed["p_hat"], *sizes)


def copied_columns(published: pd.DataFrame) -> dict[tuple[str, str], str]:
    """By table and database, the earlier table whose eight numbers for it are the same."""
    first: dict[tuple[Any, ...], str] = {}
    originals = {
        (table, database): first.setdefault((database, *rows[list(_SYMBOLS)].stack()), table)
        for (table, database), rows in published.groupby(["table", "database"])
    }
    return {key: table for key, table in originals.items() if table != key[0]}


def _cause(printed: dict[str, Any], ours: dict[str, Any], kept: dict[str, Any] | None) -> str:
    if agrees_under(printed, ours, "rootless"):
        return "square_root"
    return "rounding_error" if kept is not None and agrees_under(printed, kept) else "unknown"
