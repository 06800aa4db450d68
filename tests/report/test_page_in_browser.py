"""The page of a finished run, used as a reviewer would use it."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from reproduction.audit.rows import read_audit
from reproduction.console import file_of
from reproduction.findings.rows import read_findings
from reproduction.paths import PROJECT

pytestmark = pytest.mark.slow

NOTEBOOKS = [f"notebooks/{path.stem}.html" for path in sorted(PROJECT.glob("notebooks/*.ipynb"))]
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
# A4 less the page's margins, in CSS pixels.
PAPER = 703


@pytest.fixture(scope="module")
def report(finished_run):
    return finished_run / "results/report.html"


@pytest.fixture(scope="module")
def opened(visit, report):
    """The page is large, so the tests share one copy for each device."""
    return {"desk": visit(report), "phone": visit(report, **PHONE)}


def as_new(page):
    page.evaluate(
        """() => {
            window.first ??= [...document.querySelectorAll('details[open]')];
            document.querySelectorAll("details").forEach(one => one.open = first.includes(one));
            scrollTo(0, 0);
        }"""
    )
    return page


@pytest.fixture
def page(opened):
    opened["desk"].set_viewport_size({"width": 1280, "height": 800})
    opened["desk"].emulate_media(media="screen")
    return as_new(opened["desk"])


@pytest.fixture
def phone(opened):
    return as_new(opened["phone"])


@pytest.fixture
def findings(finished_run):
    return read_findings(finished_run / "results/findings.csv")


def in_view(page, selector):
    """Whether the element's top is on the screen, with nothing over it."""
    return page.eval_on_selector(
        selector,
        """each => {
            const box = each.getBoundingClientRect();
            return each.contains(document.elementFromPoint(Math.max(box.x, 20) + 6, box.y + 6));
        }""",
    )


def test_the_page_is_whole_short_and_fits_wide_and_narrow(page, report, finished_run):
    assert page.evaluate("document.documentElement.scrollHeight") < 16 * 800
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(each => each.id)")
    assert len(ids) == len(set(ids))
    assert {path.stem for path in finished_run.glob("results/captions/*.txt")} <= set(ids)
    for link in set(page.evaluate("[...document.links].map(each => each.getAttribute('href'))")):
        if not link.startswith("data:"):
            assert link[1:] in ids if link[0] == "#" else (report.parent / link).is_file()
    assert not re.search(r"\bnan\b|\bNone\b(?! of)", page.text_content("main"))
    page.evaluate(UNFOLD)
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_fits_a_phone_and_leads_back(visit, report, name):
    page = visit(report.parent / name, 360)
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.keyboard.press("End")
    assert in_view(page, "nav a")
    assert page.eval_on_selector("nav a", "link => link.href") == report.as_uri()


def test_the_first_screen_holds_the_verdict_and_the_counts_without_shorthand(page, report):
    box = page.locator("#summary").bounding_box()
    assert box["y"] + box["height"] <= 800
    text = page.inner_text("#summary")
    audit = read_audit(report.with_name("audit.csv")).query("study == 'chapter10'")
    for column in ("verdict", "verdict_sd"):
        counts = audit.query("variant == 'as_run'")[column].value_counts()
        assert f"{counts['agrees']} of {counts['agrees'] + counts['differs']} agree" in text
    assert "support vector machine inverse regression (SVMIR)" in text
    assert set(re.findall(r"\b[A-Z]{2,}\b|Π|P̂", text)) == {"SVMIR"}


def test_each_abbreviation_is_spelt_out(page):
    text = " ".join(
        page.locator("section:not(#data, #run, #own) :is(p, th, li)").all_text_contents()
    )
    # AX is a product of matrices.
    known = {*re.findall(r"\w+", page.inner_text("#glossary")), "AX"}
    assert set(re.findall(r"\b[A-Z]{2,}\b", text)) <= known


def test_each_count_of_what_differs_leads_to_so_many_rows(page):
    for link in page.locator(".counts a.bad").all():
        link.click()
        target = page.locator(link.get_attribute("href"))
        assert in_view(page, link.get_attribute("href"))
        count, rows = int(link.inner_text().split()[0]), target.locator("tbody tr:visible")
        if rows.count():
            assert rows.count() == count
            assert all(rows.first.locator("td").all_inner_texts())
            assert target.locator("thead th").all_inner_texts()[1:] == [
                *("Printed", "Ours", "Gap", "Tolerance", "Cause")
            ]
        else:
            assert target.locator("article:visible").count() >= count


