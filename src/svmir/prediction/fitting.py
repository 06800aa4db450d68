"""Fitting a `Chain`. Applying one needs none of this, and so does not wait for scikit-learn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from svmir.core.base import LinearReducer, Reducer
from svmir.core.reading import without_wild_cells
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.wild_cells import find_wild_cells
from svmir.nonlinear.kernel_features import KernelReducer
from svmir.nonlinear.polynomial import PolynomialSDR
from svmir.numeric.arrays import Floats
from svmir.prediction.chain import Chain
from svmir.prediction.projection import Projection
from svmir.prediction.ranges import Ranges, ranges_of
from svmir.refined.link import Link, fit_link


def fit_chain(
    reducer: Any, sample: Sample, names: list[str] | None = None, *, refit: bool = True
) -> tuple[Any, Chain]:
    """The fitted reducer and its chain. `sample.X` may hold NaN, and weights may be zero."""
    ranges = _tame_ranges(with_weight(sample), getattr(reducer, "wild_cells", "omit") == "keep")
    if refit:
        # The reducer is shown the wild cells, so that its summary names them.
        reducer = _fit_reducer(reducer, replace(sample, X=ranges.fill(sample.X)), names)
    chain = Chain(ranges, projection_of(reducer), sample.given, ())
    held_out = getattr(reducer, "held_out_scores_", None) if refit else None
    return reducer, replace(chain, links=fit_links(link_sample(chain, sample, held_out)))


def link_sample(chain: Chain, sample: Sample, held_out: Floats | None) -> Sample:
    """The rows that the links learn from, with `chain.inputs` as their X.

    `held_out` are a reducer's leave-one-out scores. They err as those of new rows will, so a link
    fitted to them trusts the directions no more than they deserve.
    """
    filled = replace(sample, X=chain.ranges.fill(sample.X), origins=np.arange(len(sample.X)))
    if chain.ranges.outside((kept := with_weight(filled)).X).any():
        kept = without_wild_cells(kept)[0]
    inputs = chain.inputs(kept.X)
    if held_out is not None:
        scores = held_out[kept.origins]
        known = scores.any(axis=1)
        inputs[known, len(chain.given) :] = scores[known]
    return replace(kept, X=inputs)


def fit_links(inputs: Sample, width: int | None = None) -> tuple[Link, ...]:
    """A link for each response, on the first `width` columns of a `link_sample`."""
    return tuple(fit_link(inputs.X[:, :width], y, inputs.weights) for y in inputs.responses)


def with_weight(sample: Sample) -> Sample:
    """The rows whose weight is not zero."""
    if sample.weights is None or sample.weights.all():
        return sample
    return sample.take(np.flatnonzero(sample.weights))


def _tame_ranges(sample: Sample, keep_wild: bool) -> Ranges:
    X = sample.X
    if not keep_wild and len((wild := find_wild_cells(X, sample.weights))[0]):
        X = X.copy()
        X[wild] = np.nan
    return ranges_of(X, sample.weights)


def _fit_reducer(reducer: Any, sample: Sample, names: list[str] | None) -> Any:
    reducer, options = clone(reducer), {}
    if sample.weights is not None:
        if not has_fit_parameter(reducer, "sample_weight"):
            raise ValueError(f"{type(reducer).__name__} takes no row weights.")
        options["sample_weight"] = sample.weights
    if len(sample.given):
        reducer.set_params(given=sample.given.tolist())
    y = typed_responses(sample)
    if not isinstance(reducer, Reducer):
        y = np.asarray(y)
    elif hasattr(reducer, "response"):
        reducer.set_params(response="auto")
    return reducer.fit(with_names(sample.X, names), y, **options)


def typed_responses(sample: Sample) -> Any:
    """y in the types from which any part of its rows is read as the same kinds."""
    columns = [_typed(response) for response in sample.responses]
    return columns[0] if len(columns) == 1 else pd.DataFrame(dict(enumerate(columns)))


def _typed(response: Response) -> Floats | pd.Categorical:
    if response.classes is None:
        return response.values
    return pd.Categorical.from_codes(
        response.values.astype(int), response.classes, response.ordered
    )


def projection_of(reducer: Any) -> Callable[[Floats], Floats]:
    """What `reducer.transform` computes. Only this package's supervised methods can be stored."""
    if isinstance(reducer, LinearReducer):
        weights = reducer.components_.T / reducer.score_scale_
        return Projection(reducer.mean_, np.ones(len(weights)), weights, np.zeros(weights.shape[1]))
    if isinstance(reducer, PolynomialSDR):
        columns, weights = reducer._columns, reducer.coefficients_.T
        return Projection(
            columns.mean, columns.weights, weights, -reducer.intercepts_, reducer.degree
        )
    if isinstance(reducer, KernelReducer):
        scaled, inner, p = reducer._columns, reducer._project, reducer.n_features_in_
        mean, factors = (scaled.mean, scaled.weights) if scaled else (np.zeros(p), np.ones(p))
        return Projection(
            mean, factors, inner.weights, inner.offset, 1, inner.kernel, inner.anchors
        )
    return partial(_transform, reducer)


def with_names(X: Floats, names: Any) -> Floats | pd.DataFrame:
    return X if names is None else pd.DataFrame(X, columns=names, copy=False)


def _transform(reducer: Any, X: Floats) -> Floats:
    scores = reducer.transform(with_names(X, getattr(reducer, "feature_names_in_", None)))
    return np.asarray(scores, dtype=np.float64)
