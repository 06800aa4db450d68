import datetime
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError
from sklearn.utils.estimator_checks import check_estimator

from svmir import OLS, SIR, KernelSIR, PolynomialSDR, SDRClassifier, SDRRegressor
from svmir.prediction.encoding import learn_encoding

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(200, 4))
Y = np.tanh(X[:, 0] + X[:, 1]) + 0.1 * RANDOM.normal(size=200)


@pytest.fixture
def frame():
    return pd.DataFrame(
        {
            "size": X[:, 0],
            "town": np.where(X[:, 1] > 0, "Zoé", np.where(X[:, 2] > 0, "NA", "Bath")),
            "sold": pd.Timestamp("2020-01-01") + pd.to_timedelta((100 * X[:, 3]).round(), "D"),
            "garden": X[:, 2] > 0.5,
            "owner": [f"owner {k}" for k in range(200)],
        }
    )


@pytest.mark.parametrize("model", [SDRRegressor(), SDRClassifier()], ids=repr)
def test_check_estimator(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert not {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert sum(r["status"] == "passed" for r in results) > 45


def test_the_default_predicts_a_curved_link_from_one_direction():
    model = SDRRegressor().fit(X[:150], Y[:150])
    assert model.n_components_ == 1
    assert model.score(X[150:], Y[150:]) > 0.95
    restored = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(restored.predict(X), model.predict(X))


@pytest.mark.parametrize(
    "reducer",
    [
        SIR(2),
        KernelSIR(2),
        KernelSIR(1, kernel="sigmoid", standardize=False),
        PolynomialSDR(2),
        PCA(3),
    ],
    ids=repr,
)
def test_the_scores_are_the_reducers(reducer):
    model = SDRRegressor(reducer).fit(X, Y)
    np.testing.assert_allclose(model.transform(X), reducer.fit(X, Y).transform(X), atol=1e-9)


def test_clean_floats_are_not_copied():
    model = SDRRegressor(SIR(1)).fit(X, Y)
    assert model.chain_.ranges(model.encoding_(X)) is X


def test_a_frame_is_encoded_as_by_hand(frame):
    model = SDRRegressor(SIR(1)).fit(frame, Y)
    days = (frame["sold"] - pd.Timestamp("1970-01-01")).dt.days
    by_hand = np.column_stack(
        [X[:, 0], days, frame["garden"], *(frame["town"] == x for x in ("NA", "Zoé"))]
    )
    np.testing.assert_array_equal(model.encoding_(frame), by_hand)
    assert list(model.reducer_.feature_names_in_) == [
        "size",
        "sold",
        "garden",
        "town=NA",
        "town=Zoé",
    ]
    assert "Left out 'owner'" in model.summary()
    shuffled = frame[frame.columns[::-1]].assign(unused=1)
    np.testing.assert_allclose(model.predict(shuffled), model.predict(frame))
    np.testing.assert_allclose(model.predict(frame[7:8]), model.predict(frame)[7:8])


def test_other_types_of_the_same_columns_give_the_same_numbers(frame):
    frame.loc[3, ["size", "town", "sold"]] = None
    encoding = learn_encoding(frame)
    for same in (
        frame.convert_dtypes(),
        frame.convert_dtypes(dtype_backend="pyarrow"),
        frame.astype(object),
        frame.assign(town=frame["town"].astype("category"), sold=frame["sold"].dt.date),
        frame.assign(sold=frame["sold"].dt.strftime("%Y-%m-%d")),
        frame.assign(sold=frame["sold"].dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")),
        frame.assign(sold=frame["sold"].dt.to_period("D")),
        pl.from_pandas(frame),
        pl.from_pandas(frame).cast({"town": pl.Categorical, "sold": pl.Date}),
    ):
        assert learn_encoding(same) == encoding
        np.testing.assert_array_equal(encoding(same), encoding(frame))


def test_durations_are_days_and_coded_labels_survive_a_gap():
    codes = pd.Categorical([1, 2, 1, 2])
    table = pd.DataFrame({"wait": [datetime.timedelta(hours=6)] * 4, "code": codes})
    new = pd.DataFrame({"wait": pd.to_timedelta([None, "12h"]), "code": [2, np.nan]})
    np.testing.assert_array_equal(learn_encoding(table)(new), [[np.nan, 1], [0.5, np.nan]])


def test_a_gap_a_new_label_and_a_wild_cell_count_as_the_average(frame):
    model = SDRRegressor(SIR(1)).fit(frame, Y)
    usual = model.transform(frame.assign(size=X[:, 0].mean()))
    for value in (np.nan, None, -9999, 1e300):
        np.testing.assert_allclose(model.transform(frame.assign(size=value)), usual, atol=1e-12)
    shares = frame["town"].value_counts(normalize=True)
    average = sum(share * model.transform(frame.assign(town=x)) for x, share in shares.items())
    for town in ("Leeds", None):
        np.testing.assert_allclose(model.transform(frame.assign(town=town)), average)


def test_gaps_that_say_something_are_used():
    gappy, hidden = X.copy(), X[:, 3] > 0
    gappy[hidden, 2] = np.nan
    assert SDRRegressor(OLS()).fit(gappy, Y + 5 * hidden).score(gappy, Y + 5 * hidden) > 0.95


def test_wild_cells_spoil_neither_the_fit_nor_a_prediction():
    spoilt = X.copy()
    spoilt[3, 0], spoilt[9, 1] = -9999, 1e12
    model = SDRRegressor(SIR(1)).fit(spoilt, Y)
    assert model.score(X, Y) > 0.95
    for scale in (3, 30, 1e9):
        assert np.abs(model.predict(scale * X)).max() < 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t: t.drop(columns="town"), "lacks 1 fitted column: town"),
        (lambda t: t.assign(size=np.inf), "'size' holds infinity"),
        (lambda t: t.assign(size="large"), "'size' holds numbers, but row 0 has 'large'"),
        (lambda t: t.assign(sold=7.0), "'sold' holds numbers, but was fitted as dates"),
        (lambda t: t.rename(columns={"owner": "size"}), "several columns called size"),
    ],
)
def test_an_error_names_the_column(frame, change, cause):
    with pytest.raises(ValueError, match=cause):
        SDRRegressor(SIR(1)).fit(frame, Y).predict(change(frame))


