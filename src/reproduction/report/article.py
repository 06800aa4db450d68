"""Step: results/report.pdf, a replication article typeset with Typst.

Every text and number reaches Typst as JSON, so none of it is ever read as markup.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from reproduction.engine.job import Job
from reproduction.report.account import read_account
from reproduction.report.groups import Findings
from reproduction.report.items import printed_number, read_caption, read_cells
from reproduction.report.numbers import QUANTITIES, Number, Numbers
from reproduction.report.pages import TEMPLATES, environment
from reproduction.report.provenance import upstream_records
from reproduction.report.scorecard import SUBJECTS

_TEXTS = ("id", "kind", "origin", "study", "place", "title", "statement", "evidence")
_SOURCES = ("article.typ", "parts.typ", "works.yaml")


def _passages(job: Job, account: dict[str, Any]) -> dict[str, str]:
    macros = vars(environment(job, **account).get_template("prose.html").module)
    return {name: macro().striptags() for name, macro in macros.items() if callable(macro)}


def _finding(row: Any) -> dict[str, str]:
    return {
        name: getattr(row, name)
        for name in (*_TEXTS, "verdict", "label", "tone", "weight", "see", "items")
    }


def _groups(findings: Findings) -> list[dict[str, Any]]:
    return [
        vars(group) | {"findings": list(map(_finding, group.findings)), "text": group.counted(noun)}
        for kind, origin, noun in (
            ("theorem", "paper", "theorem"),
            ("control", "ours", "control"),
            ("claim", "paper", ""),
        )
        for group in findings.groups(kind, origin)
    ]


def _number(number: Number) -> dict[str, str]:
    labels = ("study", "table", "row", "column", "verdict", "cause")
    texts = number.texts | {name: getattr(number, name) for name in labels}
    return texts | {"quantity": QUANTITIES[number.quantity]}


def _kind_of_number(subject: str, part: Numbers) -> dict[str, Any]:
    return {
        "subject": subject,
        "agree": len(part.agreeing),
        "judged": part.judged,
        "uninformative": len(part.uninformative),
        "not_run": len(part.not_run),
        "causes": part.causes(),
    }


def _table(job: Job, path: Path) -> dict[str, Any]:
    return read_cells(path).to_dict("split") | {"text": read_caption(job, path.stem)}


def _figures(job: Job) -> dict[str, Path]:
    """Each figure's file: the PDF if the run draws one, since that stays sharp in print."""
    paths = job.inputs("figures")
    return {path.stem: path for kind in (".png", ".pdf") for path in paths if path.suffix == kind}


def article_data(job: Job, account: dict[str, Any]) -> dict[str, Any]:
    numbers, findings = account["numbers"], account["findings"]
    return {
        "label": job.settings["label"],
        "prose": _passages(job, account),
        "headline": account["verdict"].headline,
        "full_size": account["verdict"].full_size,
        "scorecard": list(map(asdict, account["scorecard"])),
        "main": list(map(_finding, account["main_findings"])),
        "findings": list(map(_finding, findings.values())),
        "groups": _groups(findings),
        "numbers": list(map(_number, numbers)),
        "kinds": {
            quantity: _kind_of_number(subject, numbers.where(study=study, quantity=quantity))
            for (study, quantity), subject in SUBJECTS.items()
        },
        "causes": {key: row._asdict() for key, row in account["causes"].items()},
        "corrections": [row._asdict() for row in account["corrections"]],
        "tables": {path.stem: _table(job, path) for path in job.inputs("tables")},
        "figures": {
            name: {
                "file": path.name,
                "of": printed_number(name),
                "text": read_caption(job, name),
                "kept": path.as_posix() in account["kept"],
            }
            for name, path in _figures(job).items()
        },
        "complete": not numbers.not_run and not account["unavailable"],
    }


def main(job: Job) -> None:
    data = article_data(job, read_account(job, upstream_records(job)))
    with TemporaryDirectory() as name:
        folder = Path(name)
        for path in (*(job.read(TEMPLATES / each) for each in _SOURCES), *_figures(job).values()):
            shutil.copyfile(path, folder / path.name)
        (folder / "data.json").write_text(json.dumps(data), encoding="utf-8")
        # Typst carries its own fonts, so the article looks the same on every machine.
        typst.compile(folder / "article.typ", job.output("article"), ignore_system_fonts=True)
