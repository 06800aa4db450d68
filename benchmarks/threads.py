"""Two threads beside one, by the wall clock."""

from collections.abc import Iterator
from functools import partial
from timeit import timeit

from threadpoolctl import threadpool_limits

from benchmarks.designs import sample
from benchmarks.peers import Peers
from benchmarks.timing import Comparison
from svmir import MAVE, SVMIR, RefinedSVMIR


def comparisons(peers: Peers) -> Iterator[Comparison]:
    X, y = sample(1_000_000, 20)
    for model, target in ((SVMIR(2), None), (MAVE(2), 1.6), (RefinedSVMIR(2), 1.6)):
        model.fit(X[:50_000], y[:50_000])
        work, seconds = f"`{model}`, 1,000,000 × 20, two threads", []
        # The two take turns, so that a slow spell of the machine falls on both.
        for threads in (2, 1) * 3:
            if "n_jobs" in model.get_params():
                model.set_params(n_jobs=threads)
            with threadpool_limits(threads):
                seconds.append(timeit(partial(model.fit, X, y), number=1))
        yield Comparison(work, "one thread", min(seconds[::2]), min(seconds[1::2]), target)
