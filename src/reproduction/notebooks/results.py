"""A finished run, as a notebook reads it."""

from pathlib import Path

import pandas as pd
from IPython.display import Image, display

from reproduction.audit.rows import read_audit
from reproduction.render.tidy import read_tidy
from reproduction.report.items import read_cells


class Results:
    """The run in `folder`: by default the working folder, or the one above notebooks/."""

    def __init__(self, folder: str | None = None) -> None:
        here = Path.cwd()
        self.folder = Path(folder or (here.parent if here.name == "notebooks" else here))
        if not (self.folder / "results").is_dir():
            raise FileNotFoundError(
                f"{self.folder} has no results. Run `make`, or set the parameter `folder`."
            )
        pd.set_option("display.max_colwidth", None, "display.max_rows", 200)

    def path(self, name: str) -> Path:
        return self.folder / "results" / name

    def table(self, name: str) -> None:
        self._caption(name)
        display(read_cells(self.path(f"tables/{name}.csv")))

    def figure(self, name: str) -> None:
        caption = self._caption(name)
        display(Image(filename=str(self.folder / "figures" / f"{name}.png"), alt=caption))

    def audit(self, study: str) -> pd.DataFrame:
        return read_audit(self.path(f"{study}/audit.csv"))

    def claims(self, study: str) -> pd.DataFrame:
        claims = read_tidy(self.path("claims.csv"), text=("section",))
        return claims[claims["study"] == study].drop(columns="study").set_index("section")

    def _caption(self, name: str) -> str:
        caption = self.path(f"captions/{name}.txt").read_text(encoding="utf-8").strip()
        print(caption)
        return caption
