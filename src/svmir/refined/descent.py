"""Gauss–Newton steps on the directions, under a normal prior whose size is learnt with them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from svmir.numeric.arrays import Floats, Indices, Mask
from svmir.refined.fit import Fit, Loadings, symmetric_inverse_root, whitener
from svmir.refined.selection import select, size_charge
from svmir.refined.space import Design

MOST_SELECTED = 100
STEPS = 3
# A step that is this short, in squared standard errors, is the last.
_SETTLED = 0.5


@dataclass(frozen=True)
class Linearised:
    """The fit as a regression on the loadings of some columns, in units of their prior.

    The link can undo a move within the span of the present directions. So the curvature has a
    part `across` the span, and a part `within` it that only holds the directions to their length.
    """

    across: Floats
    within: Floats
    slope: Floats
    present: Floats

    @cached_property
    def curvature(self) -> Floats:
        return self.across + self.within

    @cached_property
    def moments(self) -> Floats:
        return self.slope + self.curvature @ self.present

    @classmethod
    def of(cls, fit: Fit, columns: Indices) -> Linearised:
        loadings, X = fit.loadings, fit.problem.X[:, columns]
        d, size = loadings.d, len(columns) * loadings.d
        indices = fit.design.indices[:, :d]
        explained = (indices.T * fit.problem.shares).dot(X)
        others = X - indices @ explained
        across, steepness, slope = np.zeros((size, size)), np.zeros((d, d)), np.zeros(size)
        for smooth in fit.smooths:
            roots = np.sqrt(smooth.channel.weights)[:, None]
            gradients = fit.design.gradients(smooth.coefficients)[:, :d] @ loadings.prior.T * roots
            jacobian = np.einsum("ij,ia->ija", others, gradients).reshape(-1, size)
            absorbed = smooth.inverse_root.T @ (smooth.features * roots).T.dot(jacobian)
            across += jacobian.T.dot(jacobian) - absorbed.T @ absorbed
            steepness += gradients.T @ gradients
            slope += (smooth.residuals * roots[:, 0]).dot(jacobian)
        present = np.zeros((len(columns), d))
        present[columns.searchsorted(loadings.columns)] = loadings.basis @ np.linalg.inv(
            loadings.prior
        )
        within = np.einsum("jk,ab->jakb", explained.T @ explained, steepness).reshape(size, size)
        return cls(across, within, slope, present.ravel())

    @classmethod
    def total(cls, parts: Sequence[Linearised]) -> Linearised:
        across, within, slope = (
            np.sum([getattr(part, name) for part in parts], axis=0)
            for name in ("across", "within", "slope")
        )
        return cls(across, within, slope, parts[0].present)


def descend(fit: Fit, steps: int, thin: bool = False) -> Fit:
    """Move the directions, then fit the link again. With `thin`, begin to select columns."""
    if thin:
        fit = replace(fit, loadings=replace(fit.loadings, selects=True))
    candidates = promising(fit)
    for step in range(steps):
        fit, length = _step(fit, np.union1d(candidates, fit.loadings.columns), thin and not step)
        if length < _SETTLED:
            break
    return fit.relinked()


def settled(fit: Fit, rounds: int = 6) -> Fit:
    """Tune the link and move the directions in turn, until the score stays put.

    The score may rise on the way: the directions' charge grows as the noise is found to be smaller.
    """
    for _ in range(rounds):
        fit, last = descend(fit.tuned(2), STEPS), fit.score
        if abs(last - fit.score) < 1 + len(fit.problem.X) / 500:
            break
    return fit


def promising(fit: Fit, fewest: int = 10) -> Indices:
    """The present columns and, if it selects, as many again with the largest score statistics."""
    X, columns, d = fit.problem.X, fit.loadings.columns, fit.loadings.d
    if not fit.loadings.selects:
        return columns
    more = min(max(len(columns), fewest), MOST_SELECTED - len(columns))
    if X.shape[1] <= len(columns) + more:
        return np.arange(X.shape[1])
    pulls, steepness = np.zeros((len(X), d)), np.zeros((d, d))
    for smooth in fit.smooths:
        gradients = fit.design.gradients(smooth.coefficients)[:, :d]
        pulls += gradients * (smooth.channel.weights * smooth.residuals)[:, None]
        steepness += (gradients.T * smooth.channel.weights) @ gradients
    known = np.linalg.qr(X[:, columns])[0]
    pulls -= known @ (known.T @ pulls)
    sums = np.hstack([pulls @ symmetric_inverse_root(steepness), known]).T @ X
    lengths = np.einsum("ij,ij->j", X, X) + 1e-9
    statistics = np.sum(sums[:d] ** 2, axis=0) / (1.01 * lengths - np.sum(sums[d:] ** 2, axis=0))
    return np.union1d(columns, np.argsort(-statistics, kind="stable")[: max(more, 0)])


def _step(fit: Fit, columns: Indices, thin: bool) -> tuple[Fit, float]:
    """The longest step that does about as well as foreseen, and its length."""
    model, problem = Linearised.of(fit, columns), fit.problem
    inside, inverse = _chosen(fit, columns, model, thin), np.linalg.inv(fit.loadings.prior)
    for kept, share in ((inside, 1.0), (inside, 0.4), (None, 0.1)):
        loadings = moved(fit, columns, model, kept, share, select=False)
        rows = np.zeros((len(columns), loadings.d))
        rows[columns.searchsorted(loadings.columns)] = loadings.basis @ inverse
        change = rows.ravel() - model.present
        length = float(change @ model.across @ change)
        expected = length - 2 * float(model.slope @ change)
        trial = fit.on(
            Design(fit.design.space, np.hstack([loadings.indices(problem.X), problem.given]))
        )
        if trial.misfit - fit.misfit <= (
            expected / 4 if expected < -1 else 2 * max(expected, 0) + 1
        ):
            return replace(trial, loadings=loadings), length
    return replace(fit, loadings=moved(fit, columns, model, None, 0.0, select=False)), 0.0


def _chosen(fit: Fit, columns: Indices, model: Linearised, thin: bool) -> Mask | None:
    if not fit.loadings.selects:
        return None
    before = _among(columns, fit.loadings)
    return select(model.curvature, model.moments, before, fit.problem.X.shape[1], thin)


def _among(columns: Indices, loadings: Loadings) -> Mask:
    """Which of the sorted `columns`, that include all those of `loadings`, it uses."""
    return np.bincount(columns.searchsorted(loadings.columns), minlength=len(columns)) > 0


def moved(
    fit: Fit,
    columns: Indices,
    model: Linearised,
    kept: Mask | None = None,
    share: float = 1.0,
    select: bool = True,
) -> Loadings:
    """The loadings `share` of the way to the posterior mean on the `kept` columns."""
    old, d, problem = fit.loadings, fit.loadings.d, fit.problem
    kept = _chosen(fit, columns, model, False) if select else kept
    kept = _among(columns, old) if kept is None else kept
    (free,) = np.nonzero(kept.repeat(d))
    precision = model.curvature[free[:, None], free]
    precision.flat[:: len(free) + 1] += 1 + 1e-11 * precision.trace()
    root = dtrtri(dpotrf(precision)[0])[0]
    rows = np.zeros(len(model.slope))
    rows[free] = share * root @ (model.moments[free] @ root) + (1 - share) * model.present[free]
    basis = rows[free].reshape(-1, d) @ old.prior
    new = Loadings(columns[kept], basis, old.prior, old.selects)
    basis = basis @ whitener(new.indices(problem.X), problem.shares)
    shrinking = rows - model.present
    charge = rows @ rows + shrinking @ model.within @ shrinking - 2 * np.log(root.diagonal()).sum()
    if old.selects:
        charge += size_charge(len(basis), problem.X.shape[1])
    blocks = root.reshape(-1, d, len(root))
    freedom = len(blocks) * np.eye(d) - np.einsum("jak,jbk->ab", blocks, blocks)
    # Laplace's method flatters a fit that nears its number of rows, as AIC does without AICc.
    size = problem.counts.sum() * len(problem.laws)
    charge += 2 * max(freedom.trace() - size / 4, 0) ** 2 / max(size - freedom.trace(), 1)
    prior = _learnt_prior(old.prior, rows.reshape(-1, d), freedom, basis)
    return replace(
        new, basis=basis, prior=prior, charge=float(charge), spent=float(freedom.trace())
    )


def _learnt_prior(prior: Floats, rows: Floats, freedom: Floats, basis: Floats) -> Floats:
    """MacKay's (1992) update: the rows' sum of squares over their degrees of freedom."""
    values, axes = np.linalg.eigh(freedom)
    scaled = rows @ (axes / np.sqrt(np.maximum(values, 0.1))) @ axes.T
    _, sizes, axes = np.linalg.svd(scaled @ prior, full_matrices=False)
    # A prior that closed on zero would leave a direction that no data could move.
    least = 0.3 * np.linalg.svd(basis, compute_uv=False)[-1] / np.sqrt(len(basis))
    return np.maximum(sizes, least + 1e-9)[:, None] * axes


def held_out_indices(fit: Fit) -> Floats:
    """Each row's indices, to first order, had the row been left out in fitting the directions."""
    loadings, d = fit.loadings, fit.loadings.d
    model = Linearised.of(fit, loadings.columns)
    X, indices = fit.problem.X[:, loadings.columns], fit.design.indices[:, :d]
    others = X - indices @ ((indices.T * fit.problem.shares) @ X)
    covariance = np.linalg.inv(model.across + model.within + np.eye(len(model.slope)))
    spread = (others @ covariance.reshape(X.shape[1], -1)).reshape(len(X), d, -1, d)
    doubts = np.einsum("iajb,ij->iab", spread, others)
    shifts = np.zeros_like(indices)
    for smooth in fit.smooths:
        gradients = fit.design.gradients(smooth.coefficients)[:, :d] @ loadings.prior.T
        weights = smooth.channel.weights / np.maximum(fit.problem.counts, 1)
        pulls = np.einsum("iab,ib->ia", doubts, gradients) * weights[:, None]
        leverage = np.minimum(np.einsum("ia,ia->i", pulls, gradients), 0.9)
        shifts += pulls * (smooth.residuals / (1 - leverage))[:, None]
    return indices - shifts @ loadings.prior
