"""Threads for compiled work, which releases the GIL."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache

from joblib import effective_n_jobs
from threadpoolctl import ThreadpoolController

_BORROWED = ContextVar("borrowed", default=0)


def map_in_threads[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item], n_jobs: int | None
) -> list[Result]:
    """Apply `function` on `n_jobs` threads, with BLAS held to one each."""
    threads = 1 if n_jobs is None else min(effective_n_jobs(n_jobs), len(items))
    if threads <= 1:
        return [function(item) for item in items]
    pool = ThreadPoolExecutor(threads)
    try:
        with _thread_pools().limit(limits=1, user_api="blas"):
            return list(pool.map(function, items))
    finally:
        # After Ctrl-C the caller does not wait for the items that have begun.
        pool.shutdown(wait=False, cancel_futures=True)


def blas_threads() -> int:
    """How many threads the user allows numerical work, as through OMP_NUM_THREADS."""
    return _BORROWED.get() or max(
        (pool["num_threads"] for pool in _thread_pools().select(user_api="blas").info()), default=1
    )


@contextmanager
def threads_for_tasks() -> Iterator[None]:
    """Keep the user's threads for `map_in_threads`. On narrow matrices BLAS only wastes them."""
    token = _BORROWED.set(threads := blas_threads())
    try:
        # A limit of one may be that of a fit in another thread, and is then not ours to restore.
        with _thread_pools().limit(limits=1, user_api="blas") if threads > 1 else nullcontext():
            yield
    finally:
        _BORROWED.reset(token)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
