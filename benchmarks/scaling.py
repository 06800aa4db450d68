"""How SVMIR's own cost grows. Here the peer is SVMIR itself, scaled in proportion to the work."""

import subprocess
import sys
import tracemalloc
from collections.abc import Iterator

import numpy as np

from benchmarks.hyperplanes import sample
from benchmarks.timing import Comparison, best_time
from svmir import DR, IHT, MAVE, OLS, PHD, SAVE, SCR, SIR, SVMIR, RefinedSVMIR, SeededSDR
from svmir.core.base import LinearReducer
from svmir.numeric.arrays import Floats

_FIRST_FIT = (
    "import numpy as np; X = np.random.default_rng(0).normal(size=(200, 10)); y = X[:, 0]; "
)


def _peak(model: LinearReducer, X: Floats, y: Floats) -> str:
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"peak memory {1 + peak / X.nbytes:.1f} × X, counting X"


def _time(model: LinearReducer, X: Floats, y: Floats) -> float:
    return best_time(lambda: model.fit(X, y), 1.5)


def _in_new_process(code: str) -> float:
    return best_time(
        lambda: subprocess.run([sys.executable, "-c", _FIRST_FIT + code], check=True), 4
    )


def comparisons() -> Iterator[Comparison]:
    X, y = sample(1_000_000, 20)
    SVMIR().fit(X[:5000], y[:5000])
    plain = (SVMIR, SIR, SAVE, DR, PHD, OLS, IHT, SCR, SeededSDR)
    models = [SVMIR(covariance="robust"), *(method() for method in plain), MAVE(2), RefinedSVMIR(2)]
    for model in models:
        tenth = _time(model, X[:100_000], y[:100_000])
        work = f"`{model}`, n=1,000,000, p=20"
        yield Comparison(
            work,
            "itself at n=100,000, × 10",
            _time(model, X, y),
            10 * tenth,
            None,
            _peak(model, X, y),
        )

    X, y = X[:100_000], y[:100_000]
    many = _time(SVMIR(n_slices=50), X, y)
    yield Comparison(
        "50 slices, n=100,000", "5 slices, × 49/4", many, 49 / 4 * _time(SVMIR(), X, y), None
    )
    yield Comparison(
        "the same with `n_jobs=2`",
        "one thread",
        _time(SVMIR(n_slices=50, n_jobs=2), X, y),
        many,
        None,
    )
    classes = y.argsort().argsort() * 26 // len(y)
    two = np.isin(classes, (5, 15))
    pair = _time(SVMIR(), X[two], classes[two])
    yield Comparison(
        "26 classes, n=100,000", "one pair, × 325", _time(SVMIR(), X, classes), 325 * pair, None
    )

    ours = _in_new_process("from svmir import SVMIR; SVMIR().fit(X, y)")
    theirs = _in_new_process("from sklearn.svm import SVC; SVC(kernel='linear').fit(X, y > 0)")
    yield Comparison("import and first fit in a new process", "SVC", ours, theirs, None)
