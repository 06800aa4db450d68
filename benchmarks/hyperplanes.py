"""SVMIR beside whitening plus a loop over another solver."""

import warnings
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.svm import SVC, LinearSVC

from benchmarks.chapter10 import whole_grid
from benchmarks.designs import sample
from benchmarks.peers import Peers
from benchmarks.timing import Comparison, best_time
from svmir import SVMIR
from svmir.numeric.arrays import Floats

# A solver takes Z, labels and C, and returns the normal followed by the intercept.
Solver = Callable[[Floats, Floats, float], Floats]


def svc(Z: Floats, labels: Floats, C: float) -> Floats:
    fit = SVC(kernel="linear", C=C).fit(Z, labels)
    return np.append(fit.coef_, fit.intercept_)


def linear_svc(Z: Floats, labels: Floats, C: float) -> Floats:
    fit = LinearSVC(loss="hinge", C=C, random_state=0).fit(Z, labels)
    return np.append(fit.coef_, fit.intercept_)


def rehline(Z: Floats, labels: Floats, C: float) -> Floats:
    from rehline import ReHLine

    rows = np.column_stack([Z, np.ones(len(Z))])
    fit = ReHLine(C=C, U=-labels[None, :], V=np.ones((1, len(Z))))
    fit.fit(rows)
    return fit.coef_


EXACT: dict[str, Solver] = {"SVC": svc}
LINEAR: dict[str, Solver] = {"LinearSVC": linear_svc, "ReHLine": rehline}


def plain_svmir(X: Floats, y: Floats, solver: Solver, C: float = 1.0, slices: int = 5) -> Floats:
    """SVMIR as anyone would write it. Returns the hyperplanes on the scale of X."""
    mean = X.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(X.T, bias=True))
    root = (axes / np.sqrt(variances)) @ axes.T
    Z = (X - mean) @ root
    with warnings.catch_warnings(action="ignore"):
        planes = np.array([solver(Z, labels, C) for labels in _labels(y, slices)])
    np.linalg.eigh(planes[:, :-1].T @ planes[:, :-1])
    normals = planes[:, :-1] @ root
    return np.column_stack([normals, planes[:, -1] - normals @ mean])


def _labels(y: Floats, slices: int) -> Floats:
    return np.where(y > np.quantile(y, np.arange(1, slices) / slices)[:, None], 1.0, -1.0)


def _objective(X: Floats, y: Floats, planes: Floats, C: float) -> float:
    values = planes[:, :-1] @ X.T + planes[:, -1:]
    hinge = np.maximum(0, 1 - _labels(y, len(planes) + 1) * values)
    return float(0.5 * values.var(axis=1).sum() + C * hinge.sum())


def race(
    n: int,
    p: int,
    peers: dict[str, Solver],
    target: float,
    C: float = 1.0,
    tails: float = np.inf,
    slices: int = 5,
) -> Comparison:
    X, y = sample(n, p, tails)
    model = SVMIR(C=C, n_slices=slices, class_weight=None, covariance="classical")
    ours = best_time(lambda: model.fit(X, y))
    planes, times = {}, {}
    for name, solver in peers.items():
        times[name] = best_time(
            lambda name=name, solver=solver: planes.update(
                {name: plain_svmir(X, y, solver, C, slices)}
            ),
            least=1 if n > 2000 else 2,
        )
    fastest = min(times, key=times.__getitem__)
    least = _objective(X, y, np.column_stack([model.normals_, model.intercepts_]), C)
    excess = _objective(X, y, planes[fastest], C) / least - 1
    work = f"`SVMIR`, {n:,} × {p}"
    work += (
        f", C = {C:g}" * (C != 1) + ", correlated t₃" * (tails == 3) + ", one cut" * (slices == 2)
    )
    return Comparison(work, fastest, ours, times[fastest], target, f"their objective {excess:+.0e}")


def comparisons(peers: Peers) -> Iterator[Comparison]:
    yield race(200, 10, EXACT, 15)
    yield race(5000, 20, EXACT, 300)
    yield race(700, 7, EXACT | LINEAR, 2, tails=3)
    yield race(300, 150, EXACT | LINEAR, 2, tails=3)
    yield race(10_000, 20, LINEAR, 5)
    yield race(3000, 35, LINEAR, 2, C=1000, tails=3)
    yield race(30_000, 35, LINEAR, 2, C=0.01, tails=3)
    # At these sizes LinearSVC takes several times as long as ReHLine.
    yield race(100_000, 20, {"ReHLine": rehline}, 5)
    yield race(100_000, 100, {"ReHLine": rehline}, 5, slices=2)
    yield whole_grid(svc)
