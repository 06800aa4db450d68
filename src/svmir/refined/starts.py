"""Where the descent starts: directions from methods that are blind to different things."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from svmir.core.response import Response
from svmir.core.slicing import SliceMoments, quantile_slices
from svmir.covariance.whitening import Whitening
from svmir.inverse.dr import dr_spectrum
from svmir.machines.svmir import comparisons, fit_hyperplanes, svmir_spectrum
from svmir.numeric.arrays import Floats, Indices
from svmir.refined.broad import fit_broad
from svmir.refined.fit import Fit

_MOST_MACHINE_CLASSES = 10


class Starts:
    """Rankings of directions in the centred columns `X`, for the `responses`."""

    def __init__(self, X: Floats, responses: Sequence[Response], signals: Floats) -> None:
        self.X, self.responses, self.signals = X, responses, signals
        self.root = inverse_root(X)

    @cached_property
    def rankings(self) -> list[Floats]:
        """From the gradients of a kernel regression, from DR and from SVMIR."""
        Z, rank = self.X @ self.root, self.root.shape[1]
        white = Whitening(np.zeros(rank), np.ones(rank), Z, np.eye(rank))
        gradient_axes = fit_broad(self.X, self.signals, np.ones(len(Z))).axes
        moments, normals = [], []
        for response in self.responses:
            slices = np.unique(quantile_slices(response, 5), return_inverse=True)[1]
            if count := int(slices.max()):
                spectrum = dr_spectrum(SliceMoments(white, slices))
                moments.append(
                    spectrum.vectors * np.sqrt(spectrum.eigenvalues[: spectrum.determined])
                )
                scheme = "ova" if response.unordered and count < _MOST_MACHINE_CLASSES else "lvr"
                normals.append(
                    fit_hyperplanes(Z, slices, comparisons(count + 1, scheme), 1.0)[:, :-1]
                )
        if not moments:
            return [gradient_axes]
        inverse = [
            np.linalg.svd(np.hstack(moments), False)[0],
            svmir_spectrum(np.vstack(normals)).vectors,
        ]
        return [gradient_axes, *(self.root @ vectors for vectors in inverse)]


def inverse_root(X: Floats) -> Floats:
    """A map that whitens centred X, but does not blow up what hardly varies."""
    variances, axes = np.linalg.eigh(X.T @ X / len(X))
    kept = variances > 1e-10 * max(variances[-1], 1.0)
    return axes[:, kept] / np.sqrt(variances[kept] + 1e-4)


def leftovers(fit: Fit) -> Floats:
    """What the fit leaves of each function and of the spread of numbers, on a bounded scale."""
    columns = []
    for outcome in fit.outcomes:
        scores = [s.residuals * s.channel.weights / fit.problem.counts for s in outcome.smooths]
        if outcome.measured:
            r = outcome.smooths[0].residuals
            scores = [r, *(scores[1:] or [np.abs(r)])]
            limit = 2 * np.quantile(np.abs(r), 0.85)
            scores[0] = r.clip(-limit, limit)
            if len(outcome.smooths) == 1:
                scores[1] = np.abs(scores[0])
        columns += scores
    signals = np.transpose(columns)
    signals -= signals.mean(axis=0)
    return signals / (signals.std(axis=0) + 1e-100)


def further_directions(X: Floats, indices: Floats, signals: Floats) -> list[Floats]:
    """The direction beside `indices` in which `signals` bend most, and that of their slopes."""
    others = X - indices @ (indices.T @ X / len(X))
    root = inverse_root(others)
    if not root.size:
        return []
    Z = others @ root
    hessians = np.hstack([(Z.T * signal) @ Z for signal in signals.T])
    slopes = Z.T @ _modulated(signals, indices)
    return [root @ np.linalg.svd(matrix, False)[0][:, :1] for matrix in (hessians, slopes)]


def telling_columns(
    X: Floats, known: Floats, indices: Floats, signals: Floats, most: int
) -> Indices:
    """The columns whose slope or curvature, beside what is `known`, best explains `signals`."""
    known = np.linalg.qr(np.column_stack([np.ones(len(X)), known]))[0]
    modulated = _modulated(signals, indices)
    width = 2**18 // len(X) + 1
    statistics = []
    for start in range(0, X.shape[1], width):
        block = X[:, start : start + width]
        block = block - known @ (known.T @ block)
        block /= np.sqrt(np.einsum("ij,ij->j", block, block) / len(X) + 1e-3)
        slopes = (modulated.T @ block) ** 2
        bends = np.minimum(np.square(block, out=block), 9.0, out=block)
        bends -= bends.mean(axis=0)
        bends = (signals.T @ bends) ** 2 / (np.einsum("ij,ij->j", bends, bends) / len(X) + 0.1)
        statistics.append(np.maximum(slopes.max(axis=0), bends.max(axis=0)))
    return np.argsort(-np.concatenate(statistics).round(6), kind="stable")[:most]


def _modulated(signals: Floats, indices: Floats) -> Floats:
    """The signals, and their products with each index and with its size."""
    factors = np.hstack([np.ones((len(indices), 1)), indices, np.abs(indices) - np.sqrt(2 / np.pi)])
    products = (signals[:, :, None] * factors[:, None, :]).reshape(len(signals), -1)
    return products / (products.std(axis=0) + 1e-100)
