"""The run's tables and figures, each with its caption and the way to rebuild it."""

import base64
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from reproduction.engine.job import Job
from reproduction.engine.record import Record
from reproduction.render.tidy import read_tidy

_SHORT_NAMES = ("table_", "figure_", "hilbert_")
_MEDIA = {".csv": "text/csv;charset=utf-8", ".png": "image/png"}
_MOST_LABELS = 4


@dataclass(frozen=True)
class Origin:
    """How a file is made."""

    path: str
    rule: str
    code: str
    command: str


@dataclass(frozen=True)
class Item:
    """A table has `cells`, and a figure has none. `address` holds the file itself."""

    name: str
    caption: str
    origin: Origin
    address: str
    cells: pd.DataFrame | None

    @property
    def number(self) -> str:
        return printed_number(self.name)

    @property
    def subject(self) -> str:
        """The caption's first sentence."""
        return re.split(r"(?<=\.) (?=[A-ZΠ])", self.caption, maxsplit=1)[0]


def printed_number(name: str) -> str:
    """What the papers call an item, such as "Table 10.1", or "" if they do not have it."""
    if found := re.fullmatch(r"(table|figure)_(\d+)_(\d+)", name):
        return f"{found[1].capitalize()} {found[2]}.{found[3]}"
    found = re.fullmatch(r"hilbert_(\d+)", name)
    return f"Figure {found[1]} of Jones and Artemiou" if found else ""


def origins(records: list[Record]) -> dict[str, Origin]:
    return {
        path: Origin(path, record.rule, f"src/{record.module.replace('.', '/')}.py", _command(path))
        for record in records
        for path in record.outputs
    }


def _command(path: str) -> str:
    name = Path(path).stem
    return shlex.join(["make", name if name.startswith(_SHORT_NAMES) else path])


def data_address(path: Path) -> str:
    return f"data:{_MEDIA[path.suffix]};base64,{base64.b64encode(path.read_bytes()).decode()}"


def read_caption(job: Job, name: str) -> str:
    """Without the run's label and the item's number, which the page and article show apart."""
    caption = job.read(Path(f"results/captions/{name}.txt")).read_text("utf-8").strip()
    unlabelled = caption.removeprefix(f"[{job.settings['label']}] ")
    return unlabelled.removeprefix(f"{printed_number(name.removesuffix('_as_printed'))}. ")


def read_items(job: Job, paths: list[Path], made: dict[str, Origin]) -> dict[str, Item]:
    """The tables and figures among `paths`, by name, in the order given."""
    return {
        path.stem: Item(
            path.stem,
            read_caption(job, path.stem),
            made[path.as_posix()],
            data_address(path),
            read_cells(path) if path.suffix == ".csv" else None,
        )
        for path in paths
        if path.match("results/tables/*.csv") or path.match("figures/*.png")
    }


def read_cells(path: Path) -> pd.DataFrame:
    """A table as the text that was written."""
    return read_tidy(path, text=tuple(pd.read_csv(path, nrows=0))).fillna("")


def label_count(cells: pd.DataFrame) -> int:
    """How many of the first columns it takes to tell the rows apart. They stay in view."""
    counts = range(1, min(_MOST_LABELS + 1, cells.shape[1]))
    return next((count for count in counts if not cells.iloc[:, :count].duplicated().any()), 1)
