"""The settings, and the helpers of every rule file."""

import shlex
import sys
from pathlib import Path

# In a checkout the workflow runs the code beside it, whether or not that is installed.
sys.path.insert(0, str(Path(workflow.basedir) / "src"))

from reproduction.console import TARGETS, print_unreached
from reproduction.engine.execute import prepare_server
from reproduction.engine.recipes import Plan
from reproduction.engine.settings import check_settings
from reproduction.paths import PROJECT, refuse_native_windows

RULE_FILES = PROJECT / "workflow" / "rules"
CAPTION = str(PROJECT / "workflow" / "report" / "caption.rst")


configfile: PROJECT / "workflow" / "config.yaml"


refuse_native_windows()
check_settings(config)
prepare_server()
plan = Plan(config)
recipe, step = plan.recipe, plan.step
# Snakemake's executors paste this path into shell commands as it is, spaces and all.
sys.executable = shlex.quote(sys.executable)


outputflags:
    plan.declare,


wildcard_constraints:
    batch=r"\d+-\d+",
    name="[A-Za-z0-9][A-Za-z0-9_-]*",


def table_files(name):
    shown = report(f"results/tables/{name}.csv", caption=CAPTION, category="Tables")
    others = [f"results/tables/{name}.{suffix}" for suffix in ("md", "tex")]
    return [shown, *others, f"results/captions/{name}.txt"]


def figure_files(name):
    shown = report(f"figures/{name}.png", caption=CAPTION, category="Figures")
    others = [f"figures/{name}.{kind}" for kind in config["style"]["formats"] if kind != "png"]
    return [shown, *others, f"results/captions/{name}.txt"]


def unmarked(files):
    """Plain names, since Snakemake's report credits a marked file to any rule that lists it."""
    return [str(file) for file in files]


def batches(settings):
    """Names such as "0-49" for the ranges of replicates that share a job."""
    total, size = settings["replicates"], settings["batch_size"]
    return [f"{first}-{min(first + size, total) - 1}" for first in range(0, total, size)]
