"""A process that runs one step after another, and so loads the numeric stack only once."""

import atexit
import importlib
import os
import signal
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from subprocess import DEVNULL, Popen

from reproduction.paths import SOURCES

_COMMAND = [sys.executable, "-u", "-m", __name__]
# Steps and notebooks run the very code that was fingerprinted, installed or not.
_VARIABLES = dict(os.environ, PYTHONPATH=str(SOURCES), PYTHONSAFEPATH="1", PYTHONIOENCODING="utf-8")
# Threaded BLAS sums in another order, which would make the last digits depend on the cores.
for _library in ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
    _VARIABLES[f"{_library}_THREADS"] = "1"
# Else glibc returns each freed array to the system, at up to a quarter of a step's time.
_VARIABLES |= {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}


def start_worker() -> Connection:
    """Send it (module, job, log). It answers (job, seconds, CPU seconds), or why it failed."""
    ours, theirs = Pipe()
    with theirs:
        end, command = theirs.fileno(), [*_COMMAND, str(theirs.fileno())]
        worker = Popen(command, env=_VARIABLES, pass_fds=[end], stdin=DEVNULL, stderr=DEVNULL)
    # Unless it is waited for, `time` and a cluster's accounts miss its CPU time.
    atexit.register(worker.wait)
    atexit.register(ours.close)
    return ours


def _serve(requests: Connection) -> None:
    module, job, log = requests.recv()
    before = os.times()
    try:
        with Path(log).open("wb") as file:
            os.dup2(file.fileno(), sys.stdout.fileno())
            os.dup2(file.fileno(), sys.stderr.fileno())
        importlib.import_module(module).main(job)
        *cpu, seconds = (now - then for now, then in zip(os.times(), before, strict=True))
        requests.send((job, round(seconds, 2), round(sum(cpu), 2)))
    except Exception as error:
        # The log cannot be written on a full disk, and the cause must still be told.
        with suppress(OSError):
            traceback.print_exc()
        requests.send(str(error))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(EOFError), Connection(int(sys.argv[1])) as connection:
        while True:
            _serve(connection)
