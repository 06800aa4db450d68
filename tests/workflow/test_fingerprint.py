import re
import shutil
import sys
import textwrap

import pytest

from reproduction.engine import fingerprint
from reproduction.engine.fingerprint import code_fingerprint, rule_fingerprint
from reproduction.paths import PROJECT

SOURCES = {
    "reproduction/__init__.py": "SETUP = 1",
    "reproduction/step.py": """
        from svmir import plot, used
        lazy from reproduction import later
        def main(job):
            from reproduction import late
            return used(), late.VALUE
    """,
    "reproduction/later.py": "LATER = 1",
    "reproduction/late.py": '''
        VALUE = 1
        PAGE = (
            """
            #set page(margin: 1cm)
            """
        )
    ''',
    "svmir/__init__.py": """
        lazy from .tools import used as used
        lazy from .display import draw as draw
        lazy from .display_too import plot as plot
    """,
    "svmir/tools.py": '''
        """About."""
        from .jit import register
        @register
        def registered(): return 2
        def used():
            """Words."""
            return 3  # remark
    ''',
    "svmir/jit.py": "OPTIONS = {'fastmath': True}",
    "svmir/spare.py": "def unused(): return 4",
    "svmir/display.py": "def draw(): return 6",
    "svmir/display_too.py": "def plot(): return 7",
}


def forget():
    for function in vars(fingerprint).values():
        getattr(function, "cache_clear", lambda: None)()


@pytest.fixture
def forgetting():
    yield
    forget()


@pytest.mark.usefixtures("forgetting")
@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("SETUP = 1", "SETUP = 5", True),
        ("VALUE = 1", "VALUE = 5", True),
        ("LATER = 1", "LATER = 5", True),
        ("return 2", "return 5", True),
        ("'fastmath': True", "'fastmath': False", True),
        (".tools import used", ".spare import used", True),
        (".tools import used as", ".tools import registered as", True),
        ("margin: 1cm", "margin: 2cm", True),
        ("    return used(), late", "return used(), late", True),
        ("return 7", "return 5", True),
        ("return 6", "return 5", False),
        ("return 4", "return 5", False),
        ('"""Words."""', "", False),
        ("About.", "Others.", False),
        ("Words.", "Others.", False),
        ("# remark", "", False),
    ],
)
def test_the_fingerprint_covers_the_modules_imported(tmp_path, monkeypatch, old, new, matters):
    def taken(edit):
        for name, text in SOURCES.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(edit(textwrap.dedent(text)))
        forget()
        return code_fingerprint("reproduction.step")

    monkeypatch.setattr(fingerprint, "SOURCES", tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for package in ("reproduction", "svmir"):
        monkeypatch.delitem(sys.modules, package, raising=False)
    assert (taken(str) != taken(lambda text: text.replace(old, new))) == matters


@pytest.mark.usefixtures("forgetting")
@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [("range(0, total", "range(1, total", True), ("Names such as", "Such as", False)],
)
def test_a_rules_fingerprint_covers_the_shared_helpers(tmp_path, monkeypatch, old, new, matters):
    before = rule_fingerprint("chapter10.smk")
    common = shutil.copytree(PROJECT / "workflow/rules", tmp_path / "workflow/rules") / "common.smk"
    assert old in common.read_text()
    common.write_text("# A remark.\n\n" + common.read_text().replace(old, new))
    monkeypatch.setattr(fingerprint, "PROJECT", tmp_path)
    forget()
    assert (rule_fingerprint("chapter10.smk") != before) == matters


@pytest.mark.usefixtures("forgetting")
def test_a_folder_whose_imports_cannot_be_followed_is_refused(tmp_path, monkeypatch):
    (tmp_path / "reproduction/mine").mkdir(parents=True)
    (tmp_path / "reproduction/mine/helper.py").write_text("VALUE = 1")
    monkeypatch.setattr(fingerprint, "SOURCES", tmp_path)
    forget()
    with pytest.raises(SystemExit, match="mine needs an __init__"):
        code_fingerprint("reproduction.mine.helper")


def test_chapter_10_depends_on_the_solver_and_the_compilers_options():
    code = code_fingerprint("reproduction.chapter10.simulate")
    assert {"svmir.solver.interior_point", "svmir.numeric.jit", "numba"} <= set(code)


def computing_steps():
    """The steps whose rules make no table, figure or page."""
    text = "".join(path.read_text() for path in sorted(PROJECT.glob("workflow/rules/*.smk")))
    recipes = re.findall(r'recipe\(\s*"([\w.]+)"([^)]*)\)', text)
    return sorted(
        {module for module, keys in recipes if '"seed"' in keys and '"label"' not in keys}
    )


@pytest.mark.parametrize("module", computing_steps())
def test_restyling_reruns_no_simulation(module):
    drawing = r"matplotlib|svmir\.display|reproduction\.(report|render\.(figures|tables|captions))"
    assert not [
        name for name in code_fingerprint(f"reproduction.{module}") if re.match(drawing, name)
    ]
