import re
from pathlib import Path

import pandas as pd
import yaml

from reproduction.audit.rows import AuditRow, read_audit, write_audit
from reproduction.engine.job import Job
from reproduction.paths import PROJECT
from reproduction.render.tables import write_table
from reproduction.report import pages, provenance
from reproduction.report.comparison import compare, score
from reproduction.report.items import Origin, read_items

PRINTED = [
    f"{folder}_{number}.{suffix}"
    for folder, suffix, count in [
        ("results/tables/table_5", "csv", 5),
        ("results/tables/table_10", "csv", 11),
        ("results/tables/table_11", "csv", 1),
        ("figures/figure_5", "png", 5),
        ("figures/figure_8", "png", 3),
        ("figures/figure_11", "png", 10),
        ("figures/hilbert", "png", 2),
    ]
    for number in range(1, count + 1)
]


def test_the_map_lists_every_printed_item_with_a_rule_and_code_that_exist():
    lines = (PROJECT / "docs/map.md").read_text("utf-8").splitlines()
    rows = [re.findall("`([^`]+)`", line) for line in lines if re.match(r"\|.*\.py`", line)]
    assert set(PRINTED) <= {row[-1] for row in rows}
    rules = "".join(path.read_text("utf-8") for path in PROJECT.glob("workflow/rules/*.smk"))
    for *_, rule, code, _ in rows:
        assert f"rule {rule}:" in rules
        assert (PROJECT / "src/reproduction" / code).is_file()


def test_the_codecheck_manifest_lists_every_printed_item():
    manifest = yaml.safe_load((PROJECT / "codecheck.yml").read_bytes())["manifest"]
    assert set(PRINTED) <= {entry["file"] for entry in manifest}


def test_scores_count_verdicts_and_causes(tmp_path):
    rows = [
        AuditRow("10.1", "model 1, sigma 1, SIR", "as_run", 1, 1, 0.1),
        AuditRow("10.1", "model 1, sigma 1, DR", "as_run", 1, 2, 0.1, "Likely a misprint."),
        AuditRow("10.10", "model 1, outliers without, C = 1", "as_run", 1, float("nan"), 0.1),
        AuditRow("11.1", "cytoplasm", "as_run", 1, 1, 0),
    ]
    write_audit(rows, tmp_path / "audit.csv")
    audit = read_audit(tmp_path / "audit.csv")
    counted = score(audit, "10")
    assert (counted.total, counted.agrees, counted.differs, counted.not_run) == (3, 1, 1, 1)
    assert counted.causes == [("a likely misprint", 1)]
    table = compare(audit, "10.1", "as_run")
    assert (table.rows, table.columns) == (["model 1, σ 1"], ["SIR", "DR"])


def test_a_users_text_stays_text(tmp_path, monkeypatch):
    text = "<b>price</b> & {{ 1 + 1 }}"
    monkeypatch.chdir(tmp_path)
    job = Job({"label": text}, {}, {}, {}, tmp_path)
    write_table(job, "mine", pd.DataFrame({text: [text, "007"]}), text)
    path = Path("results/tables/mine.csv")
    items = read_items(job, [path], {path.as_posix(): Origin(*[text] * 4)})
    templates = tmp_path / "templates"
    templates.mkdir()
    for template in pages.TEMPLATES.iterdir():
        (templates / template.name).write_bytes(template.read_bytes())
    (templates / "page.html").write_text(
        '{% extends "base.html" %}{% block content %}{% import "macros.html" as m %}'
        "{{ m.show(items) }}{% endblock %}"
    )
    monkeypatch.setattr(pages, "TEMPLATES", templates)
    page = pages.render(job, ["page.html", "macros.html"], items=list(items.values()))
    assert "<b>" not in page
    assert "<td>&lt;b&gt;price&lt;/b&gt; &amp; {{ 1 + 1 }}</td>" in page
    assert "<td>007</td>" in page


def test_there_is_no_commit_outside_a_checkout(tmp_path, monkeypatch):
    monkeypatch.setattr(provenance, "PROJECT", tmp_path)
    assert provenance.commit() == ""
