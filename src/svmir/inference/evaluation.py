"""How well a reduction predicts rows that it has not seen."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from svmir.core.base import check_count
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.wild_cells import tame_range
from svmir.inference import baselines
from svmir.inference.no_relation import p_value_of_no_relation
from svmir.inference.observations import observations
from svmir.inference.taming import standardised
from svmir.numeric.arrays import Floats, Indices
from svmir.prediction.chain import Chain
from svmir.prediction.fitting import fit_chain, fit_links, link_sample
from svmir.prediction.model import SDRModel, fitted_model
from svmir.wording import counted

MOST_TABLED_DIRECTIONS, FEWEST_ROWS = 6, 10


@dataclass(frozen=True)
class Evaluation:
    """What `evaluate` finds.

    Attributes
    ----------
    skill : float
        Out-of-fold R²: 1 is perfect, and 0 is no better than the average. For classes it is that
        of their 0/1 indicators, and for several responses the mean over them.
    p_value : float
        Of the hypothesis that y is independent of X. It may be small though the skill is nil, when
        there is a relation that the method cannot see.
    table : DataFrame
        The `skill`, its `standard_error` and `n_components` of: the leading 1, 2, … directions,
        ending with all that each fold kept; a "linear" fit; and an "unreduced" fit, a forest on
        all columns. If either of those does clearly better, the method misses structure.
    scores : ndarray of shape (n, d)
        Each row's scores from the fit that did not see it, turned to match the d directions of
        the fit to all rows. Rows of weight zero are left out.
    predictions : ndarray of shape (n, columns)
        Likewise out of fold: a column for a numeric response, and one for each class.
    """

    skill: float
    p_value: float
    table: pd.DataFrame
    scores: Floats
    predictions: Floats

    def __repr__(self) -> str:
        return (
            f"Out-of-fold R² {self.skill:z.3f}; p-value for no relation {self.p_value:.2g}\n"
            f"{self.table.to_string(float_format='{:z.3f}'.format)}"
        )


def evaluate(
    model: Any,
    X: Any,
    y: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    n_folds: int = 5,
    random_state: int | None = 0,
) -> Evaluation:
    """Cross-validate a reducer with a smooth link, beside a linear and an unreduced fit.

    Everything is refitted in each fold, the choice of columns and of the dimension too. The rows
    must be independent of each other: not a time series, nor repeated measurements. Copies of a
    row count once.

    Parameters
    ----------
    model : reducer, SDRRegressor or SDRClassifier
        Fitted or not. It is not changed.
    X, y, sample_weight
        As for `SDRRegressor.fit`. The p-value heeds weights only where they count the repeats in
        a table of a few settings.
    n_folds : int, default=5
    random_state : int or None, default=0
        Seeds the folds and the shuffles.

    Returns
    -------
    Evaluation

    Examples
    --------
    >>> from svmir import SIR
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(300, 4))
    >>> found = evaluate(SIR(1), X, X[:, 0] ** 2 + X[:, 1] + 0.2 * rng.normal(size=300))
    >>> found.p_value < 0.01, bool(found.table.loc["unreduced", "skill"] > found.skill + 0.2)
    (True, True)
    """
    check_count(n_folds, "n_folds", least=2)
    fitted, sample = fitted_model(model, X, y, sample_weight)
    judged = observations(sample)
    found = cross_validate(fitted, judged, n_folds, random_state)
    # Equal rows share the results of one of them.
    kinds = np.arange(len(sample.X)) if sample.distinct is None else sample.distinct[1]
    places = np.empty(kinds.max() + 1, dtype=np.intp)
    places[kinds[judged.origins]] = np.arange(len(judged.X))
    rows = places[kinds]
    return replace(found, scores=found.scores[rows], predictions=found.predictions[rows])


def cross_validate(
    model: SDRModel, sample: Sample, n_folds: int = 5, seed: int | None = 0
) -> Evaluation:
    """`evaluate` of a fitted model, on its `observations`."""
    n, rng = len(sample.X), np.random.default_rng(seed)
    if n < max(FEWEST_ROWS, n_folds):
        raise ValueError(
            f"Cross-validation needs {max(FEWEST_ROWS, n_folds)} distinct rows, not {n}."
        )
    sample = replace(sample, responses=tuple(map(_tame, sample.responses)))
    folds = _folds(sample.responses[0].values, n_folds, rng)
    held = [np.flatnonzero(folds == number) for number in range(n_folds)]
    rest = [np.flatnonzero(folds != number) for number in range(n_folds)]
    fits = [_Fold(model, sample.take(a), sample.X[b]) for a, b in zip(rest, held, strict=True)]
    if refusals := [fit.refusal for fit in fits if fit.refusal]:
        message = f"{counted(len(refusals), 'fold')} could not be fitted, and predicted the average"
        warnings.warn(f"{message}: {refusals[0]}", stacklevel=3)

    restore = np.concatenate(held).argsort()
    most = max(len(fit.by_dimension) for fit in fits) - 1
    sizes = sorted({*range(1, min(most, MOST_TABLED_DIRECTIONS) + 1), most})
    parts = {counted(k, "direction"): [fit.with_leading(k) for fit in fits] for k in sizes}
    parts |= {"linear": [fit.linear for fit in fits], "unreduced": [fit.unreduced for fit in fits]}
    predictions = {name: np.vstack(each)[restore] for name, each in parts.items()}
    table = pd.DataFrame(
        [_skill(sample, each) for each in predictions.values()],
        pd.Index(predictions, name="fit"),
        ["skill", "standard_error"],
    )
    table.insert(0, "n_components", pd.array([*sizes, None, None], dtype="Int64"))

    own = counted(most, "direction")
    rows = model.chain_.ranges(sample.X)
    p_value = p_value_of_no_relation(rows, sample.responses, predictions[own], folds, rng)
    scores = np.vstack([fit.scores for fit in fits])[restore]
    return Evaluation(float(table.loc[own, "skill"]), p_value, table, scores, predictions[own])


def _tame(response: Response) -> Response:
    """One code such as −9999 would otherwise be all that R² measures."""
    if response.classes is not None:
        return response
    held = response.values.clip(*tame_range(response.values))
    if wild := int(np.count_nonzero(held != response.values)):
        message = (
            f"R² counts {counted(wild, 'wild value')} of the response as the nearest ordinary one."
        )
        warnings.warn(message, stacklevel=2)
    return replace(response, values=held)


def _folds(y: Floats, count: int, rng: np.random.Generator) -> Indices:
    """Each fold gets one of every `count` neighbours in y. X has no say, or it would leak."""
    order = np.lexsort((rng.random(len(y)), y))
    dealt = rng.permuted(np.tile(np.arange(count), (len(y) // count + 1, 1)), axis=1).ravel()
    return dealt[order.argsort()]


class _Fold:
    """Every fit to one fold's training rows, and what it says of the held-out rows."""

    def __init__(self, model: SDRModel, training: Sample, new: Floats) -> None:
        means = [np.average(y.columns(), 0, training.weights) for y in training.responses]
        average = np.tile(np.concatenate(means), (len(new), 1))
        self.linear = self.unreduced = average
        self.by_dimension, self.refusal = [average], ""
        self.scores = np.zeros((len(new), model.n_components_))
        ranges = model.chain_.ranges
        try:
            reducer, chain = fit_chain(model._reducer, training)
        except ValueError as error:
            self.refusal = str(error)
        else:
            ranges = chain.ranges
            learnt = link_sample(chain, training, getattr(reducer, "held_out_scores_", None))
            self.by_dimension = _by_dimension(chain, learnt, new)
            self.scores = _turned(chain, model.chain_, training.X, new)
        if all(np.ptp(y.values) for y in training.responses):
            X, held = np.split(standardised(ranges(np.vstack([training.X, new]))), [-len(new)])
            self.linear, self.unreduced = (
                np.hstack([fit(X, y, training.weights, held) for y in training.responses])
                for fit in (baselines.linear, baselines.unreduced)
            )

    def with_leading(self, count: int) -> Floats:
        return self.by_dimension[min(count, len(self.by_dimension) - 1)]


