"""covariance="auto": whitening that gives way smoothly as the columns come to crowd the rows.

With p near n, the classical Z can fit any response exactly, and every method returns noise.
"""

from dataclasses import replace

import numpy as np

from svmir.core.repeats import independent
from svmir.core.sample import Sample
from svmir.core.targets import smooth_targets
from svmir.covariance.whitening import Columns, Whitening, whiten
from svmir.numeric.arrays import Floats

# Independent columns for each row at which a remedy starts, and at which it is in full force.
RIDGE_RAMP, SUBSPACE_RAMP = (0.2, 0.4), (1 / 3, 0.5)
_COMPONENTS_PER_ROW, _FEWEST_COMPONENTS = 0.1, 5
_RIDGES = np.logspace(-7, 2, 73)


def whiten_sample(sample: Sample, covariance: str, needs_white: bool = False) -> Whitening:
    """Whiten X within the groups of the given columns.

    "auto" is classical while the rows are many. Then it adds a ridge to the correlations. A method
    that `needs_white` would take the ridge's effect on var(Z) for signal, so it gets fewer columns
    instead: the leading principal components, and the direction of a ridge regression.
    """
    X = within_groups(sample)
    if covariance == "auto":
        whitening = _automatic(Columns.of(X, weights=sample.weights), sample, needs_white)
    else:
        whitening = whiten(X, covariance, weights=sample.weights)
    if not len(sample.given):
        return whitening
    return replace(whitening, mean=np.average(sample.X, axis=0, weights=sample.weights))


def whiten_again(resample: Sample, first: Whitening) -> Whitening:
    """Whiten a resample with the choices that were made for the whole sample."""
    X, weights = within_groups(resample), resample.weights
    if first.ridge:
        return Columns.of(X, weights=weights).ridged(first.ridge)
    if first.covariance != "components":
        return whiten(X, first.covariance, weights=weights)
    inner = whiten((X - first.mean) @ first.matrix, weights=weights)
    centred = X - np.average(X, axis=0, weights=weights)
    return replace(first, centred=centred, matrix=first.matrix @ inner.matrix, weights=weights)


def within_groups(sample: Sample) -> Floats:
    """X less the mean of each row's group, which leaves the given columns zero."""
    if not len(sample.given):
        return sample.X
    X = np.zeros_like(sample.X)
    order = sample.groups.argsort(kind="stable")
    for rows in np.split(order, np.bincount(sample.groups).cumsum()[:-1]):
        gaps = sample.X[rows] - sample.X[rows[0]]
        weights = None if sample.weights is None else sample.weights[rows]
        X[rows] = gaps - np.average(gaps, axis=0, weights=weights)
    return X


def _automatic(columns: Columns, sample: Sample, needs_white: bool) -> Whitening:
    start, full = SUBSPACE_RAMP if needs_white else RIDGE_RAMP
    spent = int(sample.groups.max()) if len(sample.given) else 0
    rows = len(sample.X if sample.distinct is None else sample.distinct[0]) - spent
    if sample.weights is None and columns.rank <= start * rows:
        return columns.classical()
    judged = independent(sample)
    rows = len(judged.X) - spent
    force = min((columns.rank / rows - start) / (full - start), 1.0)
    few = needs_white and columns.rank <= min(_FEWEST_COMPONENTS, rows - 2)
    if force <= 0 or few:
        return columns.classical()
    ridge, slopes = _ridge_regression(columns, judged, waves=1 if needs_white else 3)
    if not needs_white:
        return columns.ridged(force * ridge)
    fewest = min(max(_COMPONENTS_PER_ROW * rows, _FEWEST_COMPONENTS), rows / 3)
    count = round((1 - force) * columns.rank + force * fewest)
    return _subspace(columns, slopes, count, most=rows - 2)


def _ridge_regression(columns: Columns, sample: Sample, waves: int) -> tuple[float, Floats]:
    """The ridge of the largest marginal likelihood, and its slopes on the unit-variance axes."""
    targets, variances = smooth_targets(sample, waves), columns.variances
    shares = np.ones(len(targets)) if sample.weights is None else sample.weights
    shares, X = shares / shares.sum(), within_groups(sample)
    slopes = ((X - X[0]) @ columns.along_axes(variances)).T @ (shares[:, None] * targets)
    kept = variances / (variances + _RIDGES[:, None])
    total = np.sum(shares @ targets**2)
    left = np.maximum(total - kept @ np.sum(slopes**2, axis=1), 1e-12)
    best = np.argmin((len(targets) - 1) * np.log(left) - np.log1p(-kept).sum(axis=1))
    return float(_RIDGES[best]), kept[best][:, None] * slopes


def _subspace(columns: Columns, slopes: Floats, count: int, most: int) -> Whitening:
    """Exactly white scores in the span of `count` leading components and of `slopes`."""
    variances = columns.variances
    # Components of equal variance, as in a factorial design, have no order: take all or none.
    cuts = np.flatnonzero(np.append(variances[1:] < (1 - 1e-6) * variances[:-1], True)) + 1
    above = cuts[(cuts >= count) & (cuts < most)]
    count = int(above[0] if len(above) else cuts[cuts < min(count, most)].max(initial=0))
    matrix = columns.along_axes(variances)
    if count == columns.rank:
        return columns.classical()
    further, sizes, _ = np.linalg.svd(slopes[count:], full_matrices=False)
    further = further[:, sizes > 1e-7 * sizes[0]][:, : max(most - count, 1)]
    matrix = np.hstack([matrix[:, :count], matrix[:, count:] @ further])
    return columns.whitening(matrix, "components") if matrix.size else columns.shrunk()
