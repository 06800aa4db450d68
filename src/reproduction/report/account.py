"""What the page and the article both draw on."""

from pathlib import Path
from typing import Any

from reproduction.audit.rows import read_audit
from reproduction.chapter10.audit import PRINTED_REPLICATES
from reproduction.engine.job import Job
from reproduction.engine.record import Record
from reproduction.findings.rows import read_findings
from reproduction.hilbert.audit import PRINTED_REPEATS
from reproduction.render.tidy import read_tidy
from reproduction.report import verdict
from reproduction.report.groups import Findings
from reproduction.report.numbers import AS_PRINTED, AS_RUN, QUANTITIES, Numbers
from reproduction.report.provenance import commit, versions
from reproduction.report.scorecard import scorecard


def _rows(path: Path) -> list[Any]:
    return list(read_tidy(path).astype(object).fillna("").itertuples(index=False))


def read_account(job: Job, records: list[Record]) -> dict[str, Any]:
    """The names that the templates use. `literal` is Chapter 10 with its text left uncorrected."""
    numbers = Numbers.from_audit(read_audit(job.input("audit")))
    as_run = numbers.where(variant=AS_RUN)
    findings = Findings.from_frame(read_findings(job.input("findings")))
    literal = numbers.where(variant=AS_PRINTED, study="chapter10")
    calibration = _rows(job.input("calibration"))
    full_size = (
        job.settings["chapter10"]["replicates"] >= PRINTED_REPLICATES
        and job.settings["hilbert"]["repeats"] >= PRINTED_REPEATS
    )
    return {
        "settings": job.settings,
        "printed_replicates": PRINTED_REPLICATES,
        "numbers": as_run,
        "literal": literal,
        "quantities": QUANTITIES,
        "findings": findings,
        "main_findings": findings.main() if full_size else [],
        "verdict": verdict.Verdict.of(as_run, findings, full_size=full_size),
        "largely": verdict.LARGELY,
        "causes": {row.cause: row for row in _rows(job.input("causes"))},
        "corrections": _rows(job.input("corrections")),
        "scorecard": scorecard(as_run, literal, findings, calibration),
        "unavailable": list(dict.fromkeys(line for each in records for line in each.unavailable)),
        "kept": {name for each in records for name in each.kept},
        "versions": versions(records),
        "commit": commit(),
    }
