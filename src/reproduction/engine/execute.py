"""Run one job: stage its outputs, move them into place, and write its record last."""

import threading
from collections import defaultdict
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from snakemake.logging import logger

from reproduction.engine.fingerprint import code_fingerprint, code_now
from reproduction.engine.folder import STAGING, is_ours, put_in_place
from reproduction.engine.job import Job
from reproduction.engine.record import RECORDS, Record, checksums, job_name, records_by_output
from reproduction.engine.worker import start_worker

INTERRUPTED = threading.Event()
# Idle workers, apart by the edits made since the run was planned, as they keep what they import.
_IDLE: dict[frozenset[Any], list[Connection]] = defaultdict(list)


class StepError(Exception):
    """A step failed, and has said why."""


def execute(recipe: dict[str, Any], rule: str, inputs: Any, outputs: Any, log: str) -> None:
    """`inputs` and `outputs` are Snakemake's lists, and the first input is the job's stamp."""
    record = Record(**recipe, rule=rule, inputs=checksums(inputs[1:]), outputs={})
    record.code = code_now(record.module)
    try:
        STAGING.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=STAGING) as staging:
            files = _by_name(inputs), _by_name(outputs), Path(staging)
            job = _run(Job(record.settings, record.wildcards, *files), record, log)
            _publish(job, record, outputs)
    except (RuntimeError, OSError) as error:
        logger.error(f"\nRule {rule} failed, and wrote no result: {error}\nIts log is {log}.")
        raise StepError from None
    # Snakemake refuses outputs that are older than an input, and the stamp may be dated ahead.
    Path(inputs[0]).touch()


def _by_name(files: Any) -> dict[str, list[str]]:
    return {key: [names] if isinstance(names, str) else [*names] for key, names in files.items()}


def _run(job: Job, record: Record, log: str) -> Job:
    idle = _IDLE[frozenset(record.code.items() - code_fingerprint(record.module).items())]
    try:
        worker = idle.pop()
    except IndexError:
        worker = start_worker()
    # Ctrl-C ends the workers, but not one that was just being started.
    if INTERRUPTED.is_set():
        raise StepError
    try:
        worker.send((record.module, job, log))
        answer = worker.recv()
    except EOFError, ConnectionError:
        raise RuntimeError("it was killed, perhaps by Ctrl-C or for want of memory") from None
    idle.append(worker)
    if isinstance(answer, str):
        raise RuntimeError(answer)
    job, record.seconds, record.cpu_seconds = answer
    return job


def _publish(job: Job, record: Record, outputs: list[str]) -> None:
    """A good result is kept where the new one would say "not run"."""
    if unwritten := [name for name in outputs if not (job.staging / name).is_file()]:
        raise RuntimeError(f"the step did not write {', '.join(unwritten)}")
    records = records_by_output()
    not_run = {name for each in records.values() for name in each.not_run}
    if job.unavailable or not_run.intersection(record.inputs):
        record.kept = [name for name in outputs if name not in not_run and is_ours(name, records)]
        record.not_run = [name for name in outputs if name not in record.kept]
    for name in outputs:
        if name not in record.kept:
            put_in_place(job.staging / name, name)
    record.inputs = checksums(job.also_read) | record.inputs
    record.outputs, record.unavailable = checksums(outputs), job.unavailable
    RECORDS.mkdir(exist_ok=True)
    job.stage("record").write_text(record.to_json(), encoding="utf-8")
    job.stage("record").replace(RECORDS / f"{job_name(outputs[0])}.json")
