"""Run one job in a process of its own: stage its outputs, move them, and write its record last."""

import atexit
import importlib
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from multiprocessing import connection, forkserver, resource_tracker
from pathlib import Path
from typing import Any

from reproduction.engine.fingerprint import digest_of
from reproduction.engine.folder import STAGING, is_ours, mark_as_ours
from reproduction.engine.job import Job
from reproduction.engine.record import (
    RECORDS,
    Record,
    checksum,
    job_name,
    portable_name,
    records_by_output,
)
from reproduction.paths import SOURCES

# Starting a process polls the others, and of two threads that read one exit status, one gets 255.
_PROCESSES = threading.Lock()
INTERRUPTED = threading.Event()


class StepError(Exception):
    """A step failed, and has said why."""


def prepare_server() -> None:
    """Have jobs and notebooks run the very code that was fingerprinted, installed or not."""
    os.environ.update(PYTHONPATH=str(SOURCES), PYTHONSAFEPATH="1")
    # Each job imports the main script again, which is slow if that is `snakemake`.
    script = [] if sys.modules["__main__"].__spec__ else ["snakemake.cli"]
    forkserver.set_forkserver_preload(["reproduction.engine.preload", *script])
    # Unless the server is waited for, `time` and a cluster's accounts miss the jobs' CPU time.
    atexit.register(forkserver._forkserver._stop)  # type: ignore[attr-defined]


def interrupt(*_: object) -> None:
    """On Ctrl-C Snakemake waits for its jobs, so end also one that was just being started."""
    INTERRUPTED.set()
    raise KeyboardInterrupt


def execute(
    recipe: dict[str, Any], rule: str, inputs: Any, outputs: Any, log: str, threads: int
) -> None:
    """`inputs` and `outputs` are Snakemake's lists, and the first input is the recipe's file."""
    # The code may have been edited since the run was planned.
    code = {name: digest_of(name) or planned for name, planned in recipe["code"].items()}
    head = recipe | {"rule": rule, "code": code}
    STAGING.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=STAGING) as staging:
        files = _by_name(inputs), _by_name(outputs), Path(staging)
        job = Job(recipe["settings"], recipe["wildcards"], *files, threads)
        arguments = head, job, list(map(str, inputs[1:])), list(map(str, outputs)), Path(log)
        process = multiprocessing.get_context("forkserver").Process(target=_log, args=arguments)
        with _PROCESSES:
            if INTERRUPTED.is_set():
                raise StepError("Interrupted.")
            _start_server()
            process.start()
        if INTERRUPTED.is_set():
            process.terminate()
        connection.wait([process.sentinel])
        with _PROCESSES:
            process.join()
    if process.exitcode == -signal.SIGKILL:
        print(f"\nRule {rule} was killed, perhaps for want of memory.", file=sys.stderr)
    if process.exitcode:
        raise StepError(f"See {log}")
    Path(inputs[0]).touch()


def _start_server() -> None:
    """Hold Ctrl-C back until `preload` is ready for it, or Python's start would print a trace."""
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        forkserver.ensure_running()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _by_name(files: Any) -> dict[str, list[str]]:
    return {
        key: [str(name) for name in ([names] if isinstance(names, str) else names)]
        for key, names in files.items()
    }


def _log(head: dict[str, Any], job: Job, inputs: list[str], outputs: list[str], path: Path) -> None:
    try:
        with path.open("w", encoding="utf-8") as log, redirect_stdout(log), redirect_stderr(log):
            _run(head, job, inputs, outputs)
    except Exception as error:
        # The log cannot be written on a full disk, and the cause must still be told.
        with suppress(OSError), path.open("a", encoding="utf-8") as log:
            traceback.print_exc(file=log)
        sys.exit(f"\nRule {head['rule']} failed, and wrote no result: {error}\nIts log is {path}.")


def _run(head: dict[str, Any], job: Job, inputs: list[str], outputs: list[str]) -> None:
    started = time.perf_counter()
    read = {portable_name(Path(name)): checksum(Path(name)) for name in inputs}
    importlib.import_module(head["module"]).main(job)
    if unwritten := [name for name in outputs if not (job.staging / name).is_file()]:
        raise RuntimeError(f"the step did not write {', '.join(unwritten)}")

    records = records_by_output()
    not_run = {name for record in records.values() for name in record.not_run}
    lacking = outputs if job.unavailable or not_run.intersection(inputs) else []
    kept = [name for name in lacking if name not in not_run and is_ours(name, records)]
    for name in outputs:
        if name not in kept:
            mark_as_ours(name, job.staging / name)
            shutil.move(job.staging / name, name)
    record = Record(
        **head,
        inputs={portable_name(path): checksum(path) for path in job.also_read} | read,
        outputs={name: checksum(Path(name)) for name in outputs},
        unavailable=job.unavailable,
        seconds=round(time.perf_counter() - started, 2),
        cpu_seconds=round(sum(os.times()[:4]), 2),
        not_run=[name for name in lacking if name not in kept],
        kept=kept,
    )
    RECORDS.mkdir(exist_ok=True)
    (job.staging / "record").write_text(record.to_json(), encoding="utf-8")
    (job.staging / "record").replace(RECORDS / f"{job_name(outputs[0])}.json")
