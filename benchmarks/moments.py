"""SIR and SAVE beside statsmodels, and the robust covariance beside MinCovDet."""

from collections.abc import Iterator

import numpy as np
from sklearn.covariance import MinCovDet
from sklearn.utils.validation import validate_data
from statsmodels.regression import dimred

from benchmarks.hyperplanes import sample
from benchmarks.timing import Comparison, best_time
from svmir import SAVE, SIR, robust_covariance, subspace_distance


def _sliced(name: str, n: int, p: int) -> Comparison:
    X, y = sample(n, p)
    model = {"SIR": SIR, "SAVE": SAVE}[name](n_components=2, n_slices=10)

    def peer() -> dimred.DimReductionResults:
        if name == "SIR":
            return dimred.SIR(y, X).fit(slice_n=n // 10)
        return dimred.SAVE(y, X).fit(slice_n=n // 10)

    ours, theirs = best_time(lambda: model.fit(X, y)), best_time(peer)
    distance = subspace_distance(model.components_, peer().params[:, :2].T)
    work, accuracy = f"`{name}.fit`, n={n:,}, p={p}", f"subspaces {distance:.0e} apart"
    if n >= 10_000:
        return Comparison(work, "statsmodels", ours, theirs, 2, accuracy)
    validation = best_time(lambda: validate_data(SIR(), X, y), 0.2)
    return Comparison(
        work, "statsmodels + input validation", ours, theirs + validation, 1, accuracy
    )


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
        f"`robust_covariance`, n={n:,}, p={p}", "MinCovDet", ours, theirs, target, accuracy
    )


def comparisons() -> Iterator[Comparison]:
    yield _robust(200, 10, 40, 10)
    yield _robust(20_000, 25, 2, 2)
    for name in ("SIR", "SAVE"):
        for n, p in ((200, 10), (10_000, 20), (100_000, 100), (1_000_000, 20)):
            yield _sliced(name, n, p)
