"""A finding for each printed number that differs from ours."""

from collections.abc import Iterator

from reproduction.audit.causes import CAUSES
from reproduction.audit.results import Results
from reproduction.audit.rows import SUFFIXES
from reproduction.findings.rows import Finding, dissertation, second_paper, stems

_QUANTITIES = {
    "mean": "mean distance",
    "mean_sd": "standard deviation",
    "pi_hat": "mean of the arctan law",
    "p_hat": "observed share",
    "count": "count",
    "share": "value",
}


def disagreements(run: Results) -> Iterator[Finding]:
    for row in run.as_run.to_dict("records"):
        for suffix in (suffix for suffix in SUFFIXES if row[f"finding{suffix}"]):
            printed, ours, allowed, decimals, key = (
                row[name + suffix]
                for name in ("published", "reproduced", "tolerance", "decimals", "cause")
            )
            what, decimals = _QUANTITIES[row["quantity"] + suffix], int(decimals)
            place, items = dissertation(f"Table {row['table']}"), stems([row["table"]])
            cell = f"{row['row']}, {row['column']}"
            if row["study"] == "chapter5":
                cell = f"{row['column']}, components {row['row']}"
            if row["study"] == "hilbert":
                place, items, cell = second_paper("section 3"), "hilbert_1", row["row"]
            yield Finding(
                id=row[f"finding{suffix}"],
                kind="disagreement",
                study=row["study"],
                place=place,
                items=items,
                title=f"{cell}: {what}",
                statement=f"The printed {what} is {printed:.{decimals}f} ({cell}).",
                evidence=(
                    f"Ours is {ours:.3f}. The gap of {abs(ours - printed):.3f} exceeds the "
                    f"tolerance of {allowed:.3f}. {CAUSES[key].explanation}"
                ),
                verdict="differs",
                cause=key,
                see=CAUSES[key].see,
                printed=printed,
                ours=ours,
                tolerance=allowed,
                decimals=decimals,
            )