def test_a_word_among_numbers_is_an_error_and_leaves_no_fit(frame):
    model = SDRRegressor(SIR(1)).fit(frame, Y)
    with pytest.raises(ValueError, match="'size' holds numbers, but row 1 has 'unknown'"):
        model.fit(frame.assign(size=[1.5, "unknown", *X[2:, 0]]), Y)
    with pytest.raises(NotFittedError):
        model.predict(frame)


def test_the_model_decides_what_y_is():
    codes = np.digitize(Y, [-0.5, 0.5])
    assert SDRRegressor(SIR(1)).fit(X, codes).reducer_.classes_ is None
    labels = pd.Categorical.from_codes(codes, ["low", "mid", "high"], ordered=True)
    model = SDRClassifier(SIR(1, response="numeric")).fit(X, labels)
    assert model.classes_.tolist() == ["high", "low", "mid"]
    assert model.score(X, labels) > 0.85


def test_given_columns_and_several_responses_reach_the_link(frame):
    both = np.column_stack([X[:, 0] + 3 * (frame["town"] == "NA"), X[:, 0] ** 3])
    model = SDRRegressor(SIR(1, n_slices=3, given=["town"])).fit(frame, both)
    assert not model.reducer_.components_[0, 3:].any()
    assert model.transform(frame).shape == (200, 1)
    assert model.score(frame, both) > 0.9


def test_with_no_direction_it_predicts_the_average():
    noise = np.random.default_rng(1).normal(size=200)
    # What is left of it after least squares has no trend in X at all.
    noise -= X @ np.linalg.lstsq(X, noise)[0]
    model = SDRRegressor(SIR("auto")).fit(X, noise)
    assert model.transform(X).shape == (200, 0)
    np.testing.assert_allclose(model.predict(X), noise.mean(), atol=0.01)


def test_weights_need_a_reducer_that_takes_them():
    with pytest.raises(ValueError, match="PCA takes no row weights"):
        SDRRegressor(PCA(1)).fit(X, Y, np.arange(200))
