import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from svmir import DR, SIR, SVMIR, SDRClassifier, evaluate
from svmir.core.response import read_response
from svmir.inference.no_relation import p_value_of_no_relation

RANDOM = np.random.default_rng(0)
X, NOISE = RANDOM.normal(size=(300, 4)), RANDOM.normal(size=300)
Y = X[:, 0] ** 2 + X[:, 1] / 2 + 0.2 * NOISE


def test_a_method_that_misses_structure_is_seen_to():
    blind, seeing = evaluate(SVMIR(1), X, Y), evaluate(DR(2), X, Y)
    assert blind.table.loc["unreduced", "skill"] > blind.skill + 0.4
    assert blind.p_value < 0.001
    assert seeing.table.index.tolist() == ["1 direction", "2 directions", "linear", "unreduced"]
    assert seeing.skill == seeing.table.loc["2 directions", "skill"] > 0.9
    assert seeing.skill == pytest.approx(r2_score(Y, seeing.predictions))
    assert seeing.skill > seeing.table.loc["1 direction", "skill"] + 0.05
    whole = DR(2).fit(X, Y).transform(X)
    assert (np.corrcoef(whole.T, seeing.scores.T).diagonal(2) > 0.95).all()


def test_shuffled_labels_on_wide_data_show_nothing_even_if_every_row_is_copied():
    wide = np.random.default_rng(1).normal(size=(60, 200))
    labels = np.arange(60) % 2
    for copies in (1, 2):
        rows, y = np.tile(wide, (copies, 1)), np.tile(labels, copies)
        found = evaluate(SDRClassifier(SIR(1)), rows, y)
        assert found.skill < 0.1
        assert found.p_value > 0.01
        assert abs(np.corrcoef(found.scores[:, 0], y)[0, 1]) < 0.4


def test_the_p_value_holds_its_level_though_the_folds_depend_on_each_other():
    """With one predictor the folds depend the most, and a pooled test would reject too often."""
    p_values, folds = [], np.arange(30) % 5
    for seed in range(60):
        rng = np.random.default_rng(seed)
        x, y = rng.normal(size=(2, 30))
        slopes = np.array([x[folds != k] @ y[folds != k] for k in range(5)])
        predictions = (slopes[folds] * x)[:, None]
        p_values.append(
            p_value_of_no_relation(x[:, None], [read_response(y)], predictions, folds, rng)
        )
    assert np.mean(np.less(p_values, 0.05)) <= 0.1
    assert 0.2 < np.mean(np.less(p_values, 0.5)) < 0.65


def test_a_table_of_counts_is_judged_as_its_observations():
    table = pd.DataFrame({"dose": [0, 0, 1, 1], "cured": list("nyny"), "count": [40, 10, 10, 40]})
    found = evaluate(SIR(1), table[["dose"]], table["cured"], sample_weight=table["count"])
    assert found.p_value < 0.001
    assert found.skill == pytest.approx(1 - 0.16 / 0.25, abs=0.05)
    assert found.scores.shape == (4, 1)


def test_a_class_of_one_row_and_units_do_no_harm():
    labels = np.where(np.arange(300) == 5, "rare", np.where(X[:, 0] > 0, "up", "down"))
    found, rescaled = (evaluate(SIR(1), X * scale, labels) for scale in (1, [1e-9, 1e9, 1, 7]))
    assert found.skill > 0.8
    np.testing.assert_allclose(found.table["skill"], rescaled.table["skill"], atol=0.01)


def test_one_wild_response_does_not_decide_the_skill():
    with pytest.warns(UserWarning, match="1 wild value"):
        assert evaluate(SIR(1), X, np.append(-9999, X[1:, 0] + NOISE[1:] / 4)).skill > 0.8


def test_too_few_rows_are_refused():
    with pytest.raises(ValueError, match="needs 10 distinct rows, not 8"):
        evaluate(SIR(1), X[:8, :2], Y[:8])
