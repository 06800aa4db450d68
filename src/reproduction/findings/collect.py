"""Step: gather every finding. claims.csv is the claims alone, in fewer columns."""

from collections.abc import Iterator

import pandas as pd

from reproduction.audit.results import Results
from reproduction.claims.groups import groups
from reproduction.claims.judging import SUPPORTED, UNSUPPORTED
from reproduction.engine.job import Job
from reproduction.findings.disagreements import disagreements
from reproduction.findings.errata import table_errata
from reproduction.findings.notes import notes
from reproduction.findings.questions import questions
from reproduction.findings.reading import NOTES, SLIPS
from reproduction.findings.rows import (
    MAJOR,
    MINOR,
    OURS,
    PAPER,
    Finding,
    dissertation,
    second_paper,
    write_findings,
)
from reproduction.findings.rules import rules
from reproduction.findings.theorems import theorem_checks, theorem_errata
from reproduction.render.tidy import write_tidy

_STUDIES = {
    "chapter5": "Chapter 5",
    "chapter10": "Chapter 10",
    "chapter11": "Chapter 11",
    "hilbert": "Jones and Artemiou",
}


def claims(run: Results) -> Iterator[tuple[str, Finding]]:
    """Each claim's finding, behind its section."""
    redrawn = run["stability"]
    for study, own, results, _, too_few in groups(run):
        for claim in own:
            again = redrawn.loc[redrawn["id"] == claim.id, "redrawn"]
            judged = claim.judgement(results).guarded(again, too_few)
            headline = dict(zip((SUPPORTED, UNSUPPORTED), claim.headlines or (), strict=False))
            where = "Chapter 12" if claim.section == "12" else f"section {claim.section}"
            finding = Finding(
                id=claim.id,
                kind="claim",
                origin=OURS if claim.ours else PAPER,
                study=study,
                place=second_paper(where) if study == "hilbert" else dissertation(where),
                items=claim.items,
                title=headline.get(judged.verdict, claim.title),
                statement=claim.text,
                evidence=judged.evidence,
                verdict=judged.verdict,
                weight=MAJOR if judged.verdict in headline else MINOR,
                see=claim.see,
            )
            yield claim.section, finding


def main(job: Job) -> None:
    run = Results(job)
    checks, studies = run["checks"], list(_STUDIES)
    judged = sorted(
        claims(run),
        key=lambda pair: (studies.index(pair[1].study), [*map(int, pair[0].split("."))]),
    )
    findings = [
        *notes(run),
        *(finding for _, finding in judged),
        *theorem_errata(checks),
        *table_errata(run),
        *SLIPS,
        *disagreements(run),
        *theorem_checks(checks),
        *questions(checks),
        *NOTES,
        *rules(run),
    ]
    write_findings(findings, job.output("findings"))
    rows = [
        (_STUDIES[each.study], section, each.statement, each.evidence, each.verdict)
        for section, each in judged
    ]
    columns = ["study", "section", "claim", "measure", "verdict"]
    write_tidy(pd.DataFrame(rows, columns=columns), job.output("claims"))
