"""What a stranger sees."""

import os
import shutil
import signal
import time

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("part")]


def test_a_run_prints_a_few_lines_and_one_bar(finished):
    lines = [line for line in finished.first_output.splitlines() if line]
    assert len(lines) < 8
    assert any(line.startswith("100%|") for line in lines)


def test_a_table_is_shown_and_its_file_named(finished):
    output = finished.run("make", "table_10_1", "ARGS=--quick")
    assert "SVMIR" in output
    assert "quick/results/tables/table_10_1.md" in output


@pytest.mark.parametrize("word", ["tabel_10_1", "table_101"])
def test_a_misspelt_target_is_told_the_nearest(finished, word):
    assert "\n  table_10_1\n" in finished.run("make", word, "ARGS=--quick", succeeds=False)


def test_an_unknown_key_is_an_error(finished):
    output = finished.reproduce("--config", "chapter10={replicats: 9}", succeeds=False)
    assert "'replicats' was unexpected" in output


def test_a_quick_run_with_a_config_file_stays_quick(finished, tmp_path):
    (tmp_path / "mine.yaml").write_text("style: {font_size: 8}")
    plan = finished.run("make", "quick", f"ARGS=--dry-run --configfile {tmp_path}/mine.yaml")
    assert "hilbert_figure" in plan
    assert "_simulate" not in plan


def test_bare_snakemake_mends_a_damaged_figure_without_metadata_or_profile(finished, scratch):
    shutil.rmtree(finished.root / scratch / ".snakemake")
    (finished.root / scratch / "figures/hilbert_1.png").write_text("damaged")
    options = "--cores 1 --workflow-profile none --configfile workflow/quick.yaml --directory"
    finished.run(finished.python, "-m", "snakemake", *options.split(), scratch)
    assert finished.printed(scratch) == finished.printed()


def test_a_users_files_are_left_alone(finished, tmp_path):
    (tmp_path / "figures").mkdir()
    mine = [tmp_path / "figures/photo.png", tmp_path / "figures/hilbert_1.pdf"]
    for path in mine:
        path.write_text("mine")
    before = [path.stat().st_mtime_ns for path in mine]
    finished.planned(out=tmp_path)
    output = finished.reproduce(out=tmp_path, succeeds=False)
    assert "did not write:\n  figures/hilbert_1.pdf\nNothing was run" in output
    assert [path.stat().st_mtime_ns for path in mine] == before
    assert not (tmp_path / "results/records").exists()


def test_a_failed_step_names_its_cause_and_keeps_the_last_result(finished, scratch):
    output = finished.reproduce(
        "--config", "style={matplotlib: {no.such: 1}}", out=scratch, succeeds=False
    )
    assert "wrote no result" in output
    assert "no.such" in output
    assert "Traceback" not in output
    assert finished.printed(scratch) == finished.printed()


@pytest.mark.parametrize("moment", ["results/.stamps", "results/.staging", "results/logs"])
def test_ctrl_c_gives_no_traceback(finished, tmp_path, moment):
    command = (finished.python, "-m", "reproduction", "--out", tmp_path)
    process = finished.start(
        *command,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (tmp_path / moment).exists() and process.poll() is None:
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    output = process.communicate(timeout=60)[0]
    assert "Traceback" not in output
    assert "Interrupted" in output
    assert process.returncode == 130
