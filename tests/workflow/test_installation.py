"""The package as users get it: from a wheel or a git URL, used outside the checkout."""

import json
import os
import subprocess
import sys

import pytest
from helpers import borrow_packages

from reproduction.paths import PROJECT

pytestmark = pytest.mark.slow

DATA = PROJECT / "tests" / "oracles" / "sim_ratio" / "data.csv"


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """An environment with svmir installed. It borrows the locked dependencies from this one."""
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{PROJECT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, PROJECT)
        (source,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder / "env")
    packages = borrow_packages(folder / "env")
    pip = (folder / "env/bin/python", "-m", "pip", "install")
    run(*pip, "--no-deps", "--no-build-isolation", "--ignore-installed", source)
    assert str(packages) in run(pip[0], "-c", "import svmir; print(svmir.__file__)", cwd=folder)
    return folder, packages


def test_all_three_commands_run(installed, mirror):
    folder, _ = installed
    svmir, options = (
        folder / "env/bin/svmir",
        {"cwd": folder, "env": os.environ | {"SVMIR_MIRROR": str(mirror)}},
    )
    assert (
        json.loads(run(svmir, "fit", DATA, "--response", "y", "--json", **options))["n_rows"] == 200
    )
    assert "orrelation" in run(svmir, "potential", DATA, "--response", "y", **options)
    # The whole workflow for one kind of install; for the other, a part that reads packaged files.
    targets = [] if folder.name.startswith("wheel") else ["results/chapter11/audit.csv"]
    run(svmir, "reproduce", "--quick", "--out", "out", *targets, **options)
    assert (folder / "out" / (targets or ["results/report.html"])[0]).is_file()


def test_compiled_code_is_cached_for_a_read_only_install(installed):
    folder, packages = installed
    if subprocess.run(["mount", "--bind", "-o", "ro", packages, packages]).returncode:
        pytest.skip("needs the right to mount the install read-only")
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "NUMBA_DEBUG_CACHE": "1"}
    try:
        fit = (folder / "env/bin/svmir", "fit", DATA, "--response", "y")
        first, second = (run(*fit, cwd=folder, env=environment) for _ in range(2))
    finally:
        subprocess.run(["umount", packages], check=True)
    assert f"data saved to '{folder / 'cache'}" in first
    assert "data loaded" in second
    assert "data saved" not in second