def _by_dimension(chain: Chain, learnt: Sample, new: Floats) -> list[Floats]:
    """The predictions from the leading k directions, at place k. The last uses them all."""
    inputs, given = chain.inputs(new), len(chain.given)
    count = inputs.shape[1] - given
    found = [np.hstack(chain.predict(new))] * (count + 1)
    for k in range(1, min(count, MOST_TABLED_DIRECTIONS + 1)):
        links = fit_links(learnt, given + k)
        found[k] = np.hstack([link.predict(inputs[:, : given + k]) for link in links])
    return found


def _turned(chain: Chain, whole: Chain, training: Floats, new: Floats) -> Floats:
    """The scores of `new`, in the basis of `whole`. The training rows alone settle the turn."""
    ours, theirs = chain.scores(training), whole.scores(training)
    centre = ours.mean(axis=0)
    turn = np.linalg.lstsq(ours - centre, theirs - theirs.mean(axis=0))[0]
    return (chain.scores(new) - centre) @ turn + theirs.mean(axis=0)


def _skill(sample: Sample, predictions: Floats) -> tuple[float, float]:
    """R² and its standard error, by the delta method for a ratio of means."""
    weights = np.ones(len(sample.X)) if sample.weights is None else sample.weights
    shares, start, losses, influences = weights / weights.sum(), 0, [], []
    for truth in (y.columns() for y in sample.responses):
        own, spread = predictions[:, start : (start := start + truth.shape[1])], np.ptp(truth)
        errors = (((truth - own) / spread) ** 2).sum(axis=1)
        totals = (((truth - shares @ truth) / spread) ** 2).sum(axis=1)
        losses.append(shares @ errors / (shares @ totals))
        influences.append(shares * (errors - losses[-1] * totals) / (shares @ totals))
    return 1 - float(np.mean(losses)), float(np.linalg.norm(np.mean(influences, axis=0)))