def test_each_disagreement_is_marked_in_its_table(page, report):
    audit = read_audit(report.with_name("audit.csv"))
    shown = audit[(audit["variant"] == "as_run") | (audit["study"] == "chapter10")]
    differing = (shown[["verdict", "verdict_sd"]] == "differs").sum().sum()
    assert page.locator("mark").count() == differing


@pytest.mark.parametrize("device", ["mouse", "touch", "keyboard"])
def test_any_finding_is_two_steps_from_the_top(page, phone, findings, device):
    page = phone if device == "touch" else page
    listed = page.eval_on_selector_all("#index a", "links => links.map(link => link.hash.slice(1))")
    assert set(findings["id"]) <= set(listed)

    def follow(selector):
        if device == "keyboard":
            page.press(selector, "Enter")
        else:
            (page.tap if device == "touch" else page.click)(selector)

    for name in findings.groupby("kind")["id"].last()[["disagreement", "theorem", "erratum"]]:
        assert in_view(page, "nav a[href='#index']")
        follow("nav a[href='#index']")
        follow(f"#index a[href='#{name}']")
        assert in_view(page, f"#{name}"), name


def test_the_keyboard_reaches_the_index_and_goes_on_from_there(page):
    page.focus("nav a[href='#top']")
    for key in ("Tab", "Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.matches('#index a')")


def test_a_failed_theorem_is_stated_with_its_reason_and_unlike_a_control(page, findings):
    control = page.locator("article.control").first
    look = "each => getComputedStyle(each).borderLeft"
    for row in findings.query("kind == 'theorem' and verdict == 'fails'").itertuples():
        shown = page.locator(f"article#{row.id}, article:has(#{row.id})")
        assert row.statement in shown.inner_text()
        assert shown.locator("a[href^='#erratum-']").count()
        assert shown.evaluate(look) != control.evaluate(look)


def test_a_figure_says_what_was_claimed_and_can_be_enlarged_and_saved(page, finished_run):
    page.click("nav a[href='#index']")
    page.click("#index a[href='#figure_11_3']")
    figure = page.locator("#figure_11_3")
    assert figure.locator(".about .badge:visible").count()
    small = figure.locator("img").bounding_box()["width"]
    figure.locator("button.picture").press("Enter")
    assert page.locator("dialog img").bounding_box()["width"] > 1.5 * small
    page.keyboard.press("Escape")
    assert not page.is_visible("dialog")
    with page.expect_download() as saved:
        figure.get_by_text("Save as PNG").click()
    assert saved.value.suggested_filename == "figure_11_3.png"
    assert (
        saved.value.path().read_bytes() == (finished_run / "figures/figure_11_3.png").read_bytes()
    )
    assert "Figure 5.1." in page.inner_text("#figure_5_1 summary")


def test_on_a_phone_row_labels_stay_and_tolerances_show(phone):
    phone.tap("nav a[href='#index']")
    phone.tap("#index a[href='#table_10_11']")
    table = phone.locator("#table_10_11 .scroll")
    table.evaluate("each => each.scrollLeft = each.scrollWidth")
    assert table.evaluate("each => each.scrollLeft") > 0
    for cell in (table.locator("tbody th").first, table.locator("td.tolerance").last):
        box = cell.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE["width"]


def test_print_cuts_no_table_and_hides_no_fold(page):
    page.set_viewport_size({"width": PAPER, "height": 800})
    page.emulate_media(media="print")
    lost = """[...document.querySelectorAll('main :is(table, article, img)')]
        .filter(each => !each.checkVisibility()
            || each.getBoundingClientRect().right > innerWidth + 1)
        .map(each => each.closest('[id]').id)"""
    assert page.evaluate(lost) == []


def test_each_rebuild_command_is_a_real_target(page, finished_run, tmp_path):
    commands = [shlex.split(text) for text in page.locator("code.command").all_text_contents()]
    assert {program for program, *_ in commands} == {"make"}
    names = {name for _, *given in commands for name in given}
    plan = subprocess.run(
        ["make", "--dry-run", *names], cwd=PROJECT, capture_output=True, text=True, check=True
    )
    asked = re.findall(r'--item "(.+)"', plan.stdout)
    assert len(asked) == len(names) > 40
    overrides = json.loads((finished_run / "results/.run.json").read_bytes())["overrides"]
    (tmp_path / "config.json").write_text(json.dumps(overrides))
    command = [sys.executable, "-m", "reproduction", "--out", tmp_path, "--dry-run", "--quiet"]
    command += ["--configfile", tmp_path / "config.json", "--", *map(file_of, asked)]
    subprocess.run(command, check=True, timeout=300)
