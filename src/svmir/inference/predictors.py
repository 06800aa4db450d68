"""Which predictors matter."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from svmir.core.sample import Sample
from svmir.inference.conditional import ConditionalTest
from svmir.numeric.arrays import Floats
from svmir.prediction.model import SDRModel, fitted_model

MOST_ROWS, FEWEST_TESTED, MOST_TESTED = 10_000, 50, 200
# Between those limits, as many predictors are tested as make this many cells in all.
_CELLS = 100_000_000


def predictor_tests(
    model: Any, X: Any, y: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> pd.DataFrame:
    """Test, for each predictor, that it says nothing more of y once all the others are known.

    A column of labels is one predictor. Two predictors that nearly repeat each other hide each
    other. The rows must be independent of each other.

    SIR gets Cook's (2004) marginal coordinate tests, as in R's dr, which see what SIR sees. Every
    other method gets a test that allows for its choice of columns and directions, and sees trends,
    bends, interactions and changes of spread. That test counts each row once, whatever its weight,
    and uses a random 10,000 rows of a longer table.

    Parameters
    ----------
    model : reducer, SDRRegressor or SDRClassifier
        Fitted to these rows, or not yet fitted. It is not changed.
    X, y, sample_weight
        As for `SDRRegressor.fit`.

    Returns
    -------
    DataFrame
        A row for each predictor that is not `given`, with its `p_value`, and `adjusted_p_value`,
        which allows for the number of predictors by Holm's method. Of a large table only the 50 to
        200 most promising are `tested`; the rest have the p-value 1. SIR's has `statistic` too.

    Examples
    --------
    >>> from svmir import RefinedSVMIR
    >>> rng = np.random.default_rng(0)
    >>> X = pd.DataFrame(rng.normal(size=(200, 4)), columns=list("abcd"))
    >>> tests = predictor_tests(RefinedSVMIR(), X, X["a"] * X["c"] + 0.5 * rng.normal(size=200))
    >>> tests.index[tests["adjusted_p_value"] < 0.01].tolist()
    ['a', 'c']
    """
    return tests_of(*fitted_model(model, X, y, sample_weight))


def tests_of(model: SDRModel, sample: Sample) -> pd.DataFrame:
    """`predictor_tests` of a fitted model and encoded rows."""
    for fitted, response in zip(model.response_classes_, sample.responses, strict=True):
        if not np.array_equal(fitted, response.classes):
            raise ValueError("y does not have the classes to which the model was fitted.")
    sources, names = model.encoding_.sources, model.encoding_.columns
    table = pd.DataFrame({"p_value": 1.0, "tested": False}, pd.Index(names, name="predictor"))
    _test_conditionally(model, sample, table)
    table = table.drop(index=table.index[np.unique(sources[sample.given])])
    table.insert(1, "adjusted_p_value", _holm(table["p_value"].to_numpy()))
    return table


def _test_conditionally(model: SDRModel, sample: Sample, table: pd.DataFrame) -> None:
    if len(sample.X) > MOST_ROWS:
        sample = sample.take(np.random.default_rng(0).permutation(len(sample.X))[:MOST_ROWS])
    sources, reducer = model.encoding_.sources, model.reducer_
    loadings = np.ones(len(sources))
    if hasattr(reducer, "score_scale_"):
        weights = reducer.components_ * reducer.scale_ / reducer.score_scale_[:, None]
        loadings = np.linalg.norm(weights, axis=0)
    loadings[sample.given] = np.inf
    test = ConditionalTest(model.chain_, sample, loadings)
    count = int(np.clip(_CELLS / sample.X.size, FEWEST_TESTED, MOST_TESTED))
    chosen = pd.unique(sources[test.order[len(sample.given) :]])[:count]
    table.loc[table.index[chosen], "p_value"] = [test(np.flatnonzero(sources == j)) for j in chosen]
    table.loc[table.index[chosen], "tested"] = True


def _holm(p_values: Floats) -> Floats:
    order = p_values.argsort()
    adjusted = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)[order.argsort()]
