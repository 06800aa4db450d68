import os
import shutil
import time
import zipfile

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("part")]

SIMULATIONS = {"chapter10_simulate", "hilbert_simulate", "chapter8_fits"}
MODEL = ("src/reproduction/chapter10/models.py", "u + v + 1", "u + v + 2")
IN_1980 = time.mktime((1980, 1, 1, 0, 0, 0, 0, 0, -1))


def set_dates(folder, date):
    for position, path in enumerate(folder.rglob("*")):
        os.utime(path, (date(position),) * 2)


def test_a_finished_run_verifies_fits_in_a_zip_and_has_nothing_to_do(finished, tmp_path):
    assert finished.planned() == {}
    assert "Every result is whole" in finished.reproduce("--verify")
    assert "Quick run" in (finished.root / "quick/results/tables/table_10_1.md").read_text()
    zipfile.main(["--create", str(tmp_path / "run.zip"), str(finished.root / "quick/results")])


def test_new_dates_comments_and_docstrings_rerun_nothing(finished, scratch):
    set_dates(finished.root / scratch, lambda position: 1e9 + 7919 * position % 1000)
    with (
        finished.edited(MODEL[0], '"""', '"""More words. '),
        finished.edited(MODEL[0], "import numpy", "# A remark.\nimport numpy"),
        finished.edited("workflow/rules/chapter10.smk", '"""', '# A remark.\n"""More words. '),
    ):
        assert finished.planned(out=scratch) == {}


def test_lost_metadata_reruns_nothing(finished, scratch):
    shutil.rmtree(finished.root / scratch / ".snakemake")
    assert finished.planned(out=scratch) == {}


@pytest.mark.parametrize("date", [IN_1980, time.time() + 86_400], ids=["1980", "tomorrow"])
def test_an_edit_is_seen_without_metadata_or_profile_whatever_the_dates(finished, scratch, date):
    shutil.rmtree(finished.root / scratch / ".snakemake")
    set_dates(finished.root / scratch, lambda _: date)
    with finished.edited(*MODEL):
        plan = finished.planned("--workflow-profile", "none", out=scratch)
    assert plan.keys() & SIMULATIONS == {"chapter10_simulate"}


@pytest.mark.parametrize(
    ("file", "old", "new", "simulations"),
    [
        ("src/svmir/inverse/save.py", "\ndef ", "\nEDIT = 1\ndef ", {"chapter10_simulate"}),
        ("src/reproduction/__init__.py", '"""\n', '"""\nEDIT = 1\n', SIMULATIONS),
        ("workflow/rules/common.smk", "range(0, total", "range(size, total", SIMULATIONS),
        ("workflow/config.yaml", "paths: 500", "paths: 400", {"hilbert_simulate"}),
        ("workflow/config.yaml", "font_size: 9", "font_size: 8", set()),
        ("src/svmir/display/palette.py", "#0072B2", "#000000", set()),
    ],
)
def test_a_change_reruns_what_depends_on_it_and_no_more(finished, file, old, new, simulations):
    with finished.edited(file, old, new):
        plan = finished.planned()
    assert plan
    assert plan.keys() & SIMULATIONS == simulations


def test_a_dry_run_with_other_settings_loses_nothing(finished):
    assert "chapter10_simulate" in finished.planned("--config", "seed=1")
    assert finished.planned() == {}


def test_more_replicates_keep_the_earlier_ones(finished):
    plan = finished.planned("--config", "chapter10={replicates: 9}")
    assert plan["chapter10_simulate"] == 1
    assert "chapter10_tables" in plan


def test_fewer_replicates_make_the_summary_stale(finished, scratch):
    summary = finished.root / scratch / "results/chapter10/summary.csv"
    before = summary.read_bytes()
    finished.reproduce("--config", "chapter10={replicates: 3}", out=scratch)
    assert summary.read_bytes() != before
    # The same once more, but through the defaults, which is what `verify` reads.
    run = finished.root / scratch / "results/.run.json"
    run.write_text(run.read_text().replace('"replicates": "3"', '"replicates": 6'))
    findings = finished.reproduce("--verify", out=scratch, succeeds=False)
    assert "out of date: results/chapter10/summary.csv" in findings


def test_a_setting_changed_and_changed_back_is_followed(finished, scratch):
    before = finished.printed(scratch)
    finished.reproduce("figures/hilbert_2.png", "--config", "seed=1", out=scratch)
    changed = {name for name, digest in finished.printed(scratch).items() if digest != before[name]}
    assert changed == {"hilbert_2.png", "hilbert_2.pdf"}
    finished.reproduce(out=scratch)
    assert finished.printed(scratch) == before


def test_a_committed_png_does_not_pass_for_a_result(finished):
    (finished.root / "fresh/figures").mkdir(parents=True)
    shutil.copy(finished.root / "quick/figures/hilbert_1.png", finished.root / "fresh/figures")
    assert "hilbert_simulate" in finished.planned("figures/hilbert_1.png", out="fresh")


def test_verify_names_what_is_edited_missing_or_out_of_date(finished, scratch):
    (finished.root / scratch / "results/tables/table_10_2.md").write_text("better numbers")
    (finished.root / scratch / "figures/figure_8_1.pdf").unlink()
    (finished.root / scratch / "figures/photo.png").write_text("mine")
    with finished.edited("workflow/config.yaml", "paths: 500", "paths: 400"):
        findings = finished.reproduce("--verify", out=scratch, succeeds=False)
    assert "edited: results/tables/table_10_2.md" in findings
    assert "missing: figures/figure_8_1.pdf" in findings
    assert "out of date: figures/hilbert_1.png" in findings
    assert "table_10_3" not in findings
    assert "photo" not in findings
