"""Chapter 10's printed means and standard deviations beside ours."""

from pathlib import Path
from typing import Any

import pandas as pd

from reproduction.audit.causes import CAUSES
from reproduction.audit.rows import AGREES, DIFFERS, VARIANTS, AuditRow, verdict, write_audit
from reproduction.chapter10.agreement import DECIMALS, PRINTED_REPLICATES, allowed_gap
from reproduction.chapter10.grid import CORRECTIONS, LAYOUTS
from reproduction.chapter10.summary import KEYS, read_summary
from reproduction.engine.job import Job
from reproduction.render.tidy import read_tidy, write_tidy

# A gap is put down to chance if this share of audits between our own runs hold none wider.
COMMONLY = 0.95
CORRECTION_TEXTS = {
    "model_2": "Model 2 with (X₂ + 1.5)², as in Li (1991), where the text has (X₂ + 1)²",
    "model_4": (
        "Model 4 as 3 sin(a/2) + 3 sin(b/4), where the text has (3/2) sin(a) + (3/4) sin(b)"
    ),
}
_SUFFIXES = {"mean": "", "sd": "_sd"}
_COPIED = (
    "table",
    "cell",
    "column",
    "published",
    "tolerance",
    "published_sd",
    "tolerance_sd",
    "decimals_sd",
)
Row = dict[str, Any]


def compare(summary: pd.DataFrame, published: Path) -> pd.DataFrame:
    """`summary` with the printed values, the tolerances and the verdicts."""
    printed = read_tidy(published, text=("table", "model", "sd"))
    # Cells pair by their place in reading order, since one row's label is misprinted.
    printed = printed.iloc[summary.groupby("variant").cumcount()].set_index(summary.index)
    labels = ["table", "model", "method"]
    if not (printed[labels] == summary[labels]).all(axis=None):
        raise ValueError(f"{published} does not list the cells in the tables' reading order.")
    compared = summary.assign(decimals_sd=printed["sd"].str.split(".").str[1].str.len())
    for quantity, suffix in _SUFFIXES.items():
        theirs = printed[quantity].astype(float)
        allowed = allowed_gap(quantity, summary, summary["replicates"] / PRINTED_REPLICATES)
        compared[f"published{suffix}"], compared[f"tolerance{suffix}"] = theirs, allowed
        compared[f"verdict{suffix}"] = list(
            map(verdict, theirs, summary[quantity], allowed, strict=True)
        )
    return compared


def audit_rows(compared: pd.DataFrame, halves: pd.DataFrame) -> list[AuditRow]:
    widest = {name: rows["widest"].quantile(COMMONLY) for name, rows in halves.groupby("quantity")}
    run, letter = (compared[compared["variant"] == name].to_dict("records") for name in VARIANTS)
    rows = []
    for variant, own in zip(VARIANTS, (run, letter), strict=True):
        for row, as_run, as_printed in zip(own, run, letter, strict=True):
            causes: Row = {}
            notes = []
            for quantity, suffix in _SUFFIXES.items():
                if row[f"verdict{suffix}"] == DIFFERS:
                    cause = _cause(quantity, row, as_run, as_printed, run, widest)
                    causes[f"cause{suffix}"] = cause
                    notes += [CAUSES[cause].explanation] if cause != "unknown" else []
            if share := row["undetermined_share"]:
                notes.append(f"A random direction completed the basis in {share:.1%} of samples.")
            title = LAYOUTS[row["table"]].rows.title.replace("sigma", "σ")
            level = f"{title} {'' if title == 'outliers' else '= '}{row['row']}"
            rows.append(
                AuditRow(
                    study="chapter10",
                    row=f"Model {row['model']}, {level.replace('outliers without', 'no outliers')}",
                    quantity="mean",
                    variant=variant,
                    decimals=DECIMALS["mean"],
                    reproduced=row["mean"],
                    reproduced_sd=row["sd"],
                    note=" ".join(dict.fromkeys(notes)),
                    **{name: row[name] for name in _COPIED} | causes,
                )
            )
    return rows


def _cause(
    quantity: str, row: Row, as_run: Row, as_printed: Row, run: list[Row], widest: dict[str, float]
) -> str:
    """The first cause whose test this differing number passes."""
    suffix = _SUFFIXES[quantity]
    gap = abs(row[quantity] - row[f"published{suffix}"]) / row[f"tolerance{suffix}"]
    tests = {
        f"model_{row['model']}": as_run[f"verdict{suffix}"] == AGREES,
        "lost_digit": quantity == "sd" and row["decimals_sd"] < DECIMALS["sd"],
        "two_slices": row["undetermined_share"] == 1,
        "chance": gap <= widest.get(quantity, 0),
        "repeated": _repeats_another(row, run),
        "to_the_letter": as_printed["verdict"] == as_printed["verdict_sd"] == AGREES,
    }
    return next((cause for cause, passed in tests.items() if passed), "unknown")


def _repeats_another(row: Row, run: list[Row]) -> bool:
    """Whether a different experiment has these numbers, in this position of its table or model."""
    same = ("published", "published_sd", "row", "column")
    return any(
        all(other[name] == row[name] for name in same)
        and (other["table"] == row["table"] or other["model"] == row["model"])
        and any(other[key] != row[key] for key in KEYS)
        for other in run
    )


def correction_shares(compared: pd.DataFrame) -> pd.DataFrame:
    """For each correction undone alone: the cells that it touches, and those that stop agreeing."""
    versions = {name: rows.reset_index() for name, rows in compared.groupby("variant")}
    agrees = {name: rows["verdict"] == AGREES for name, rows in versions.items()}
    shares = pd.DataFrame(
        {
            "correction": name,
            "description": CORRECTION_TEXTS[name],
            "cells": len(agrees["as_run"]),
            "touched": (versions["as_run"]["model"] == model).sum(),
            "agree_as_run": agrees["as_run"].sum(),
            "agree_when_undone": agrees[f"without_{name}"].sum(),
            "explained": (agrees["as_run"] & ~agrees[f"without_{name}"]).sum(),
            "see": CAUSES[name].see,
        }
        for name, model in CORRECTIONS.items()
    )
    return shares.assign(share=shares["explained"] / shares["cells"])


def main(job: Job) -> None:
    compared = compare(read_summary(job.input("summary")), job.input("published"))
    write_audit(audit_rows(compared, read_tidy(job.input("halves"))), job.output("audit"))
    write_tidy(correction_shares(compared), job.output("corrections"))
