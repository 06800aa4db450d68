import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from reproduction.nonlinear.recovery import first_predictors
from reproduction.nonlinear.vowels import classify


def test_sir_then_lda_is_reduced_rank_lda_on_the_vowels(tidy_reference):
    tables = {
        f"vowel_{part}": pd.read_csv(tidy_reference / "uci" / f"vowel.{part}", index_col=0)
        for part in ("train", "test")
    }
    (X, y), (new, truth) = ((table.drop(columns="y"), table["y"]) for table in tables.values())
    errors = classify(tables)[0].set_index(["method", "dimension", "part"])["error"]
    for d in (2, 10):
        reducer = LinearDiscriminantAnalysis(n_components=d).fit(X, y)
        rule = LinearDiscriminantAnalysis().fit(reducer.transform(X), y)
        assert errors["SIR", d, "test"] == pytest.approx(
            1 - rule.score(reducer.transform(new), truth)
        )


def test_absent_vowels_give_empty_tables():
    assert [frame.empty for frame in classify({})] == [True, True]


def test_only_the_nonlinear_methods_track_a_product():
    found = first_predictors(seed=1, name="x₁x₂", replicate=0)
    agreement = found.corr(method="spearman")["truth"].drop("truth").abs().fillna(0)
    assert agreement[["SIR", "DR", "SVMIR"]].max() < 0.3
    assert agreement.drop(["SIR", "DR", "SVMIR"]).min() > 0.9
