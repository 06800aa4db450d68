"""Compare a run with the committed record of ours. No rule reads that record."""

import re
from pathlib import Path

import pandas as pd

from reproduction.audit.rows import read_audit
from reproduction.paths import PROJECT
from reproduction.render.tidy import read_tidy, write_tidy

REFERENCE = PROJECT / "data" / "reference.csv"
# Other hardware changes last digits, which can tip one sample in 500 between a vanished normal
# and a tiny one. That moves a mean by at most about 1.4 / 500.
AUDIT_TOLERANCE = 0.003
_KEYS = ["item", "cell"]
_DECIMAL = re.compile(r"-?\d+\.(\d+)")


def run_numbers() -> pd.DataFrame:
    """The audit's numbers, and each decimal of the other tables to within its last digit."""
    rows = []
    for row in read_audit(Path("results/audit.csv")).to_dict("records"):
        item = f"audit {row['table']} {row['variant']}"
        rows.append((item, row["cell"], row["reproduced"], AUDIT_TOLERANCE, row["verdict"]))
        if row["verdict_sd"]:
            rows.append((item, f"{row['cell']}, sd", row["reproduced_sd"], AUDIT_TOLERANCE, ""))
    for path in sorted(Path("results/tables").glob("*.csv")):
        # The audit holds Chapter 10. Times, rounding error and counts of near misses are the
        # machine's own.
        if re.match(r"table_(10_|5_noise|witness|calibration$)|.*time", path.stem):
            continue
        for (line, column), text in pd.read_csv(path, dtype=str).stack().dropna().items():
            for position, number in enumerate(_DECIMAL.finditer(text)):
                cell = f"row {line + 1}, {column}, number {position + 1}"
                rows.append((path.stem, cell, float(number[0]), 1.5 * 0.1 ** len(number[1]), ""))
    return pd.DataFrame(rows, columns=[*_KEYS, "value", "tolerance", "verdict"])


def write_reference() -> None:
    write_tidy(run_numbers().round({"value": 6}), REFERENCE)


def compare_with_reference() -> bool:
    """Print how the numbers and verdicts differ from ours. True if all are within tolerance."""
    ours = read_tidy(REFERENCE, text=(*_KEYS, "verdict"))
    both = ours.merge(
        run_numbers()[[*_KEYS, "value", "verdict"]], "left", _KEYS, suffixes=("", "_here")
    )
    gap = (both["value"] - both["value_here"]).abs()
    absent, outside = both["value_here"].isna(), gap > both["tolerance"]
    judged = both["verdict"].notna() & ~absent
    moved = judged & (both["verdict"] != both["verdict_here"])
    shown = both.loc[outside | moved, [*_KEYS, "value", "value_here", "verdict", "verdict_here"]]
    if len(shown):
        print(shown.fillna("").to_string(index=False, max_rows=40))
    print(
        f"Of {len(both)} recorded numbers, {outside.sum()} are outside the tolerance and "
        f"{absent.sum()} were not run here. {moved.sum()} of {judged.sum()} verdicts moved. "
        f"The largest difference in the audit is {gap[judged].max():.2g}."
    )
    return not (outside | absent).any()
