"""SVMIR, refined by robust forward regression. This method is not in the dissertation."""

from dataclasses import replace

import numpy as np

from svmir.core.ordering import canonical_order, evenly_spaced
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.spectrum import Spectrum
from svmir.covariance.whitening import Whitening, whiten
from svmir.forward.iterations import SEARCH_ROWS
from svmir.forward.reducer import ForwardReducer
from svmir.forward.regression import Regression, response_columns
from svmir.numeric.arrays import Floats, Indices
from svmir.numeric.blockwise import project
from svmir.refined.descent import Problem
from svmir.refined.noise import ANY_TAILS, NORMAL_TAILS
from svmir.refined.polish import polish
from svmir.refined.screening import remoteness
from svmir.refined.search import best_fit
from svmir.refined.starts import Starts


class RefinedSVMIR(ForwardReducer):
    """An accurate and robust estimate of the directions, with nothing to tune.

    It sets aside the rows that lie far out in X, and starts from SVMIR, DR, SAVE, local gradients
    and, if need be, a search for oscillations. From each start it fits y = g(B'x) + noise, with a
    smooth g and Student's t noise whose tails it estimates. The fit with the largest marginal
    likelihood wins, and takes back the rows that agree with it.

    It sees only the centre of y given x, so it misses a direction that acts on the spread alone.
    With a weak signal it is little better than `MAVE`. If y depends only on a few binary columns,
    one direction can tell all their combinations apart, and the others are arbitrary.

    Parameters
    ----------
    n_components : int, "auto" or None, default="auto"
        "auto" and None add directions, up to 10, while the marginal likelihood rises by more than
        a charge for their parameters.
    response : {"auto", "numeric", "classes"}, default="auto"
        As in `SVMIR`. Classes are fitted through their indicators by least squares, as is a
        numeric y in which over a quarter of the rows share one value.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X. The indices are uncorrelated over the rows that are not remote.
    eigenvalues_ : ndarray of shape (p,)
        The mean squared slope of g along each whitened direction, with y standardised; then zeros.
    remote_ : ndarray of bool, of shape (n,)
        The rows that were set aside during the search.
    row_weights_ : ndarray of shape (n,)
        Each row's weight in the last fit, from 0 to 1. Small ones point to outliers.
    dimension_scores_ : ndarray
        Only when the dimension is chosen: the score with 1, 2, … directions. The lowest wins.

    Notes
    -----
    The search uses at most 2,000 rows and the last steps use all, so the time is linear in n. X may
    have up to 100 independent columns, and y up to 50 classes.

    Examples
    --------
    >>> from svmir import subspace_distance
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 6))
    >>> y = X[:, 0] * X[:, 1] + 0.1 * rng.normal(size=200)
    >>> X[:10] += 20
    >>> model = RefinedSVMIR().fit(X, y)
    >>> model.n_components_, subspace_distance(model.components_, np.eye(6)[:2]) < 0.1
    (2, True)
    >>> int(model.remote_[:10].sum())
    10
    """

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        response = sample.response
        d = self._dimension(whitening, response)
        order = canonical_order(whitening, response)
        response, remote = response.take(order), remoteness(whitening)[order]
        (core,) = np.nonzero(remote <= 1)
        if by_core := _whiten_core(whitening, order[core], response.take(core)):
            mean, matrix = by_core
        else:
            remote, core = np.zeros(len(order)), np.arange(len(order))
            mean, matrix = np.zeros(whitening.rank), np.eye(whitening.rank)
        Z = whitening.scores_of(order)
        project(Z, mean, matrix, out=Z)
        Y, tails = _responses(response)

        searched = core[evenly_spaced(len(core), SEARCH_ROWS)]
        problem = Problem(Regression(Z[searched], Y[searched]), tails, np.ones(len(searched)))
        fit, scores = best_fit(problem, Starts(problem.sample, response.take(searched)), d)
        spectrum, weights = polish(fit, Regression(Z, Y), remote)

        restore = order.argsort()
        fitted = {"row_weights_": weights[restore], "remote_": remote[restore] > 1}
        if d is None:
            fitted["dimension_scores_"] = scores
        return replace(spectrum, vectors=matrix @ spectrum.vectors, fitted=fitted)


def _whiten_core(
    whitening: Whitening, rows: Indices, response: Response
) -> tuple[Floats, Floats] | None:
    """The mean and map that whiten Z[rows], if those still vary in y and in every direction."""
    if len(rows) < whitening.rank + 3 or np.ptp(response.values) == 0:
        return None
    core = whiten(whitening.scores_of(rows), "auto", overwrite=True)
    return (core.mean, core.matrix) if core.rank == whitening.rank else None


def _responses(response: Response) -> tuple[Floats, Floats]:
    """Y on a scale that outliers do not set, and the tails that its noise may have."""
    y = response.values
    # A t law would close in on a value that many rows share, and call all others outliers.
    most_tied = np.unique(y, return_counts=True)[1].max()
    if response.classes is not None or most_tied > len(y) / 4:
        return response_columns(response), NORMAL_TAILS
    low, middle, high = np.quantile(y, [0.16, 0.5, 0.84])
    # The bound keeps squares finite. A row that far out has no weight in any case.
    return ((y - middle) / (high - low) * 2).clip(-1e50, 1e50)[:, None], ANY_TAILS
