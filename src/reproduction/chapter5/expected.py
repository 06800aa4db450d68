"""What P̂ should be, in samples of the sizes at hand, if the arctan law is true.

The law orders population correlations, and noise pulls the order of sample ones toward a coin
toss. Let the regression function be spherical and the noise normal. Along the k-th sample
component y then has a normal coordinate with variance proportional to 1 + (n − 1) s λ_k / Σλ, where
s is the ratio of signal to noise. So the sample correlations follow the law exactly, with those
variances in place of the eigenvalues. A data set's s is unknown, and is averaged over its
posterior, from a prior that the whole database estimates.
"""

import numpy as np

from reproduction.chapter5.panels import Order, Panel, ordering_law
from svmir.numeric.arrays import Floats

_SIGNAL_TO_NOISE = np.append(0, np.logspace(-2, 4, 13))
_LEAST_RESIDUAL, _STEPS = 1e-12, 25


def eigenvalue_shares(panel: Panel) -> Floats:
    values = np.nan_to_num(panel.eigenvalues)
    return values / np.maximum(values.sum(axis=1, keepdims=True), np.finfo(float).tiny)


def expected_outcome(panel: Panel, orders: list[Order]) -> Floats:
    """The expectation of `panel.outcome(orders)` under the law."""
    freedom = panel.rows[:, None, None] - 1
    variances = 1 + freedom * _SIGNAL_TO_NOISE[:, None] * eigenvalue_shares(panel)[:, None]
    squares = np.nan_to_num(panel.correlations)[..., None] ** 2
    residual = np.maximum(1 - squares.sum(axis=-2, keepdims=True), _LEAST_RESIDUAL)
    # The likelihood of the correlations, which does not involve the scale of y.
    deviance = freedom * np.log((1 / variances) @ squares + residual)
    deviance += np.log(variances).sum(axis=-1, keepdims=True)
    weights = _posterior(np.exp((deviance.min(axis=-2, keepdims=True) - deviance)[..., 0] / 2))
    return panel.masked(
        (weights[..., None, :] @ ordering_law(variances, orders))[..., 0, :], orders
    )


def _posterior(likelihoods: Floats) -> Floats:
    """Empirical Bayes, by expectation and maximisation from a flat prior. Rows are data sets."""
    prior = np.ones_like(likelihoods[..., :1, :])
    for _ in range(_STEPS):
        prior *= (1 / (likelihoods @ prior.mT)).mT @ likelihoods / likelihoods.shape[-2]
    return likelihoods * prior / (likelihoods @ prior.mT)


def excess(panel: Panel, orders: list[Order]) -> Floats:
    """The terms of the test: their mean is zero if the law is true."""
    return panel.outcome(orders) - expected_outcome(panel, orders)
