"""The measured tables that the manual includes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tabulate import tabulate

MEASURED = Path(__file__).parents[1] / "docs" / "measured"


def markdown(rows: Sequence[Mapping[str, object]]) -> str:
    """A table without the columns that are empty."""
    names = [name for name in rows[0] if any(row[name] != "" for row in rows)]
    cells = [[row[name] for name in names] for row in rows]
    return tabulate(cells, names, "github", disable_numparse=True)


def write_table(name: str, rows: Sequence[Mapping[str, object]], note: str) -> None:
    """Write docs/measured/NAME.md. The note says which command measured it."""
    MEASURED.mkdir(exist_ok=True)
    (MEASURED / f"{name}.md").write_text(f"{markdown(rows)}\n\n{note}\n", encoding="utf-8")
