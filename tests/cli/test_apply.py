import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import svmir
from svmir.catalogue import NONLINEAR
from svmir.cli import main
from svmir.prediction.stored import write_model

SAMPLES = Path(__file__).parent / "model_format_1"


@pytest.fixture
def houses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return pd.read_csv(SAMPLES / "houses.csv", dtype={"code": str}, parse_dates=["sold"])


def store(model, houses, response):
    X = houses.drop(columns=["price", "buyer"])
    write_model(model.fit(X, houses[response]), [response], Path("model.json"))
    return model


def applied(capsys, model, file, *options):
    assert main(["apply", str(model), str(file), *options]) == 0
    printed = capsys.readouterr()
    return pd.read_csv(io.StringIO(printed.out), dtype={"code": str}), printed.err


@pytest.mark.parametrize("name", ["linear", "kernel", "polynomial"])
def test_a_model_of_format_1_still_gives_the_predictions_that_it_gave(name, capsys):
    found, _ = applied(capsys, SAMPLES / f"{name}.json", SAMPLES / "houses.csv")
    pd.testing.assert_frame_equal(found, pd.read_csv(SAMPLES / f"{name}.csv"), rtol=1e-6)


@pytest.mark.parametrize("method", ["SIR", *NONLINEAR])
def test_a_stored_model_predicts_as_in_python_whatever_the_column_order(houses, capsys, method):
    model = store(svmir.SDRRegressor(getattr(svmir, method)(1)), houses, "price")
    houses[houses.columns[::-1]].drop(columns="price").to_csv("new.csv", index=False)
    found, notes = applied(capsys, "model.json", "new.csv")
    np.testing.assert_allclose(found["prediction"], model.predict(houses), rtol=1e-8)
    np.testing.assert_allclose(found[["direction_1"]], model.transform(houses), atol=1e-8)
    assert not notes


def test_it_says_what_it_does_with_new_labels_gaps_and_wild_cells(houses, capsys):
    model = store(svmir.SDRClassifier(svmir.SIR(1)), houses, "buyer")
    Path("new.csv").write_text(
        "sold,area,code\n2021-03-01,80,01\n2021-03-01,,1.10\n2021-03-01,-9999,1.10\n2021-03-01,80,1\n"
    )
    found, notes = applied(capsys, "model.json", "new.csv", "--keep", "code")
    assert found["line"].tolist() == [2, 3, 4, 5]
    assert found["code"].tolist() == ["01", "1.10", "1.10", "1"]
    new = pd.read_csv("new.csv", dtype={"code": str})
    assert found["prediction"].tolist() == model.predict(new).tolist()
    np.testing.assert_allclose(found.filter(like="probability_"), model.predict_proba(new))
    assert "'code' has 1 new label (1) on line 5" in notes
    assert "'area' has a gap (a missing value) on line 3" in notes
    assert "'area' has a value far outside those that were fitted on line 4" in notes


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda m: m.update(version=2), "format version 2"),
        (lambda m: m.update(format="other"), "not a model.json"),
        (lambda m: m.pop("ranges"), "missing required field `ranges`"),
        (lambda m: m["encoding"]["labels"][0]["levels"].pop(), "columns and their arrays"),
        (lambda m: m["ranges"]["low"]["values"].pop(), "ranges.low"),
        (lambda m: m["ranges"]["low"].update(shape=[1], values=[None]), "finite numbers"),
        (lambda m: m["projection"].update(degree=2), "weights"),
        (lambda m: m["responses"][0].update(classes=["a", "b"]), "links"),
    ],
)
def test_a_damaged_model_is_refused(houses, capsys, damage, cause):
    store(svmir.SDRRegressor(svmir.SIR(1)), houses, "price")
    damage(content := json.loads(Path("model.json").read_text()))
    Path("model.json").write_text(json.dumps(content))
    assert main(["apply", "model.json", str(SAMPLES / "houses.csv")]) == 1
    assert cause in capsys.readouterr().err


def test_a_lacking_column_is_named_and_no_input_is_overwritten(houses, capsys):
    houses.drop(columns="area").to_csv("new.csv", index=False)
    command = ["apply", str(SAMPLES / "linear.json"), "new.csv"]
    assert main(command) == main([*command, "--out", "new.csv"]) == 1
    lacking, guarded = capsys.readouterr().err.splitlines()
    assert "no column 'area'" in lacking
    assert "overwrite the input" in guarded
