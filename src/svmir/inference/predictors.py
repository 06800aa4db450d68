"""Which predictors matter."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from svmir.core.base import check_choice
from svmir.core.sample import Sample
from svmir.inference.conditional import ConditionalTest
from svmir.inference.coordinate_tests import coordinate_tests
from svmir.inference.observations import observations
from svmir.inverse.sir import SIR
from svmir.numeric.arrays import Floats
from svmir.prediction.fitting import typed_responses, with_names
from svmir.prediction.model import SDRModel, fitted_model

MOST_ROWS, FEWEST_TESTED, MOST_TESTED = 10_000, 50, 200
# Between those limits, as many predictors are tested as make this many cells in all.
_CELLS = 100_000_000


def predictor_tests(
    model: Any,
    X: Any,
    y: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    test: str = "auto",
    dimension: int | None = None,
) -> pd.DataFrame:
    """Test, for each predictor, that it says nothing more of y once all the others are known.

    A column of labels is one predictor. Two predictors that nearly repeat each other hide each
    other. The rows must be independent of each other.

    The covariance test allows for the fit's choice of columns and directions, and sees trends,
    bends, interactions and changes of spread. It treats copies and weights as `evaluate`'s p-value
    does, and uses a random 10,000 rows of a longer table.

    For SIR there are also Cook's (2004) marginal coordinate tests, as in R's dr. They need five
    rows to a column, the classical covariance and no weights. They reject too often where the
    predictors are curved functions of each other.

    Parameters
    ----------
    model : reducer, SDRRegressor or SDRClassifier
        Fitted to these rows, or not yet fitted. It is not changed.
    X, y, sample_weight
        As for `SDRRegressor.fit`.
    test : {"auto", "covariance", "coordinate"}, default="auto"
        "auto" is the covariance test, unless SIR is set up to be compared with dr: by `dimension`,
        by `as_in_dr`, or by a number of slices other than its default.
    dimension : int, optional
        For the coordinate tests: assume this many directions, which gains power if it is true.

    Returns
    -------
    DataFrame
        A row for each predictor that is not `given`, with its `p_value`, and `adjusted_p_value`,
        which allows for the number of predictors by Holm's method. Of a large table only the 50 to
        200 most promising are `tested`; the rest have the p-value 1. The coordinate tests add
        `statistic`, and `general_p_value`, which assumes less of the predictors than dr does.

    Examples
    --------
    >>> from svmir import RefinedSVMIR
    >>> rng = np.random.default_rng(0)
    >>> X = pd.DataFrame(rng.normal(size=(200, 4)), columns=list("abcd"))
    >>> tests = predictor_tests(RefinedSVMIR(), X, X["a"] * X["c"] + 0.5 * rng.normal(size=200))
    >>> tests.index[tests["adjusted_p_value"] < 0.01].tolist()
    ['a', 'c']
    """
    check_choice(test, "test", ("auto", "covariance", "coordinate"))
    return judge_predictors(*fitted_model(model, X, y, sample_weight), test, dimension)


def judge_predictors(
    model: SDRModel, sample: Sample, test: str, dimension: int | None = None
) -> pd.DataFrame:
    """`predictor_tests` of a fitted model and encoded rows."""
    for fitted, response in zip(model.response_classes_, sample.responses, strict=True):
        if not np.array_equal(fitted, np.asarray(response.classes)):
            raise ValueError("y does not have the classes to which the model was fitted.")
    sources, names = model.encoding_.sources, model.encoding_.columns
    table = pd.DataFrame({"p_value": 1.0, "tested": False}, pd.Index(names, name="predictor"))
    reducer, demanded = model.reducer_, test == "coordinate" or dimension is not None
    if test != "covariance" and _has_coordinate_tests(reducer, sample, demanded):
        _test_coordinates(model, sample, table, dimension)
    elif demanded:
        raise ValueError(
            "The coordinate tests, and their dimension, do not apply here. They are for SIR with "
            "the classical covariance, no weights and five rows to a column."
        )
    else:
        _test_conditionally(model, observations(sample, MOST_ROWS), table)
    table = table.drop(index=table.index[np.unique(sources[sample.given])])
    table.insert(1, "adjusted_p_value", _holm(table["p_value"].to_numpy()))
    return table


def _has_coordinate_tests(reducer: Any, sample: Sample, demanded: bool) -> bool:
    if not isinstance(reducer, SIR) or reducer.covariance not in ("auto", "classical"):
        return False
    n, p = sample.X.shape
    is_wanted = demanded or reducer.as_in_dr or reducer.n_slices != SIR().n_slices
    return is_wanted and sample.weights is None and n >= 5 * p


def _test_coordinates(
    model: SDRModel, sample: Sample, table: pd.DataFrame, dimension: int | None
) -> None:
    sources, reducer = model.encoding_.sources, model.reducer_
    X = with_names(model.chain_.ranges.fill(sample.X), getattr(reducer, "feature_names_in_", None))
    groups = {table.index[j]: np.flatnonzero(sources == j).tolist() for j in sources[sample.free]}
    found = coordinate_tests(reducer, X, typed_responses(sample), groups, dimension)
    table[found.columns] = found
    table["p_value"], table["tested"] = table["p_value"].fillna(1.0), table.index.isin(found.index)


def _test_conditionally(model: SDRModel, sample: Sample, table: pd.DataFrame) -> None:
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
