"""How a method's own cost grows. Here the peer is the method itself, scaled up to the work."""

import tracemalloc
from collections.abc import Iterator

import numpy as np

from benchmarks.designs import sample
from benchmarks.peers import Peers
from benchmarks.timing import Comparison, best_time
from svmir import DR, MAVE, SIR, SVMIR, RefinedSVMIR
from svmir.core.base import LinearReducer
from svmir.numeric.arrays import Floats


def _time(model: LinearReducer, X: Floats, y: Floats) -> float:
    return best_time(lambda: model.fit(X, y))


def _tenfold(model: LinearReducer, n: int, p: int, factor: int | None = None) -> Comparison:
    """With `factor`, ten times the rows may take at most that many times as long."""
    X, y = sample(n, p)
    tenth = _time(model, X[: n // 10], y[: n // 10])
    tracemalloc.start()
    model.fit(X, y)
    peak = f"peak memory {1 + tracemalloc.get_traced_memory()[1] / X.nbytes:.1f} × X, counting X"
    tracemalloc.stop()
    whole = best_time(lambda: model.fit(X, y), least=1)
    peer, scaled = f"a tenth of the rows, × {factor or 10}", (factor or 10) * tenth
    return Comparison(f"`{model}`, {n:,} × {p}", peer, whole, scaled, factor and 1, peak)


def comparisons(peers: Peers) -> Iterator[Comparison]:
    yield _tenfold(SVMIR(n_slices=2), 1_000_000, 100, factor=13)
    for model in (SVMIR(), SVMIR(loss="logistic"), SVMIR(loss="quantile"), SIR(), DR()):
        yield _tenfold(model, 500_000, 20)
    for model in (SVMIR(covariance="robust"), MAVE(2), RefinedSVMIR(2)):
        yield _tenfold(model, 100_000, 20)

    X, y = sample(1500, 220)
    auto, plain = _time(SVMIR("auto"), X, y), _time(SVMIR(), X, y)
    yield Comparison("`SVMIR('auto')`, 1,500 × 220", "a plain fit, × 10", auto, 10 * plain, 1)

    X, y = sample(50_000, 20)
    classes = (y.argsort().argsort() * 26 // len(y)).astype(str)
    two = np.isin(classes, ("5", "15"))
    every, pair = _time(SVMIR(), X, classes), _time(SVMIR(), X[two], classes[two])
    yield Comparison(
        "`SVMIR()`, 26 classes, 50,000 × 20", "one pair, × 325", every, 325 * pair, None
    )
