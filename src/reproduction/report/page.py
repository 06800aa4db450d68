"""Step: results/report.html."""

from functools import partial

import yaml

from reproduction.chapter5.names import DATABASES
from reproduction.data.manifest import read_sources
from reproduction.engine.job import Job
from reproduction.render.tidy import read_tidy
from reproduction.report.account import read_account
from reproduction.report.items import data_address, label_count, origins, read_items
from reproduction.report.links import linked
from reproduction.report.pages import read_template, render
from reproduction.report.provenance import run_times, upstream_records
from reproduction.report.scorecard import SUBJECTS, differing_anchor

# The rule's inputs that list tables and figures.
SHELVES = (
    *("agreement", "calibrated", "theorems", "chapter5", "chapter8", "chapter10", "chapter11"),
    *("hilbert", "new", "own"),
)


def main(job: Job) -> None:
    records = upstream_records(job)
    made = origins(records)
    shelves = {name: read_items(job, job.inputs(name), made) for name in SHELVES}
    items = {name: item for shelf in shelves.values() for name, item in shelf.items()}
    page = render(
        job,
        "report.html",
        **read_account(job, records),
        shelves=shelves,
        items=items,
        made=made,
        linked=partial(linked, names=items),
        label_count=label_count,
        subjects=SUBJECTS,
        differing_anchor=differing_anchor,
        findings_file=data_address(job.input("findings")),
        glossary=yaml.safe_load(read_template(job, "glossary.yaml")),
        sources={
            DATABASES.get(path.stem, path.stem.upper()): read_sources(path)
            for path in job.inputs("manifests")
        },
        selection=read_tidy(job.input("selection")),
        times=run_times(records),
    )
    job.output("page").write_text(page, encoding="utf-8")
