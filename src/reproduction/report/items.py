"""The run's tables and figures, each with its caption and the way to rebuild it."""

import base64
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from reproduction.engine.job import Job
from reproduction.engine.record import Record
from reproduction.render.tidy import read_tidy

_MAKE_TARGETS = ("table_", "figure_", "hilbert_")


@dataclass(frozen=True)
class Origin:
    """How a file is made."""

    path: str
    rule: str
    code: str
    command: str


@dataclass(frozen=True)
class Item:
    """A table has `cells`, and a figure has `image`, a PNG in base 64."""

    name: str
    caption: str
    origin: Origin
    cells: pd.DataFrame | None = None
    image: str = ""


def origins(records: list[Record]) -> dict[str, Origin]:
    return {
        path: Origin(path, record.rule, f"src/{record.module.replace('.', '/')}.py", _command(path))
        for record in records
        for path in record.outputs
    }


def _command(path: str) -> str:
    name = Path(path).stem
    return f"make {name}" if name.startswith(_MAKE_TARGETS) else f".venv/bin/snakemake {path}"


def read_items(job: Job, paths: list[Path], made: dict[str, Origin]) -> dict[str, Item]:
    """The tables and figures among `paths`, by name, in the order given."""
    items = {}
    for path in paths:
        is_table = path.match("results/tables/*.csv")
        if is_table or path.match("figures/*.png"):
            caption = job.read(Path(f"results/captions/{path.stem}.txt")).read_text("utf-8")
            items[path.stem] = Item(
                path.stem,
                caption.strip(),
                made[path.as_posix()],
                read_cells(path) if is_table else None,
                "" if is_table else base64.b64encode(path.read_bytes()).decode(),
            )
    return items


def read_cells(path: Path) -> pd.DataFrame:
    """A table as the text that was written."""
    return read_tidy(path, text=tuple(pd.read_csv(path, nrows=0))).fillna("")
