"""The files of a finished run, opened as a reader would open them."""

import json
import re
import shutil
import subprocess
import sys

import pandas as pd
import pypdf
import pytest
import yaml

from reproduction.findings.rows import read_findings
from reproduction.paths import PROJECT

pytestmark = pytest.mark.slow


def test_every_latex_table_compiles_in_one_document_and_one_alone(finished_run, tmp_path):
    if shutil.which("pdflatex") is None:
        pytest.skip("needs pdflatex")
    tables = [shutil.copy(path, tmp_path) for path in finished_run.glob("results/tables/*.tex")]
    assert len(tables) >= 17
    inputs = "".join(rf"\input{{{path.name}}}\clearpage" for path in tmp_path.glob("*.tex"))
    (tmp_path / "all.tex").write_text(
        r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{graphicx}"
        rf"\begin{{document}}{inputs}\end{{document}}"
    )
    for name in ("all", "table_10_1"):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", name]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=300)
        assert done.returncode == 0, done.stdout[-2000:].decode(errors="replace")


def test_snakemakes_own_report_gives_each_item_its_own_caption(finished_run, tmp_path):
    overrides = json.loads((finished_run / "results/.run.json").read_bytes())["overrides"]
    (tmp_path / "config.json").write_text(json.dumps(overrides))
    command = [sys.executable, "-m", "snakemake", "--snakefile", PROJECT / "Snakefile"]
    command += ["--directory", finished_run, "--configfile", tmp_path / "config.json"]
    subprocess.run([*command, "--report", tmp_path / "report.html"], check=True, timeout=600)
    text = (tmp_path / "report.html").read_text("utf-8")
    items, _ = json.JSONDecoder().raw_decode(re.split(r'var results = (?={")', text)[1])
    for number in ("10.1", "10.7", "11.1"):
        caption = items[f"results/tables/table_{number.replace('.', '_')}.csv"]["caption"]
        assert re.findall(r"Table (\d+\.\d+)\. ", caption) == [number]
    figure = items["figures/figure_11_3.png"]
    assert "Figure 11.3. " in figure["caption"]
    assert figure["job_properties"]["rule"] == "chapter11_figure"


def test_the_map_names_the_rule_and_the_code_that_made_each_output(finished_run):
    records = [json.loads(path.read_bytes()) for path in finished_run.glob("results/records/*")]
    makers = {output: record for record in records for output in record["outputs"]}
    lines = (PROJECT / "docs/map.md").read_text("utf-8").splitlines()
    rows = [re.findall("`([^`]+)`", line) for line in lines if re.match(r"\|.*\.py`", line)]
    assert len(rows) >= 37
    for *_, rule, code, output in rows:
        assert makers[output]["rule"] == rule
        assert makers[output]["module"] == "reproduction." + code[:-3].replace("/", ".")


def test_the_codecheck_manifest_names_files_that_a_run_makes(finished_run):
    manifest = yaml.safe_load((PROJECT / "codecheck.yml").read_bytes())["manifest"]
    assert not [entry for entry in manifest if not (finished_run / entry["file"]).is_file()]


def test_the_cell_notebook_recomputes_the_runs_own_number(finished_run):
    from reproduction.notebooks.cell import audit_cell
    from reproduction.notebooks.results import Results

    with pd.option_context("display.max_rows", 60, "display.max_colwidth", 50):
        cell = "model 3, outliers with (v), C = 2"
        _, comparison = audit_cell(Results(finished_run), 10.10, cell, "as_run")
    assert comparison["same as the run"].all()


def test_the_article_is_short_and_tells_each_main_finding(finished_run):
    pages = pypdf.PdfReader(finished_run / "results/report.pdf").pages
    assert 8 <= len(pages) <= 13

    def letters(text):
        return re.sub("[^a-z]", "", text.lower())

    text = letters("".join(page.extract_text() for page in pages))
    findings = read_findings(finished_run / "results/findings.csv")
    for words in (
        "Abstract",
        "Method",
        "References",
        *findings.query("weight == 'major' and kind != 'note'")["title"],
    ):
        assert letters(words) in text
    template = (PROJECT / "src/reproduction/report/templates/article.typ").read_text("utf-8")
    assert set(re.findall(r'"((?:note|claim)-[\w-]+)"', template)) <= set(findings["id"])
