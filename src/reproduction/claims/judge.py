"""Judge every claim on its study's tidy results."""

import pandas as pd

from reproduction.chapter5.design import read_results
from reproduction.chapter10.summary import read_summary
from reproduction.claims import chapter5, chapter10, chapter11, simulations
from reproduction.engine.job import Job
from reproduction.render.tidy import read_tidy, write_tidy
from reproduction.theorems.table import read_checks


def main(job: Job) -> None:
    measures = read_tidy(job.input("measures"))
    scores = read_tidy(job.input("scores"), text=("response",))
    studies = [
        ("Chapter 5", chapter5.COMPONENT_CLAIMS, read_results(*job.inputs("components"))),
        ("Chapter 5", chapter5.EQUALITY_CLAIMS, read_results(job.input("equality"))),
        ("Chapter 10", chapter10.CLAIMS, read_summary(job.input("summary"))),
        ("Chapter 10", simulations.THEOREM_CLAIMS, read_checks(job.input("checks"))),
        ("Chapter 11", chapter11.HARDWARE_CLAIMS, measures[measures["analysis"] == "hardware"]),
        ("Chapter 11", chapter11.ECOLI_CLAIMS, measures[measures["analysis"] != "hardware"]),
        ("Chapter 11", chapter11.SCORE_CLAIMS, scores[scores["analysis"] != "hardware"]),
        ("Jones and Artemiou", simulations.HILBERT_CLAIMS, read_tidy(job.input("pairs"))),
    ]
    rows = [
        {"study": study, "section": claim.section, "claim": claim.text}
        | vars(claim.finding(evidence))
        for study, claims, evidence in studies
        for claim in claims
    ]
    order = [study for study, *_ in studies]
    rows.sort(key=lambda row: (order.index(row["study"]), [*map(int, row["section"].split("."))]))
    write_tidy(pd.DataFrame(rows), job.output("claims"))
