"""Five kernel principal components, against scikit-learn's KernelPCA."""

import tracemalloc
from collections.abc import Iterator

import numpy as np
from sklearn import decomposition
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import make_pipeline

from benchmarks.peers import Peers
from benchmarks.timing import Comparison, best_time
from svmir import KernelPCA
from svmir.numeric.arrays import Floats

ACCURACY = 1e-6


def _predictors(rows: int, columns: int) -> Floats:
    """Correlated and heavy-tailed, as real tables are."""
    random = np.random.default_rng(rows + columns)
    return random.standard_t(5, (rows, columns)) @ random.normal(size=(columns, columns))


def _peak_gigabytes(model: KernelPCA, X: Floats) -> float:
    tracemalloc.start()
    model.fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e9


def _against_scikit_learn(rows: int, columns: int) -> Comparison:
    """Our time includes finding the bandwidth, which the peer is given."""
    X, ours = _predictors(rows, columns), KernelPCA(5)
    peak = _peak_gigabytes(ours, X)
    assert ours.bandwidth_ is not None
    timed = {}
    # ARPACK comes first: it converges to rounding error, and so is the reference. The dense
    # solver, being cubic, is never the fastest at these sizes.
    for solver in ("arpack", "randomized"):
        peer = decomposition.KernelPCA(
            5, kernel="rbf", gamma=0.5 / ours.bandwidth_**2, eigen_solver=solver, random_state=0
        )
        seconds = best_time(lambda peer=peer: peer.fit(X))
        if solver == "arpack":
            reference = peer.eigenvalues_
        if np.abs(peer.eigenvalues_ / reference - 1).max() <= ACCURACY:
            timed[solver] = seconds
    fastest = min(timed, key=timed.__getitem__)
    error = np.abs(ours.eigenvalues_ * rows / reference - 1).max()
    return Comparison(
        f"`KernelPCA(5)`, {rows:,} × {columns}",
        f"scikit-learn KernelPCA ({fastest})",
        best_time(lambda: ours.fit(X)),
        timed[fastest],
        2,
        f"eigenvalues within {error:.0e} of ARPACK's; peak memory {peak:.2f} GB",
    )


def _low_rank(rows: int, columns: int, rank: int) -> Comparison:
    X, ours = _predictors(rows, columns), KernelPCA(5, rank=rank)
    peak = _peak_gigabytes(ours, X)
    assert ours.bandwidth_ is not None
    features = Nystroem(gamma=0.5 / ours.bandwidth_**2, n_components=rank, random_state=0)
    peer = make_pipeline(features, decomposition.PCA(5))
    theirs = best_time(lambda: peer.fit_transform(X))
    gap = np.abs(ours.eigenvalues_ / peer[-1].explained_variance_ - 1).max()
    return Comparison(
        f"`KernelPCA(5, rank={rank})`, {rows:,} × {columns}",
        "scikit-learn Nystroem, PCA",
        best_time(lambda: ours.fit_transform(X)),
        theirs,
        2,
        f"eigenvalues within {gap:.0e} of theirs; peak memory {peak:.2f} GB",
    )


def comparisons(peers: Peers) -> Iterator[Comparison]:
    for rows, columns in ((3_000, 8), (3_000, 60), (8_000, 8)):
        yield _against_scikit_learn(rows, columns)
    for size in ((100_000, 8, 100), (50_000, 20, 200), (20_000, 60, 300), (100_000, 8, 500)):
        yield _low_rank(*size)
    yield _low_rank(20_000, 20, 1000)
    yield _low_rank(10_000, 300, 150)
