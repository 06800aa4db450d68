import os
import shutil

import pytest

pytestmark = pytest.mark.slow


def has(plan, *prefixes):
    return any(rule.startswith(prefixes) for rule in plan)


SIMULATIONS = (
    "chapter10_simulate",
    "hilbert_simulate",
    "league_simulate",
    "chapter5_comp",
    "fetch",
)


def test_a_finished_run_verifies_and_has_nothing_to_do(finished):
    assert finished.planned() == {}
    assert "Every result is whole" in finished.reproduce("--verify")
    assert "Quick run" in (finished.root / "quick/results/tables/table_10_1.md").read_text()


def test_dates_and_snakemakes_own_state_do_not_matter(finished, scratch):
    shutil.rmtree(finished.root / scratch / ".snakemake")
    folders = [finished.root / name for name in ("workflow", "data", scratch)]
    paths = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    for position, path in enumerate([*paths, finished.root / "src/svmir/inverse/sir.py"]):
        os.utime(path, (1e9 + 7919 * position % 1000,) * 2)
    assert finished.planned(out=scratch) == {}


def test_comments_and_docstrings_rerun_nothing(finished):
    with (
        finished.edited("src/svmir/inverse/save.py", "The eigenvectors of", "Eigenvectors of"),
        finished.edited("src/svmir/core/slicing.py", "# Counting beats", "\n    # To count beats"),
        finished.edited("workflow/rules/chapter10.smk", "Every cell's", "Each cell's"),
    ):
        assert finished.planned() == {}


@pytest.mark.parametrize(
    ("file", "old", "new", "rerun", "kept"),
    [
        (
            "src/svmir/inverse/save.py",
            "stacked.T @",
            "2 * stacked.T @",
            ("chapter10_simulate", "league", "chapter11"),
            ("chapter5", "hilbert", "fetch"),
        ),
        (
            "src/svmir/forward/kdr.py",
            "import numpy as np",
            "import numpy as np\n\nnp.seterr()",
            ("league",),
            ("chapter10", "chapter5", "hilbert"),
        ),
        (
            "src/reproduction/chapter10/models.py",
            "u + v + 1",
            "u + v + 2",
            ("chapter10_simulate", "audit"),
            ("chapter5", "chapter11", "hilbert"),
        ),
        (
            "data/manifests/arc.csv",
            "BigMac",
            "Bread",
            ("fetch", "chapter5"),
            ("chapter10", "hilbert", "league"),
        ),
        (
            "workflow/config.yaml",
            "paths: 500",
            "paths: 400",
            ("hilbert", "audit"),
            ("chapter", "league", "fetch"),
        ),
        (
            "workflow/config.yaml",
            "font_size: 9",
            "font_size: 8",
            ("hilbert_figure", "report"),
            SIMULATIONS,
        ),
        (
            "src/svmir/display/palette.py",
            "#0072B2",
            "#000000",
            ("hilbert_figure",),
            SIMULATIONS,
        ),
        (
            "data/published/chapter10.csv",
            "0.09,0.021",
            "0.19,0.021",
            ("chapter10_audit",),
            SIMULATIONS,
        ),
    ],
)
def test_a_change_reruns_what_depends_on_it_and_no_more(finished, file, old, new, rerun, kept):
    shutil.rmtree(finished.root / "quick/.snakemake", ignore_errors=True)
    with finished.edited(file, old, new):
        plan = finished.planned()
    assert all(has(plan, prefix) for prefix in rerun), plan
    assert not has(plan, *kept), plan


def test_a_dry_run_with_other_settings_loses_nothing(finished):
    assert has(finished.planned("--config", "seed=1"), "chapter10_simulate")
    assert finished.planned() == {}


def test_one_figure_asked_for_by_name_is_not_stale(finished, scratch):
    before = finished.printed(scratch)
    with finished.edited(
        "src/reproduction/render/figures.py", '"axes.spines.top": False', '"axes.spines.top": True'
    ):
        finished.reproduce("figures/figure_5_1.png", out=scratch)
    after = finished.printed(scratch)
    assert after["figure_5_1.png"] != before["figure_5_1.png"]
    assert after["figure_11_1.png"] == before["figure_11_1.png"]


def test_a_committed_png_does_not_pass_for_a_result(finished):
    (finished.root / "fresh/figures").mkdir(parents=True)
    shutil.copy(finished.root / "quick/figures/hilbert_1.png", finished.root / "fresh/figures")
    assert has(finished.planned("figures/hilbert_1.png", out="fresh"), "hilbert_simulate")


def test_more_replicates_keep_the_earlier_ones(finished):
    plan = finished.planned("--config", "chapter10={replicates: 9}")
    assert plan["chapter10_simulate"] == 1
    assert "chapter10_tables" in plan


def test_verify_names_what_is_edited_missing_or_out_of_date(finished, scratch):
    (finished.root / scratch / "results/tables/table_10_2.md").write_text("better numbers")
    (finished.root / scratch / "figures/figure_5_1.pdf").unlink()
    with finished.edited("workflow/config.yaml", "paths: 500", "paths: 400"):
        findings = finished.reproduce("--verify", out=scratch, succeeds=False)
    assert "edited: results/tables/table_10_2.md" in findings
    assert "missing: figures/figure_5_1.pdf" in findings
    assert "out of date: figures/hilbert_1.png" in findings
    assert "table_10_3" not in findings


def test_an_unknown_key_is_an_error(finished):
    output = finished.reproduce("--config", "chapter10={replicats: 9}", succeeds=False)
    assert "'replicats' was unexpected" in output


def test_a_changed_setting_reruns_a_step_that_snakemake_remembers(finished, scratch):
    before = finished.printed(scratch)["hilbert_2.png"]
    finished.reproduce("figures/hilbert_2.png", "--config", "seed=1", out=scratch)
    assert finished.printed(scratch)["hilbert_2.png"] != before
    finished.reproduce("figures/hilbert_2.png", out=scratch)
    assert finished.printed(scratch)["hilbert_2.png"] == before
