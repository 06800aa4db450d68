"""The studies' tidy files, for the steps that look across all of them."""

from functools import cached_property

import pandas as pd

from reproduction.audit.rows import read_audit
from reproduction.chapter5.design import read_results
from reproduction.chapter5.panels import Panel, panels
from reproduction.engine.job import Job
from reproduction.render.tidy import read_tidy


class Results:
    """Gives each input of a job by its name, as a data frame."""

    def __init__(self, job: Job) -> None:
        self.job = job

    def __getitem__(self, name: str) -> pd.DataFrame:
        return read_tidy(self.job.input(name), text=("table", "model", "row", "response"))

    @cached_property
    def audit(self) -> pd.DataFrame:
        return read_audit(self.job.input("audit"))

    @cached_property
    def as_run(self) -> pd.DataFrame:
        return self.audit[self.audit["variant"] == "as_run"]

    @cached_property
    def panels(self) -> dict[tuple[str, str], Panel]:
        return panels(read_results(*self.job.inputs("components")))
