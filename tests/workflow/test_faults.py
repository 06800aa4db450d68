import json
import os
import random
import shutil
import signal
import subprocess
import time

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("part")]

FIGURES = "src/reproduction/hilbert/figures.py"


def test_one_core_and_other_batches_give_the_same_bytes(finished):
    finished.reproduce("--cores", "1", "--config", "chapter10={batch_size: 4}", out="one core")
    assert len(finished.printed()) > 30
    assert finished.printed("one core") == finished.printed()


def test_kills_lose_no_finished_work_and_change_no_byte(finished):
    command = ("make", "quick", "ARGS=--directory killed")
    records, moments = finished.root / "killed/results/records", random.Random(0)
    total = len(list((finished.root / "quick/results/records").iterdir()))
    written, redone = {}, 0
    for kill in range(total):
        process = finished.start(*command, start_new_session=True)
        # Spread the kills over the whole run, whatever the machine's speed.
        while len(list(records.glob("*"))) < kill and process.poll() is None:
            time.sleep(0.01)
        time.sleep(moments.uniform(0, 0.4))
        assert process.poll() in (None, 0), process.communicate()[0]
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        now = {path.name: path.stat().st_mtime_ns for path in records.glob("*")}
        redone += sum(now[name] != stamp for name, stamp in written.items())
        written = now
    finished.run(*command)
    assert finished.printed("killed") == finished.printed()
    finished.reproduce("--verify", out="killed")
    # Only a job killed between writing its record and telling Snakemake may run twice.
    assert redone <= total / 2 < len(written)


def test_a_second_run_in_the_folder_is_refused(finished):
    first = finished.start("make", "ARGS=--directory busy --cores 1", start_new_session=True)
    try:
        while not (finished.root / "busy/results/logs").exists():
            assert first.poll() is None
            time.sleep(0.1)
        assert "Another run is at work" in finished.reproduce(out="busy", succeeds=False)
        assert first.poll() is None
    finally:
        os.killpg(first.pid, signal.SIGKILL)
        first.communicate()


def test_a_killed_step_is_named(finished, scratch):
    fatal = "def main(job: Job) -> None:\n    import os\n    os.kill(os.getpid(), 9)\n"
    with finished.edited(FIGURES, "def main(job: Job) -> None:\n", fatal):
        output = finished.reproduce(out=scratch, succeeds=False)
    assert "hilbert_figure failed, and wrote no result: it was killed" in output
    assert finished.printed(scratch) == finished.printed()


def test_code_edited_during_a_run_is_recorded_as_it_ran(finished, scratch):
    # The first figure to be drawn edits the module, which its process has already imported.
    editing = (
        "def main(job: Job) -> None:\n    from pathlib import Path\n"
        "    print(mark := 'early')\n"
        "    Path(__file__).write_text(Path(__file__).read_text().replace(mark, 'late'))\n"
    )
    with finished.edited(FIGURES, "def main(job: Job) -> None:\n", editing):
        finished.reproduce("--cores", "1", out=scratch)
        logs = (finished.root / scratch / "results/logs").glob("hilbert_figure_*")
        assert {log.read_text() for log in logs} == {"early\n", "late\n"}
    assert finished.planned(out=scratch) == {"hilbert_figure": 2}


def test_a_damaged_intermediate_file_or_record_is_rebuilt(finished, scratch):
    results = finished.root / scratch / "results"
    batch = results / "chapter10/distances/0-2.csv"
    batch.write_bytes(batch.read_bytes()[:5000])
    (results / "records/chapter10--distances--3-5.csv.json").write_text('{"rule": "chap')
    output = finished.reproduce("results/tables/table_10_1.csv", out=scratch)
    assert "0-2.csv was changed or damaged" in output
    assert (
        batch.read_bytes()
        == (finished.root / "quick" / batch.relative_to(results.parent)).read_bytes()
    )
    assert finished.printed(scratch) == finished.printed()


def test_a_full_disk_is_named_and_leaves_nothing_that_passes_for_finished(finished):
    folder = finished.root / "small disk"
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300k", "tmpfs", folder]).returncode:
        pytest.skip("needs the right to mount a small tmpfs")
    try:
        target = "results/tables/table_10_1.csv"
        assert "No space left on device" in finished.reproduce(target, out=folder, succeeds=False)
        for record in folder.glob("results/records/*"):
            assert all(
                (folder / name).exists() for name in json.loads(record.read_text())["outputs"]
            )
        assert not (folder / target).exists()
        subprocess.run(["mount", "-o", "remount,size=50m", folder], check=True)
        finished.reproduce(target, out=folder)
        assert (folder / target).read_bytes() == (finished.root / "quick" / target).read_bytes()
    finally:
        subprocess.run(["umount", folder], check=True)


def test_a_good_result_outlives_a_run_that_cannot_reach_its_source(finished, tmp_path, monkeypatch):
    figure = "figures/figure_11_1.png"
    finished.reproduce(figure, out="offline")
    before = finished.printed("offline")
    for name in ("data", "results"):
        shutil.rmtree(finished.root / "offline" / name)
    monkeypatch.setitem(finished.environment, "SVMIR_MIRROR", str(tmp_path))
    monkeypatch.setitem(finished.environment, "PIP_NO_INDEX", "1")
    output = finished.reproduce(figure, out="offline")
    assert "NOT RUN" in output
    assert f"kept as they are: {figure[:-3]}" in output
    assert finished.printed("offline") == before
    assert "fetch_database" in finished.planned(figure, out="offline")


def test_a_run_writes_nothing_outside_its_folder(finished):
    made = {path.name for path in finished.root.iterdir()}
    assert not made & {"results", "figures", ".snakemake"}
    assert {path.name for path in (finished.root / "data").iterdir()} == {
        "figures.sha256",
        "manifests",
        "published",
    }
