"""Chapter 10's printed means and standard deviations beside ours."""

from pathlib import Path

import numpy as np
import pandas as pd

from reproduction.audit.rows import AGREES, DIFFERS, VARIANTS, AuditRow, verdict, write_audit
from reproduction.chapter10.grid import CORRECTIONS
from reproduction.chapter10.summary import read_summary
from reproduction.engine.job import Job
from reproduction.render.tidy import read_tidy, write_tidy

PRINTED_REPLICATES = 500

CORRECTION_TEXTS = {
    "model_2": "Model 2 was run with (X2 + 1.5)², as in Li (1991); the text has (X2 + 1)²",
    "model_4": (
        "Model 4 was run as 3 sin(a/2) + 3 sin(b/4); the text has (3/2) sin(a) + (3/4) sin(b)"
    ),
}
_OUT_OF_LINE = "Likely a misprint: it is out of line with its printed neighbours, which agree."
_LIKELY_MISPRINTS = {
    ("10.5", "model 2, mean 2, SIR"): _OUT_OF_LINE,
    ("10.8", "model 4, p 100, DR"): "Likely a misprint: it repeats the same cell of Table 10.9.",
    ("10.11", "model 4, outliers with (m), slices = 10"): _OUT_OF_LINE,
}
_MISPRINTED_SDS = {
    ("10.6", "model 1, sigma 1, SVMIR"),
    ("10.7", "model 1, sigma 0.2, DR"),
    ("10.7", "model 2, sigma 0.2, SIR"),
}


def compare(summary: pd.DataFrame, published: Path) -> pd.DataFrame:
    """`summary` with the printed values, the tolerances and the verdicts on the means.

    A number agrees within half its last printed digit plus three standard errors of the
    difference between two independent simulations, ours and theirs.
    """
    printed = read_tidy(published, text=("table", "model"))
    # Cells pair by their place in reading order, since one row's label is misprinted.
    printed = printed.iloc[summary.groupby("variant").cumcount()].set_index(summary.index)
    labels = ["table", "model", "method"]
    if not (printed[labels] == summary[labels]).all(axis=None):
        raise ValueError(f"{published} does not list the cells in the tables' reading order.")
    both = np.sqrt(1 + summary["replicates"] / PRINTED_REPLICATES)
    compared = summary.assign(
        published=printed["mean"],
        published_sd=printed["sd"],
        tolerance=0.005 + 3 * summary["mean_se"] * both,
        tolerance_sd=0.0005 + 3 * summary["sd_se"] * both,
    )
    for name, ours, suffix in (("verdict", "mean", ""), ("verdict_sd", "sd", "_sd")):
        columns = (compared[f"published{suffix}"], compared[ours], compared[f"tolerance{suffix}"])
        compared[name] = list(map(verdict, *columns))
    return compared


def audit_rows(compared: pd.DataFrame) -> list[AuditRow]:
    cells = {
        (row["variant"], row["table"], row["cell"]): row for row in compared.to_dict("records")
    }
    return [
        AuditRow(
            row["table"],
            row["cell"],
            variant,
            row["published"],
            row["mean"],
            row["tolerance"],
            _note(row, _corrections_at_work(cells, table, cell) if variant == "as_printed" else []),
            row["published_sd"],
            row["sd"],
            row["tolerance_sd"],
        )
        for (variant, table, cell), row in cells.items()
        if variant in VARIANTS
    ]


def _corrections_at_work(cells: dict, table: str, cell: str) -> list[str]:
    """The corrections that change a cell which agrees as run."""
    as_run = cells["as_run", table, cell]
    return [
        name
        for name in CORRECTIONS
        if AGREES in (as_run["verdict"], as_run["verdict_sd"])
        and cells[f"without_{name}", table, cell]["mean"] != as_run["mean"]
    ]


def _note(row: dict, corrections: list[str]) -> str:
    place = (row["table"], row["cell"])
    cause = "No cause is known."
    if corrections:
        cause = "; ".join(CORRECTION_TEXTS[name] for name in corrections) + "."
    elif row["undetermined_share"] == 1:
        cause = (
            "One hyperplane determines one direction. The printed value rests on an arbitrary "
            "null vector for the second, where ours is drawn uniformly."
        )
    notes = []
    if row["verdict"] == DIFFERS:
        notes.append(cause if corrections else _LIKELY_MISPRINTS.get(place, cause))
    if row["verdict_sd"] == DIFFERS and place in _MISPRINTED_SDS:
        notes.append("The printed standard deviation has lost a digit.")
    elif row["verdict_sd"] == DIFFERS and notes != [cause]:
        notes.append(f"The standard deviation differs. {cause}")
    if share := row["undetermined_share"]:
        notes.append(f"A random direction completed the basis in {share:.1%} of the samples.")
    if place[0] == "10.3" and place[1].startswith("model 3, variance 200"):
        notes.append("The row is labelled 100 in print.")
    return " ".join(notes)


def correction_shares(compared: pd.DataFrame) -> pd.DataFrame:
    """For each correction undone alone: the cells that it touches, and those that stop agreeing."""
    versions = {name: rows.reset_index() for name, rows in compared.groupby("variant")}
    agrees = {name: rows["verdict"] == AGREES for name, rows in versions.items()}
    shares = pd.DataFrame(
        {
            "correction": name,
            "description": CORRECTION_TEXTS[name],
            "cells": len(agrees["as_run"]),
            "touched": (versions[f"without_{name}"]["mean"] != versions["as_run"]["mean"]).sum(),
            "agree_as_run": agrees["as_run"].sum(),
            "agree_when_undone": agrees[f"without_{name}"].sum(),
            "explained": (agrees["as_run"] & ~agrees[f"without_{name}"]).sum(),
        }
        for name in CORRECTIONS
    )
    return shares.assign(share=shares["explained"] / shares["cells"])


def main(job: Job) -> None:
    compared = compare(read_summary(job.input("summary")), job.input("published"))
    write_audit(audit_rows(compared), job.output("audit"))
    write_tidy(correction_shares(compared), job.output("corrections"))
