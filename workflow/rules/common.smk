"""The settings, and the helpers of every rule file."""

import shlex
import sys
from pathlib import Path

# In a checkout the workflow runs the code beside it, whether or not that is installed.
sys.path.insert(0, str(Path(workflow.basedir) / "src"))

from reproduction.engine.execute import execute
from reproduction.engine.plan import Plan
from reproduction.paths import PROJECT, refuse_native_windows

refuse_native_windows()
plan = Plan(overrides=config)
config, recipe = plan.config, plan.recipe
CAPTION = str(PROJECT / "workflow" / "report" / "caption.rst")
# Snakemake's executors paste this path into shell commands as it is, spaces and all.
sys.executable = shlex.quote(sys.executable)


def log_of(rules):
    """A generator, so that it is read only once the rule has its name and its outputs."""
    wildcards = [f"{{{name}}}" for name in sorted(rules.step.rule.wildcard_names)]
    yield f"results/logs/{'_'.join([rules.step.rule.name, *wildcards])}.log"


module template:
    snakefile:
        "template.smk"
    config:
        {"plan": plan, "log_of": log_of, "execute": execute}


def table_files(name):
    shown = report(f"results/tables/{name}.csv", caption=CAPTION, category="Tables")
    return [shown, f"results/tables/{name}.md", f"results/tables/{name}.tex", f"results/captions/{name}.txt"]


def figure_files(name):
    shown = report(f"figures/{name}.png", caption=CAPTION, category="Figures")
    others = [f"figures/{name}.{kind}" for kind in config["style"]["formats"] if kind != "png"]
    return [shown, *others, f"results/captions/{name}.txt"]


def made_in(*studies):
    """The outputs of these files' rules, for the values of the wildcards that their recipes give."""
    recipes = [each for each in plan.recipes if each.file.stem in studies]
    files = [expand(each.outputs, **each.wildcards, allow_missing=True) for each in recipes]
    return [file for file in flatten(files) if "{" not in file]


def batches(settings):
    """Names such as "0-49" for the ranges of replicates that share a job."""
    total, size = settings["replicates"], settings["batch_size"]
    return [f"{first}-{min(first + size, total) - 1}" for first in range(0, total, size)]
