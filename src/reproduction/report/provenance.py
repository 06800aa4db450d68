"""Where a run's data, code and time came from."""

import re
import shutil
import subprocess
from importlib import metadata

import pandas as pd

from reproduction.engine.job import Job
from reproduction.engine.record import Record, records_by_output
from reproduction.paths import PROJECT


def upstream_records(job: Job) -> list[Record]:
    """The records of the steps behind the job's inputs, without any that earlier settings left."""
    makers = records_by_output()
    pending = [path.as_posix() for name in job.named_inputs for path in job.inputs(name)]
    found = {}
    while pending:
        record = makers.get(pending.pop())
        if record is not None and (key := next(iter(record.outputs))) not in found:
            found[key] = record
            pending.extend(record.inputs)
    return [found[key] for key in sorted(found)]


def run_times(records: list[Record]) -> pd.DataFrame:
    jobs = pd.DataFrame({"rule": record.rule, "seconds": record.seconds} for record in records)
    times = jobs.groupby("rule", as_index=False)["seconds"].agg(jobs="size", seconds="sum")
    return times.sort_values("seconds", ascending=False)


def versions(records: list[Record]) -> dict[str, str]:
    """Of Python and each library that a step used, as the steps recorded them."""
    used = {
        (name, version)
        for record in records
        for name, version in record.code.items()
        if not re.match(r"(reproduction|svmir)(\.|$)", name)
    } | {("snakemake", metadata.version("snakemake"))}
    found = pd.DataFrame(sorted(used), columns=["name", "version"])
    return found.groupby("name")["version"].agg(" and ".join).to_dict()


def commit() -> str:
    """The checkout's commit, or "" outside a checkout."""
    if not (PROJECT / ".git").exists() or shutil.which("git") is None:
        return ""

    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", "-C", str(PROJECT), *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        return done.stdout.strip() if done.returncode == 0 else ""

    # A run redraws the committed figures, which is no change to what made them.
    edited = git("status", "--porcelain", "--untracked-files=no", "--", ".", ":!figures")
    return git("rev-parse", "HEAD") + (", with uncommitted changes" if edited else "")
