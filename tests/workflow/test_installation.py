"""The package as users get it: from a wheel or a git URL, used outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import pandas as pd
import pytest
import yaml
from helpers import borrow_packages
from packaging.requirements import Requirement

import svmir
from reproduction.paths import PROJECT

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("installed")]

DATA = PROJECT / "tests" / "oracles" / "sim_ratio" / "data.csv"
AWKWARD = r"=$(touch x) <b>\end & 50%"
MODEL = {"name": AWKWARD, "directions": [[1], [0, 1]], "link": "u1 * (u1 + u2 + 1)"}
DESIGN = {
    "replicates": 4,
    "grid": {"models": [MODEL, 1], "n": [50, 100], "methods": ["SIR", "PHD"]},
}


def run(*command, cwd=None, succeeds=True, **variables):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    result = subprocess.run(
        command, capture_output=True, text=True, cwd=cwd, env=environment | variables
    )
    assert (result.returncode == 0) == succeeds, result.stdout + result.stderr
    return result


def install(source, environment):
    """A new environment that holds svmir alone. Returns its site-packages."""
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    # The build needs hatchling, which is lent for that time only.
    (packages / "build.pth").write_text(sysconfig.get_path("purelib"))
    pip = (environment / "bin/python", "-m", "pip", "install", "--no-deps", "--no-build-isolation")
    run(*pip, "--ignore-installed", source)
    (packages / "build.pth").unlink()
    return packages


def link_requirements(distribution, packages):
    """Link in from this environment what `distribution` requires without any extra."""
    for requirement in map(Requirement, distribution.requires or []):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            needed = metadata.distribution(requirement.name)
            tops = {file.parts[0] for file in needed.files} - {"..", "__pycache__"}
            if new := [top for top in tops if not (packages / top).exists()]:
                for top in new:
                    (packages / top).symlink_to(needed.locate_file(top))
                link_requirements(needed, packages)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, PROJECT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_the_library_works_without_the_workflows_packages(kind, wheel, tmp_path):
    packages = install(wheel if kind == "wheel" else f"git+{PROJECT.as_uri()}", tmp_path / "env")
    link_requirements(next(metadata.distributions(name="svmir", path=[str(packages)])), packages)
    command, python = tmp_path / "env/bin/svmir", tmp_path / "env/bin/python"
    run(python, "-c", "from svmir import *", cwd=tmp_path)
    assert svmir.__version__ in run(command, "--version").stdout
    fit = run(command, "fit", DATA, "--response", "y", "--method", "SIR", "--json", cwd=tmp_path)
    assert json.loads(fit.stdout)["n_rows"] == 200
    assert "`workflow` extra" in run(command, "reproduce", cwd=tmp_path, succeeds=False).stderr


def test_compiled_code_is_cached_for_a_read_only_install(wheel, tmp_path):
    packages = install(wheel, tmp_path / "env")
    borrow_packages(tmp_path / "env")
    (packages / "tiny.py").write_text(
        "from svmir.numeric.jit import compiled\n@compiled\ndef one(): return 1\none()"
    )
    if subprocess.run(["mount", "--bind", "-o", "ro", packages, packages]).returncode:
        pytest.skip("needs the right to mount the install read-only")
    variables = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_DEBUG_CACHE": "1"}
    try:
        command = (tmp_path / "env/bin/python", "-c", "import tiny")
        first, second = (run(*command, **variables).stdout for _ in range(2))
    finally:
        subprocess.run(["umount", packages], check=True)
    assert f"data saved to '{tmp_path / 'cache'}" in first
    assert "data loaded" in second
    assert "data saved" not in second


def test_the_wheel_runs_the_whole_workflow_without_its_sources_and_then_with(
    wheel, tmp_path, mirror
):
    root = tmp_path / "thèse à refaire"
    install(wheel, root / "env")
    borrow_packages(root / "env")
    (root / "mine.yaml").write_text(yaml.safe_dump({"own_designs": {"mine": DESIGN}}))
    out, figure = root / "quick", "figures/figure_5_1.png"
    (out / "figures").mkdir(parents=True)
    committed = subprocess.check_output(["git", "-C", PROJECT, "show", f"HEAD:{figure}"])
    (out / figure).write_bytes(committed)
    reproduce = (root / "env/bin/svmir", "reproduce", "--quick")
    command = (*reproduce, "--configfile", "mine.yaml")

    said = run(*command, cwd=root, SVMIR_MIRROR=str(tmp_path), PIP_NO_INDEX="1").stderr
    assert all(part in said for part in ("NOT RUN", "SVMIR_MIRROR", "quick/results/report.html"))
    assert (out / figure).read_bytes() == committed
    assert "not run" in (out / "results/tables/table_5_1.csv").read_text()
    assert "incomplete" in run(*reproduce, "--verify", cwd=root, succeeds=False).stdout

    assert "NOT RUN" not in run(*command, cwd=root, SVMIR_MIRROR=str(mirror)).stderr
    run(*reproduce, "--verify", cwd=root)
    assert "not run" not in (out / "results/tables/table_5_1.csv").read_text()
    table = pd.read_csv(out / "results/tables/table_design_mine.csv")
    assert table.columns.tolist() == ["model", "n", "SIR", "PHD"]
    assert table["model"].tolist() == [f"'{AWKWARD}"] * 2 + ["1"] * 2
    report = (out / "results/report.html").read_text()
    assert "&lt;b&gt;\\end" in report
    assert "<b>\\end" not in report
    assert not (out / "x").exists()
    shutil.make_archive(tmp_path / "results", "zip", out / "results")
