"""Gather the run's results, and write results/report.html."""

from functools import partial
from pathlib import Path

from reproduction.audit.rows import read_audit
from reproduction.chapter5.names import DATABASES
from reproduction.chapter10.audit import PRINTED_REPLICATES
from reproduction.chapter10.summary import read_summary
from reproduction.data.manifest import read_sources
from reproduction.engine.job import Job
from reproduction.hilbert.audit import PRINTED_REPEATS
from reproduction.render.tidy import read_tidy
from reproduction.report.comparison import compare, score
from reproduction.report.items import origins, read_items
from reproduction.report.pages import render
from reproduction.report.provenance import commit, run_times, upstream_records, versions
from reproduction.theorems.table import read_checks

SECTIONS = ("summary", "studies", "corrections", "errata", "theorems", "claims", "provenance")
STUDIES = ("chapter5", "chapter8", "chapter10", "chapter11", "hilbert", "theorems", "new", "own")


def main(job: Job) -> None:
    records = upstream_records(
        [Path(name) for files in job.named_inputs.values() for name in files]
    )
    made, audit = origins(records), read_audit(job.input("audit"))
    summary = read_summary(job.input("summary"))
    page = render(
        job,
        [f"{name}.html" for name in ("report", "macros", *SECTIONS)],
        settings=job.settings,
        items={study: read_items(job, job.inputs(study), made) for study in STUDIES},
        printed={"replicates": PRINTED_REPLICATES, "repeats": PRINTED_REPEATS},
        made=made,
        audit=audit,
        compare=partial(compare, audit),
        score=partial(score, audit),
        simulated=summary[summary["variant"] == "as_run"],
        corrections=read_tidy(job.input("corrections")),
        checks=read_checks(job.input("checks")),
        claims=read_tidy(job.input("claims"), text=("section",)),
        unavailable=list(dict.fromkeys(line for record in records for line in record.unavailable)),
        sources={
            DATABASES.get(path.stem, path.stem.upper()): read_sources(path)
            for path in job.inputs("manifests")
        },
        selection=read_tidy(job.input("selection")),
        times=run_times(records),
        versions=versions(records),
        commit=commit(),
    )
    job.output("page").write_text(page, encoding="utf-8")
