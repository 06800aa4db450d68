"""The steps in the order of the rules, on small made-up databases."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from reproduction.audit.rows import read_audit
from reproduction.chapter5 import (
    audit,
    components,
    database_figure,
    database_table,
    figures,
    noise,
    own,
    summary,
    tables,
)
from reproduction.chapter5.design import read_results
from reproduction.data.archive import write_tables
from reproduction.engine.job import Job
from reproduction.engine.settings import settings_with
from reproduction.paths import PROJECT
from svmir import p_hat, pi_hat, predictive_potential

SETTINGS = {"seed": 1, "label": "", "style": settings_with({})["style"] | {"formats": []}}
SETTINGS |= {"chapter5.kernels": ["gaussian", "polynomial"], "chapter5.resamples": 50}
SETTINGS |= {"chapter5.largest": None}
NAMES = ["=1+1", "007", "../../out; <b>$x$ \\input", "NA"]


def run(step, folder, wildcards=None, settings=None, **inputs):
    named = {
        key: [str(folder / path) for path in np.atleast_1d(paths)] for key, paths in inputs.items()
    }
    kinds = ("components", "summary", "equality", "noise", "audit")
    outputs = {kind: [f"{kind}.csv"] for kind in kinds}
    job = Job(SETTINGS | (settings or {}), wildcards or {}, named, outputs, folder)
    step.main(job)
    return job


@pytest.fixture
def folder(tmp_path):
    """A user's folder, whose data sets have awkward names."""
    random = np.random.default_rng(0)
    for number in range(len(NAMES)):
        table = pd.DataFrame(random.normal(size=(20 + number, 4)), columns=["@y", "a", "b", "c"])
        table.to_csv(tmp_path / f"{number}.csv", index=False)
    files = [f"{number}.csv" for number in range(len(NAMES))]
    manifest = pd.DataFrame({"name": NAMES, "file": files, "response": ["@y"] * 3 + ["any"]})
    manifest.to_csv(tmp_path / "manifest.csv", index=False)
    return tmp_path


def test_a_users_database_gets_the_librarys_numbers_and_keeps_its_names_as_text(folder):
    name = {"name": "2024"}
    job = run(own, folder, name, manifest="manifest.csv")
    assert [path.name for path in job.also_read] == ["0.csv", "1.csv", "2.csv", "3.csv"]
    assert list(read_results(folder / "components.csv")["data_set"].unique()) == NAMES
    assert "2024,'=1+1,20,3,'@y," in (folder / "components.csv").read_text()

    run(summary, folder, components="components.csv")
    found = read_results(folder / "summary.csv").set_index(["kernel", "responses", "scaling", "i"])
    row = found.loc["gaussian", "every", "raw", 2]
    data = [pd.read_csv(folder / f"{number}.csv") for number in range(4)]
    choices = [["@y"]] * 3 + [list(data[3])]
    potentials = [
        [predictive_potential(table.drop(columns=y), table[y]) for y in responses]
        for table, responses in zip(data, choices, strict=True)
    ]
    for statistic in (pi_hat, p_hat):
        expected = np.mean([statistic(each, 2, 3) for each in potentials])
        assert row[statistic.__name__] == pytest.approx(expected)
    ratios = [[one.eigenvalues[1] / one.eigenvalues[2] for one in each] for each in potentials]
    rootless = np.mean([np.mean(2 / np.pi * np.arctan(each)) for each in ratios])
    assert row["rootless_hat"] == pytest.approx(rootless)
    assert row["pi_low"] < row["pi_hat"] < row["pi_high"]

    run(database_table, folder, name, summary="summary.csv", equality="equality.csv")
    run(database_figure, folder, name, summary="summary.csv", components="components.csv")
    table = pd.read_csv(folder / "results/tables/database_2024.csv")
    assert table["m"].tolist() == [4] * 8
    assert (folder / "figures/correlations_2024.png").stat().st_size > 10_000


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bad,../0.csv,a", "manifest's folder"),
        ("bad,0.csv,z", "data set 'bad'"),
        ("bad,odd.csv,text", "data set 'bad'.*holds text"),
        ("bad,odd.csv,same", "data set 'bad'"),
        ("", "lists no data set|no rows"),
    ],
)
def test_a_bad_line_is_named(folder, line, message):
    odd = pd.DataFrame({"x": [1, 5, 2, 8], "w": [2, 1, 7, 3], "same": 1, "text": list("abab")})
    odd.to_csv(folder / "odd.csv", index=False)
    (folder / "manifest.csv").write_text(f"name,file,response\n{line}\n")
    with pytest.raises(ValueError, match=message):
        run(own, folder, {"name": "mine"}, manifest="manifest.csv")


def test_largest_leaves_out_long_sets(folder):
    run(own, folder, {"name": "mine"}, {"chapter5.largest": 21}, manifest="manifest.csv")
    assert list(read_results(folder / "components.csv")["data_set"].unique()) == NAMES[:2]


def test_an_unreachable_database_is_not_run_everywhere(tmp_path):
    write_tables({}, tmp_path / "arc.zip")
    manifest, published = (
        PROJECT / "data/manifests/arc.csv",
        PROJECT / "data/published/chapter5.csv",
    )
    run(components, tmp_path, {"database": "arc"}, tables="arc.zip", manifest=manifest)
    run(summary, tmp_path, components="components.csv")
    run(noise, tmp_path, components="components.csv", tables="arc.zip", manifests=manifest)
    inputs = {kind: f"{kind}.csv" for kind in ("summary", "equality", "noise")}
    run(audit, tmp_path, published=published, **inputs)
    run(tables, tmp_path, components="components.csv", published=published, **inputs)
    run(figures, tmp_path, {"number": "1"}, components="components.csv")
    assert read_audit(tmp_path / "audit.csv")["verdict"].tolist() == ["not_run"] * 240
    cells = pd.read_csv(tmp_path / "results/tables/table_5_1.csv", index_col=0)
    assert set(cells.to_numpy().ravel()) == {"not run"}


@pytest.mark.slow
def test_the_rules_follow_a_change_to_a_users_file(folder):
    table = "results/tables/database_mine.csv"

    def make():
        command = [sys.executable, "-m", "reproduction", "--cores=1", table]
        command += [
            "figures/correlations_mine.png",
            "--config",
            "own_databases={mine: manifest.csv}",
        ]
        subprocess.run(command, check=True, cwd=folder)
        return (folder / table).read_text()

    before = make()
    (folder / "0.csv").write_bytes((folder / "1.csv").read_bytes())
    assert make() != before
