"""Run one step: `python -m reproduction.engine JOB`, as every rule's shell command does."""

import argparse
import contextlib
import importlib
import json
import os
import shutil
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import Any

from reproduction.engine.fingerprint import code_fingerprint, rule_fingerprint
from reproduction.engine.job import Job
from reproduction.engine.record import (
    RECORDS,
    STAGING,
    Record,
    checksum,
    located,
    portable_name,
    record_path,
)


def run_step(description: dict[str, Any], threads: int, staging: Path) -> None:
    """Run the step in `staging`, move its outputs into place, and write the record last."""
    started = time.perf_counter()
    # Taken before the work, so that an edit made during it shows as a change.
    code, rule_text = code_fingerprint(description["module"]), rule_fingerprint(description["rule"])
    inputs = {name: checksum(located(name)) for name in description["inputs"]}
    job = Job(
        description["settings"],
        description["wildcards"],
        {
            key: [str(located(name)) for name in names]
            for key, names in description["named_inputs"].items()
        },
        description["named_outputs"],
        staging,
        threads,
    )
    importlib.import_module(description["module"]).main(job)

    outputs = {name: checksum(staging / name) for name in description["outputs"]}
    if unwritten := [name for name, digest in outputs.items() if digest is None]:
        raise RuntimeError(f"the step did not write {', '.join(unwritten)}")
    record = Record(
        description["rule"],
        description["module"],
        job.wildcards,
        job.settings,
        rule_text,
        code,
        {portable_name(path): checksum(path) for path in job.also_read} | inputs,
        outputs,
        job.unavailable,
        round(time.perf_counter() - started, 2),
    )
    (staging / "record.json").write_text(record.to_json(), encoding="utf-8")
    for name in outputs:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(staging / name, name)
    RECORDS.mkdir(exist_ok=True)
    (staging / "record.json").replace(record_path(description["outputs"][0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", type=json.loads, help="rule, module, files and settings, as JSON")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--log", type=Path, required=True)
    arguments = parser.parse_args()
    # Threaded BLAS sums in another order, which would make the last digits depend on the cores.
    for variable in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{variable}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    try:
        STAGING.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(dir=STAGING) as staging,
            arguments.log.open("w", encoding="utf-8") as log,
            contextlib.redirect_stdout(log),
            contextlib.redirect_stderr(log),
        ):
            run_step(arguments.job, arguments.threads, Path(staging))
    except Exception as error:
        # The log cannot be written on a full disk, and the cause must still be told.
        with contextlib.suppress(OSError), arguments.log.open("a", encoding="utf-8") as log:
            traceback.print_exc(file=log)
        sys.exit(f"Rule {arguments.job['rule']} failed, and wrote no result: {error}")


if __name__ == "__main__":
    main()
