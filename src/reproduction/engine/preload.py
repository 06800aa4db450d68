"""What every job would import. It is loaded once, by the process from which the jobs fork."""

import gc
import importlib
import os
import signal

signal.signal(signal.SIGINT, signal.SIG_DFL)
signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
# Threaded BLAS sums in another order, which would make the last digits depend on the cores.
for variable in ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
    os.environ[f"{variable}_THREADS"] = "1"
gc.disable()
for module in ("pandas", "sklearn.base", "matplotlib.backends.backend_pdf"):
    importlib.import_module(module)
# Numba sets up its compiler on the first call of any function, even a cached one.
importlib.import_module("numba").njit(lambda: 0)()
gc.freeze()
gc.enable()
