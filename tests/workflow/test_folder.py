"""Which files the workflow takes for its own."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from reproduction.engine.folder import COMMITTED_FIGURES, put_in_place, take_folder
from reproduction.engine.record import checksum
from reproduction.paths import PROJECT

PAGE, FIGURE = "results/report.html", "figures/figure_5_1.png"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("results/records").mkdir(parents=True)
    Path("figures").mkdir()


def record_as_in_format_1(name):
    record = json.loads((Path(__file__).parent / "format_1/record.json").read_text())
    record["outputs"] = {name: checksum(Path(name))}
    Path("results/records/one.json").write_text(json.dumps(record))


def git(*arguments):
    if not (PROJECT / ".git").exists():
        pytest.skip("needs a git checkout")
    return subprocess.run(
        ["git", "-C", PROJECT, *arguments], check=True, capture_output=True
    ).stdout


@pytest.mark.parametrize("name", [PAGE, FIGURE])
def test_a_users_file_is_a_clash(name):
    Path(name).write_text("mine")
    with pytest.raises(SystemExit, match=name):
        take_folder([PAGE, FIGURE])
    assert Path(name).read_text() == "mine"


def test_a_result_of_format_1_is_no_clash():
    Path(PAGE).write_text("ours")
    Path("results/.anchor").touch()
    record_as_in_format_1(PAGE)
    take_folder([PAGE]).release()
    assert not Path("results/edited").exists()
    assert not Path("results/.anchor").exists()


def test_an_edited_result_is_copied_before_it_is_rebuilt():
    Path(PAGE).write_text("ours")
    record_as_in_format_1(PAGE)
    Path(PAGE).write_text("ours, with my notes")
    take_folder([PAGE]).release()
    (copy,) = Path("results/edited").glob("*/report.html")
    assert copy.read_text() == "ours, with my notes"


def test_our_figure_is_no_clash_once_the_results_are_deleted():
    Path("staged").write_text("ours")
    put_in_place(Path("staged"), FIGURE)
    shutil.rmtree("results")
    take_folder([FIGURE]).release()


def test_the_committed_figures_are_known_and_no_clash():
    names = git("ls-tree", "--name-only", "HEAD", "figures/").decode().split()
    for name in names:
        Path(name).write_bytes(content := git("show", f"HEAD:{name}"))
        advice = "after redrawing the figures, run: python -m reproduction --record"
        assert hashlib.sha256(content).hexdigest() in COMMITTED_FIGURES.read_text(), advice
    take_folder(names).release()
