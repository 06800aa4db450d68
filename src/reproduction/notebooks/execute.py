"""Run a notebook with papermill, and export it as a page that works offline."""

import os
from pathlib import Path
from typing import Any

import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from markupsafe import Markup
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from reproduction.engine.job import Job
from reproduction.report.pages import render

# Seconds. A first run compiles the solver inside a cell, perhaps on a busy machine.
START_TIMEOUT, CELL_TIMEOUT = 300, 1800


def execute(notebook: Path, output: Path, scratch: Path) -> Any:
    """The executed notebook. Its kernel is this interpreter, and inherits its PYTHONPATH."""

    class OwnKernel(AsyncKernelManager):
        def __init__(self, **options: Any) -> None:
            super().__init__(
                # With no folders to search, "python3" is ipykernel under sys.executable.
                kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
                # Socket files cannot clash as ports do. Their paths must be short, so are relative.
                transport="ipc" if os.name == "posix" else "tcp",
                ip=os.path.relpath(scratch / "kernel") if os.name == "posix" else "127.0.0.1",
                **options,
            )

    # The reader's IPython profile could run code of its own before the first cell.
    os.environ["IPYTHONDIR"] = str(scratch / "ipython")
    return papermill.execute_notebook(
        notebook,
        output,
        kernel_name="python3",
        kernel_manager_class=OwnKernel,
        # Shutting a kernel down interrupts it, which it sometimes logs as an error.
        extra_arguments=["--IPKernelApp.log_level=CRITICAL"],
        # Nothing in the kernel needs tidying, and unloading the numeric stack takes a while.
        shutdown_kernel="immediate",
        progress_bar=False,
        request_save_on_cell_execute=False,
        start_timeout=START_TIMEOUT,
        execution_timeout=CELL_TIMEOUT,
    )


def main(job: Job) -> None:
    executed = execute(job.input("notebook"), job.output("executed"), job.staging)
    # nbconvert's full pages load scripts from the network, so only the cells are taken from it.
    body, _ = HTMLExporter(template_name="basic").from_notebook_node(executed)
    page = render(
        job,
        "notebook.html",
        name=job.input("notebook").stem,
        body=Markup(body),
        highlighting=Markup(HtmlFormatter().get_style_defs(".highlight")),
    )
    job.output("page").write_text(page, encoding="utf-8")
