"""n_components="auto": the ladle, and a criterion of the BIC type. Chapter 12 leaves this open."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmir.core.ordering import canonical_order
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Floats, Indices

# The directions of a sample, as columns on the scale of X.
Refit = Callable[[Sample], Floats]

# Among many columns the variability of a direction is nearly the same in every resample.
RESAMPLES, RESAMPLES_OF_MANY_COLUMNS, MANY_COLUMNS = 30, 8, 50
# A resample of a long table has a tenth of its rows, but no fewer than this or 50 to a column.
FEWEST_RESAMPLED_ROWS = 2000


def ladle_dimension(
    refit: Refit,
    whitening: Whitening,
    sample: Sample,
    spectrum: Spectrum,
    by_bic: int,
    weighs: bool,
) -> int:
    """From 1 to `spectrum.determined`. `weighs` says whether `refit` takes row weights."""
    rank = whitening.rank
    # The whole space never varies, so the ladle cannot judge it.
    if by_bic == rank:
        return by_bic
    # Nearly the whole space varies little too. Luo and Li stop at p / log p when p > 10; doing so
    # for every p avoids that false minimum, and going one past the BIC keeps any d within reach.
    most = min(spectrum.determined, rank - 1, max(int(rank / np.log(rank)), by_bic + 1))
    return int(ladle(refit, whitening, sample, spectrum, most, weighs)[1:].argmin()) + 1


def bic_dimension(eigenvalues: Floats, n: float) -> int:
    """The k that maximises λ₁ + … + λₖ − k λ₁ log(n) / √n.

    The penalty tends to zero more slowly than the eigenvalues' errors, so the choice is consistent.
    """
    return max(1, int(np.sum(eigenvalues > eigenvalues[0] * np.log(n) / np.sqrt(n))))


def ladle(
    refit: Refit,
    whitening: Whitening,
    sample: Sample,
    spectrum: Spectrum,
    most: int,
    weighs: bool,
) -> Floats:
    """Luo and Li's (2016) objective for k = 0, …, `most`, least at the true dimension.

    It adds the eigenvalue after the k-th, large while a direction is missing, to the bootstrap
    variability of the first k directions, large once one of them is noise. The eigenvalue
    counts half as much again as they have it, since `core.bounds` guards against too many.
    """
    n, rank = len(sample.X), whitening.rank
    size = min(n, max(FEWEST_RESAMPLED_ROWS, n // 10, 50 * rank))
    order, rng = canonical_order(whitening, *sample.responses), np.random.default_rng(0)
    # Angles are those between the variates, so that they have no units.
    judged = whitening.centred[order[:: n // size]]
    variates = np.linalg.qr(judged @ (whitening.matrix @ spectrum.vectors[:, :most]))[0]

    variability = np.zeros(most + 1)
    resamples = RESAMPLES if rank <= MANY_COLUMNS else RESAMPLES_OF_MANY_COLUMNS
    for _ in range(resamples):
        rows = order[rng.integers(n, size=size)]
        directions = _directions_of(refit, _resample(sample, rows, weighs))[:, :most]
        cosines = variates.T @ np.linalg.qr(judged @ directions)[0]
        for k in range(1, most + 1):
            agreement = abs(np.linalg.det(cosines[:k, :k])) if k <= cosines.shape[1] else 0.0
            variability[k] += (1 - agreement) / resamples
    eigenvalues = np.append(spectrum.eigenvalues, 0.0)[: most + 1]
    return variability / (1 + variability.sum()) + 1.5 * eigenvalues / (1 + eigenvalues.sum())


def _resample(sample: Sample, rows: Indices, weighs: bool) -> Sample:
    """A row drawn several times is fitted once, with that much weight, where weights are taken."""
    if not weighs:
        return sample.take(rows)
    rows, counts = np.unique(rows, return_counts=True)
    weights = counts.astype(float) if sample.weights is None else counts * sample.weights[rows]
    return replace(sample.take(rows), weights=weights)


def _directions_of(refit: Refit, resample: Sample) -> Floats:
    """The directions of a resample; none if it cannot be fitted."""
    none = np.empty((resample.X.shape[1], 0))
    try:
        return refit(resample) if np.ptp(resample.responses[0].values) else none
    except ValueError:
        return none
