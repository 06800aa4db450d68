"""SIR and SAVE beside statsmodels and R's dr, and the robust covariance beside MinCovDet."""

from collections.abc import Iterator

import numpy as np
from sklearn.covariance import MinCovDet
from statsmodels.regression import dimred

import svmir
from benchmarks.designs import apart, sample
from benchmarks.peers import Peers
from benchmarks.timing import Comparison, Row, best_time
from svmir import robust_covariance


def _sliced(name: str, n: int, p: int) -> Comparison:
    X, y = sample(n, p)
    model = getattr(svmir, name)(n_components=2, n_slices=10)

    def peer() -> dimred.DimReductionResults:
        return getattr(dimred, name)(y, X).fit(slice_n=n // 10)

    ours, theirs = best_time(lambda: model.fit(X, y)), best_time(peer)
    answers = apart(model.components_, peer().params[:, :2].T)
    return Comparison(f"`{name}`, {n:,} × {p}", "statsmodels", ours, theirs, 2, answers)


def _robust(n: int, p: int, samples: int, target: float) -> Comparison:
    ours, theirs, gaps = 0.0, 0.0, []
    for seed in range(samples):
        X, _ = sample(n, p, seed=seed)
        X[: n // 20] += 10 * (seed % 2)
        support = robust_covariance(X).raw_support
        peer = MinCovDet(support_fraction=(support.sum() + 0.5) / n, random_state=seed)
        ours += best_time(lambda X=X: robust_covariance(X), 0.02) / samples
        theirs += best_time(lambda X=X, peer=peer: peer.fit(X), 0.1) / samples
        low, high = (
            np.linalg.slogdet(np.cov(X[rows].T))[1] for rows in (support, peer.raw_support_)
        )
        gaps.append(high - low)
    accuracy = f"their log-determinant {np.mean(gaps):+.4f}, mean of {samples}"
    return Comparison(
        f"`robust_covariance`, {n:,} × {p}", "MinCovDet", ours, theirs, target, accuracy
    )


def comparisons(peers: Peers) -> Iterator[Row]:
    yield _robust(200, 10, 8, 10)
    yield _robust(10_000, 25, 1, 2)
    for n, p in ((200, 10), (100_000, 40)):
        for name in ("SIR", "SAVE"):
            yield _sliced(name, n, p)
            model, settings = getattr(svmir, name)(2, n_slices=10), {"method": name.lower()}
            yield peers.against_r(
                f"`{name}`", model, sample(n, p), "dr", 2, apart, d=2, nslices=10, **settings
            )
