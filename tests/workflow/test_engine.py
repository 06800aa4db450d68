import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from snakemake.cli import parse_config

from reproduction import paths
from reproduction.engine.record import FORMAT, records_by_output
from reproduction.engine.settings import settings_with
from reproduction.engine.verify import examine
from reproduction.render.tables import as_latex, as_markdown
from reproduction.render.tidy import read_tidy, write_tidy

STORED = Path(__file__).parent / "format_1"


def test_a_record_of_format_1_opens_and_one_from_the_future_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stored = json.loads((STORED / "record.json").read_text())
    path = Path("results/records/one.json")
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(stored))
    (record,) = records_by_output().values()
    assert stored.items() <= json.loads(record.to_json()).items()
    assert any(line.startswith("out of date") for line in examine(record, {}))
    path.write_text(json.dumps(stored | {"format": FORMAT + 1}))
    with pytest.raises(SystemExit, match="later svmir"):
        records_by_output()


@pytest.mark.parametrize("name", ["config.yaml", "quick.yaml"])
def test_a_config_file_of_format_1_is_valid(name):
    stored = yaml.safe_load((STORED / name).read_text())
    assert settings_with(stored)["chapter10"] == stored["chapter10"]


def test_native_windows_is_sent_to_wsl(monkeypatch):
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="win32", exit=sys.exit))
    with pytest.raises(SystemExit, match="WSL"):
        paths.refuse_native_windows()


def test_the_project_holds_no_symbolic_link():
    assert not [
        path for path in paths.PROJECT.iterdir() if path.is_symlink() and path.name != ".venv"
    ]


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ({"sead": 1}, "sead"),
        ({"chapter10": {"replicates": 1}}, "chapter10.replicates"),
        ({"own_databases": {"../up": "manifest.csv"}}, "own_databases"),
        ({"own_designs": {"a; rm b": {"grid": {"models": [1]}}}}, "own_designs"),
        ({"own_designs": {"mine": {"grid": {"models": [1], "sigmas": [1]}}}}, "sigmas"),
    ],
)
def test_bad_config_is_named(override, cause):
    with pytest.raises(SystemExit, match=cause):
        settings_with(override)


def test_nested_numbers_from_the_command_line_are_read_and_text_stays_text():
    entries = ["chapter5={largest: null}", "style={font_size: 8.5, font: 12, dpi: 90}"]
    expected = settings_with({})
    expected["style"] |= {"font_size": 8.5, "font": "12", "dpi": 90}
    assert settings_with(parse_config(entries)) == expected


@given(st.text("=+-@'\"a1 ,é", min_size=1, max_size=6).filter(str.strip))
def test_text_survives_a_tidy_file_and_never_starts_a_formula(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "tidy.csv"
    write_tidy(pd.DataFrame({"name": [text], "value": [-1.5]}), path)
    assert read_tidy(path, text=("name",)).to_numpy().tolist() == [[text, -1.5]]
    stored = pd.read_csv(path, dtype=str)["name"][0]
    assert stored[0] not in "=+-@" or stored[1:].isdigit()


def test_text_stays_text_in_latex_and_markdown():
    cells = pd.DataFrame({"a|b": [r"\input{x} 5% & <b>_"]})
    assert r"\input{x}" not in as_latex(cells, "$x")
    assert r"5\% \&" in as_latex(cells, "$x")
    assert r"a\|b" in as_markdown(cells, "")
    assert r"\<b\>\_" in as_markdown(cells, "")
