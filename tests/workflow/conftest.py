"""A part of the real workflow at the quick size, in a copy of the project that tests may edit."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from helpers import borrow_packages

from reproduction.paths import PROJECT

FOLDERS = ["src", "workflow", "profiles", "notebooks", "requirements"]
FOLDERS += ["data/manifests", "data/published"]
# What `make` builds in the copy: two simulations, one of them in batches, and their products.
PART = [
    *("figures/hilbert_1.png", "figures/hilbert_2.png", "figures/figure_8_1.png"),
    "results/tables/table_10_1.csv",
]


class Project:
    def __init__(self, root, mirror):
        self.root, self.python = root, root / ".venv" / "bin" / "python"
        dropped = ("MAKE", "PYTHONPATH")
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(dropped)}
        self.environment = inherited | {"SVMIR_MIRROR": str(mirror)}

    def start(self, *command, **options):
        return subprocess.Popen(
            command,
            cwd=self.root,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *command, succeeds=True):
        process = self.start(*command)
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, output
        return output

    def reproduce(self, *arguments, out="quick", succeeds=True):
        command = (self.python, "-m", "reproduction", "--quick", "--out", out, *arguments)
        return self.run(*command, succeeds=succeeds)

    def planned(self, *arguments, out="quick"):
        """How many jobs of each rule the next run would start."""
        plan = self.reproduce("--dry-run", *arguments, out=out)
        counts = dict(re.findall(r"^(\w+) +(\d+)$", plan, flags=re.MULTILINE))
        assert counts or "Nothing to be done" in plan, plan
        return {rule: int(count) for rule, count in counts.items() if rule not in ("all", "total")}

    @contextmanager
    def edited(self, name, old, new):
        path = self.root / name
        original = path.read_bytes()
        assert old.encode() in original
        path.write_bytes(original.replace(old.encode(), new.encode(), 1))
        try:
            yield
        finally:
            path.write_bytes(original)

    def printed(self, out="quick"):
        """The checksum of every table and figure."""
        folder = self.root / out
        paths = [*folder.glob("results/tables/*"), *folder.glob("figures/*.p*")]
        return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}


@pytest.fixture(scope="session")
def project(tmp_path_factory, mirror):
    """The project and its environment, on a path with spaces and accents."""
    root = tmp_path_factory.mktemp("project") / "thèse à refaire"
    for name in FOLDERS:
        shutil.copytree(PROJECT / name, root / name)
    for name in ("Snakefile", "Makefile", "data/figures.sha256"):
        shutil.copy(PROJECT / name, root / name)
    snakefile = (root / "Snakefile").read_text()
    (root / "Snakefile").write_text(
        snakefile.replace("rule all:", f"TARGETS[:] = {PART}\nrule all:")
    )
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", root / ".venv"], check=True)
    (borrow_packages(root / ".venv") / "checkout.pth").write_text("../../../../src\n")
    copy = Project(root, mirror)
    copy.run("make", "--touch", "install")
    return copy


@pytest.fixture(scope="session")
def finished(project):
    """The project after one undisturbed `make quick`."""
    project.first_output = project.run("make", "quick")
    return project


@pytest.fixture
def scratch(finished, request):
    """The name of a copy of the finished run, which a test may damage."""
    name = f"copy of {request.node.originalname}"
    shutil.copytree(finished.root / "quick", finished.root / name)
    yield name
    shutil.rmtree(finished.root / name)
