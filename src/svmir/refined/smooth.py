"""Penalised least squares, with the penalty that makes the data likeliest."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from svmir.numeric.arrays import Floats
from svmir.refined.penalty import penalty_path

_INTERCEPT_PRECISION = 0.01
_MOST_FREEDOM = 0.75


@dataclass(frozen=True)
class Channel:
    """A weighted regression that stands for a likelihood near its present fit.

    Attributes
    ----------
    weights : ndarray
        The precision of each row's `target`.
    size : float
        The prior's standard deviation of a slope. A curve may be 100 times as large.
    free_rows : float
        If not 0, the weights are known up to a factor, to be estimated from this many rows.
    """

    target: Floats
    weights: Floats
    size: float
    free_rows: float = 0.0


class Smooth:
    """The posterior of a channel's coefficients, of which the first `plane` have a fixed prior."""

    def __init__(
        self,
        features: Floats,
        plane: int,
        channel: Channel,
        penalty: float | None = None,
        gram: Floats | None = None,
    ) -> None:
        """`gram` is that of the features under the channel's weights, if it is known."""
        self.features, self.plane = features, plane
        gram = gram_of(features, channel.weights) if gram is None else gram.copy()
        # Unlike @, dot frees the GIL even where the result is short.
        moments = (channel.weights * channel.target).dot(features)
        prior = np.full(len(gram), channel.size**-2)
        prior[0] = _INTERCEPT_PRECISION
        if penalty is None:
            penalty, variance = _likeliest_penalty(gram, moments, prior[:plane], channel)
            channel = replace(channel, weights=channel.weights / variance, free_rows=0.0)
            gram, moments = gram / variance, moments / variance
        self.channel, self.penalty = channel, penalty
        prior[plane:] = penalty
        self.prior = prior
        diagonal = np.einsum("ii->i", gram)
        diagonal += prior + 1e-13 * diagonal.max()
        # The posterior covariance is this times its transpose.
        self.inverse_root = dtrtri(dpotrf(gram)[0])[0]
        self.coefficients = self.inverse_root @ (moments @ self.inverse_root)
        self.fitted = features @ self.coefficients
        self.residuals = channel.target - self.fitted
        self.roughness = float(prior @ self.coefficients**2)
        self.misfit = float(channel.weights @ self.residuals**2) + self.roughness

    def on(self, features: Floats) -> Smooth:
        """The same channel and penalty, on other features."""
        return Smooth(features, self.plane, self.channel, self.penalty)

    @cached_property
    def charge(self) -> float:
        """What Laplace's approximation adds to the deviance for having fitted the coefficients."""
        whole = self.roughness - float(np.log(self.prior * self.inverse_root.diagonal() ** 2).sum())
        return whole - self._needless_slopes()

    def _needless_slopes(self) -> float:
        """What the charge would lose if the slopes had Zellner's prior, sized to them."""
        d, root = self.plane - 1, self.inverse_root[1 : self.plane]
        if not d:
            return 0.0
        values, axes = np.linalg.eigh(root @ root.T)
        slopes, values = self.coefficients[1 : self.plane], np.maximum(values, 1e-300)
        evident = float(np.sum((slopes @ axes) ** 2 / values))
        sized = evident if evident < d else d + d * np.log(evident / d)
        fixed = self.prior[1] * slopes @ slopes - np.log(self.prior[1] * values).sum()
        return max(float(fixed - sized) - 2, 0.0)

    @cached_property
    def variances(self) -> Floats:
        """The posterior variance of each fitted value."""
        whitened = self.features @ self.inverse_root
        return np.einsum("ij,ij->i", whitened, whitened)

    def leverage(self, counts: Floats) -> Floats:
        """That of one row, where each stands for `counts` equal ones."""
        return np.minimum(self.channel.weights * self.variances / np.maximum(counts, 1), 0.999)


def gram_of(features: Floats, weights: Floats) -> Floats:
    weighted = features * np.sqrt(weights)[:, None]
    return weighted.T.dot(weighted)


def _likeliest_penalty(
    gram: Floats, moments: Floats, prior: Floats, channel: Channel
) -> tuple[float, float]:
    """The penalty of largest marginal likelihood, and the factor by which weights are too large."""
    plane, least = len(prior), (100 * channel.size) ** -2
    penalties, explained, deviances, freedoms = penalty_path(gram, moments, prior, least)
    misfits = channel.weights @ channel.target**2 - explained
    # A fit that passes through nearly every row would leave nothing by which to judge its noise.
    deviances[:-1][freedoms[:-1] > _MOST_FREEDOM * (len(channel.target) - plane)] = np.inf
    if not channel.free_rows:
        return float(penalties[(deviances + misfits).argmin()]), 1.0
    # No row is known better than to a thousandth of the response's spread.
    least = 1e-6 * channel.weights.sum()
    variances = (np.maximum(misfits, 0) + least) / max(channel.free_rows - plane, 1)
    best = (deviances + max(channel.free_rows - plane, 1) * np.log(variances)).argmin()
    return float(penalties[best] / variances[best]), float(variances[best])
