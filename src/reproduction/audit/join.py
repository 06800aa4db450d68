"""results/audit.csv, from the studies' own rows, and the key to its causes."""

import pandas as pd

from reproduction.audit.causes import CAUSES
from reproduction.audit.rows import read_audit
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy


def main(job: Job) -> None:
    write_tidy(pd.concat(map(read_audit, job.inputs("parts"))), job.output("audit"))
    causes = pd.DataFrame({"cause": key} | cause._asdict() for key, cause in CAUSES.items())
    write_tidy(causes, job.output("causes"))
