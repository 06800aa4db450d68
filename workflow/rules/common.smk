"""Settings, the lock, and the helpers of every rule file."""

import shlex
import sys
from functools import partial
from pathlib import Path

# In a checkout the workflow runs the code beside it, whether or not that is installed.
sys.path.insert(0, str(Path(str(workflow.current_basedir)).parents[1] / "src"))

from reproduction.engine.folder import lock_folder, reconcile_dates
from reproduction.engine.record import ANCHOR
from reproduction.engine.rules import RUN_STEP, describe_job
from reproduction.engine.run import print_closing_lines, save_run
from reproduction.engine.settings import check_settings
from reproduction.paths import PROJECT


configfile: PROJECT / "workflow" / "config.yaml"


check_settings(config)

# A cluster job reads these files again, while the run that submitted it holds the folder.
if workflow.is_main_process:
    if workflow.dag_settings and workflow.dag_settings.max_checksum_file_size:
        sys.exit("Results could go stale without --workflow-profile workflow/profiles/default.")
    folder_lock = lock_folder()
    reconcile_dates(config)

# Snakemake's executors paste this path into shell commands as it is, spaces and all.
sys.executable = shlex.quote(sys.executable)


wildcard_constraints:
    batch=r"\d+-\d+",


ENVIRONMENT = str(PROJECT / "environment.yml")
CAPTION = str(PROJECT / "workflow" / "report" / "caption.rst")
job = partial(describe_job, config, workflow)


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
