import json
import textwrap
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from snakemake.cli import parse_config

from reproduction.engine import fingerprint
from reproduction.engine.record import FORMAT, read_records
from reproduction.engine.settings import check_settings, default_settings, differences, merged
from reproduction.render.tables import as_latex, as_markdown
from reproduction.render.tidy import read_tidy, write_tidy

SOURCES = {
    "reproduction/step.py": """
        from svmir import used
        def main(job):
            from reproduction import late
            return used(), late.VALUE
        def spare(): return 1
    """,
    "reproduction/late.py": "VALUE = 1",
    "svmir/__init__.pyi": "from .tools import used as used\nfrom .tools import unused as unused",
    "svmir/tools.py": """
        SCALE = 2
        TABLE = {}
        TABLE["key"] = 3
        def used():
            "Words."
            return helper()  # remark
        def helper(): return SCALE, TABLE
        def unused(): return 4
    """,
}


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("SCALE = 2", "SCALE = 5", True),
        ('"key"] = 3', '"key"] = 5', True),
        ("VALUE = 1", "VALUE = 5", True),
        ("import used as", "import unused as", True),
        ("return 4", "return 5", False),
        ("spare(): return 1", "spare(): return 5", False),
        ("Words.", "Others.", False),
        ("# remark", "", False),
    ],
)
def test_the_fingerprint_follows_just_what_main_reaches(tmp_path, monkeypatch, old, new, matters):
    def forget():
        for function in vars(fingerprint).values():
            getattr(function, "cache_clear", lambda: None)()

    def taken(edit):
        for name, text in SOURCES.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(edit(textwrap.dedent(text)))
        forget()
        result = fingerprint.code_fingerprint("reproduction.step")
        forget()
        return result

    monkeypatch.setattr(fingerprint, "SOURCES", tmp_path)
    assert (taken(str) != taken(lambda text: text.replace(old, new))) == matters


def test_chapter_10_depends_on_the_solver_but_not_on_drawing():
    code = fingerprint.code_fingerprint("reproduction.chapter10.simulate")
    assert {"svmir.solver.interior_point", "svmir.covariance.mcd", "numba"} <= set(code)
    assert not {"matplotlib", "svmir.core.base", "reproduction.chapter10.audit"} & set(code)


def test_a_record_of_format_1_opens_and_one_from_the_future_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stored = json.loads((Path(__file__).parent / "record_format_1.json").read_text())
    path = Path("results/records/one.json")
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(stored))
    assert json.loads(read_records()[0].to_json()) == stored
    path.write_text(json.dumps(stored | {"format": FORMAT + 1}))
    with pytest.raises(RuntimeError, match="later svmir"):
        read_records()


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
    check_settings(default_settings())
    config = merged(default_settings(), override)
    assert differences(config, default_settings()) == override
    with pytest.raises(SystemExit, match=cause):
        check_settings(config)


def test_nested_numbers_from_the_command_line_are_read_and_text_stays_text():
    entries = ["chapter5={largest: null}", "style={font_size: 8.5, font: 12, dpi: 90}"]
    config = merged(default_settings(), parse_config(entries))
    check_settings(config)
    assert differences(config, default_settings()) == {
        "style": {"font_size": 8.5, "font": "12", "dpi": 90}
    }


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
