"""The pages and files of a finished run, opened as a reader would open them."""

import json
import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest
import yaml

from reproduction.audit.rows import read_audit
from reproduction.paths import PROJECT

pytestmark = pytest.mark.slow

QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic "
    "--no-first-run"
)
NOTEBOOKS = [f"notebooks/{path.stem}.html" for path in sorted(PROJECT.glob("notebooks/*.ipynb"))]


@pytest.fixture(scope="module")
def browser(finished_run):
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture
def page(browser, finished_run):
    with browser.new_context(offline=True, viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.goto((finished_run / "results/report.html").as_uri())
        yield page


@pytest.mark.parametrize("name", ["report.html", *NOTEBOOKS])
def test_a_page_is_whole_offline_and_fits_wide_and_narrow(page, finished_run, name):
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    address = (finished_run / "results" / name).as_uri()
    page.goto(address)
    assert requests == [address]
    assert not complaints
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_first_screen_holds_the_audits_counts(page, finished_run):
    box = page.locator("#summary").bounding_box()
    assert box["y"] + box["height"] <= 800
    audit = read_audit(finished_run / "results/audit.csv")
    rows = audit[audit["table"].str.startswith("10.") & (audit["variant"] == "as_run")]
    assert f"{(rows['verdict'] == 'agrees').sum()} of 730 means" in page.inner_text("#summary")


def test_each_disagreement_is_marked(page, finished_run):
    audit = read_audit(finished_run / "results/audit.csv")
    shown = audit[(audit["variant"] == "as_run") | audit["table"].str.startswith("10.")]
    assert (
        page.locator("mark").count() == (shown[["verdict", "verdict_sd"]] == "differs").sum().sum()
    )


def test_each_table_and_figure_is_shown_and_each_link_leads_somewhere(page, finished_run):
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(each => each.id)")
    assert len(ids) == len(set(ids))
    assert {path.stem for path in finished_run.glob("results/captions/*.txt")} <= set(ids)
    for link in page.evaluate("[...document.links].map(each => each.getAttribute('href'))"):
        assert link[1:] in ids if link[0] == "#" else (finished_run / "results" / link).is_file()
    assert not re.search(r"\bnan\b|\bNone\b", page.text_content("main"))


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
