"""results/audit.csv, from the studies' own rows."""

import pandas as pd

from reproduction.audit.rows import read_audit
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy


def main(job: Job) -> None:
    write_tidy(pd.concat(map(read_audit, job.inputs("parts"))), job.output("audit"))
