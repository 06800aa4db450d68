from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import null_space
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import svmir
from reproduction.chapter10.models import MODELS
from reproduction.engine.job import Job
from reproduction.engine.settings import settings_with
from reproduction.league import figure, prediction, simulate, summary, tables, times
from reproduction.league.designs import DESIGNS, SIGMA
from reproduction.league.methods import METHODS
from reproduction.league.regimes import IN_THE_LEAGUE, REGIMES
from reproduction.render.tidy import read_tidy, write_tidy
from svmir.core.base import LinearReducer

SETTINGS = {"seed": 1, "label": "", "style": settings_with({})["style"] | {"formats": []}}


def run(step, folder, inputs, outputs=None, **wildcards):
    inputs = {key: [str(folder / name) for name in names.split()] for key, names in inputs.items()}
    outputs = {key: [name] for key, name in (outputs or {}).items()}
    step.main(Job(SETTINGS, wildcards, inputs, outputs, folder))


def test_every_linear_estimator_is_entered():
    public = [getattr(svmir, name) for name in svmir.__all__ if name[0].isupper()]
    linear = {each for each in public if issubclass(each, LinearReducer)}
    assert {type(make(1)) for make in METHODS.values()} == linear


@pytest.mark.parametrize("design", DESIGNS)
def test_the_response_depends_on_the_stated_subspace(design):
    X, y, truth = DESIGNS[design].draw(MODELS["3"], np.random.default_rng(0))
    u, v = truth @ X.T / (X.shape[1] // 10)
    assert np.std(y - u * (u + v + 1)) == pytest.approx(SIGMA, rel=0.2)


@pytest.mark.parametrize("name", IN_THE_LEAGUE)
def test_a_regimes_response_depends_on_nothing_outside_its_subspace(name):
    regime = REGIMES[name]

    def columns(rng, n, p):
        X = regime.columns(rng, n, p)
        outside = null_space(truth[:, :p])
        return X + np.random.default_rng(1).normal(size=(n, outside.shape[1])) @ outside.T

    X, y, truth = regime.draw(np.random.default_rng(0))
    moved, again, _ = replace(regime, columns=columns).draw(np.random.default_rng(0))
    assert not np.allclose(moved, X)
    np.testing.assert_allclose(again, y, atol=1e-9)


def test_refusals_are_reported():
    outcomes = simulate.play("regime", "multi_square", 0, seed=1).set_index("method")["outcome"]
    assert outcomes[["SIR", "MAVE"]].tolist() == ["fitted", "refused"]
    assert (
        simulate.play("normal", "2", 0, 1).set_index("method")["outcome"]["OLS"] == "undetermined"
    )


def test_giving_up_counts_as_a_guess():
    rows = [
        ("normal", model, replicate, method, outcome, distance)
        for model, replicate, ours in [("1", 0, 0.1), ("1", 1, 0.3), ("2", 0, 0.4), ("2", 1, None)]
        for method, outcome, distance in [
            ("ours", "fitted" if ours else "undetermined", ours),
            ("Chance", "fitted", 1.2),
        ]
    ]
    columns = ["design", "model", "replicate", "method", "outcome", "distance"]
    ours = summary.summarise(pd.DataFrame(rows, columns=columns)).query("method == 'ours'")
    assert ours["mean"].tolist() == pytest.approx([0.2, 0.4, (0.2 + 0.8) / 2])
    assert ours["fitted"].tolist() == [2, 1, 3]
    assert ours["se"].iloc[-1] == pytest.approx(np.hypot(0.1, 0.4) / 2)


def test_pcr_has_scikit_learns_cross_validated_error():
    rng = np.random.default_rng(0)
    X, folds = rng.normal(size=(60, 4)), np.arange(60) % 5
    y = X[:, 0] + rng.normal(size=60)
    task = prediction.Task(X, y, np.arange(60))
    (_, _, error, _), _ = prediction.cross_validate(task, prediction.REDUCERS["PCR"](2), folds)
    pcr = make_pipeline(StandardScaler(), PCA(2), LinearRegression())
    guesses = cross_val_predict(pcr, X, y, cv=PredefinedSplit(folds))
    assert error == pytest.approx(np.mean((guesses - y) ** 2))


def test_batches_change_nothing_and_absent_data_is_not_run(tmp_path, monkeypatch):
    monkeypatch.setattr(simulate, "METHODS", {name: METHODS[name] for name in ("SIR", "SAVE")})
    for batch in ("0-2", "0-0", "1-2"):
        run(simulate, tmp_path, {}, {"distances": batch, "times": f"t{batch}"}, batch=batch)
    for name, batches in {"whole": "0-2", "split": "0-0 1-2"}.items():
        inputs = {"batches": batches, "batch_times": "t0-2"}
        run(summary, tmp_path, inputs, {"summary": name, "times": "times"})
    assert (tmp_path / "whole").read_bytes() == (tmp_path / "split").read_bytes()

    write_tidy(prediction.compare({}, seed=1), tmp_path / "prediction")
    for step in (tables, figure, times):
        run(step, tmp_path, {"summary": "whole", "prediction": "prediction", "times": "times"})
    overall = read_tidy(tmp_path / "results/tables/league_overall.csv").set_index("Method")
    assert float(overall.loc["SIR", "Normal"].split()[0]) < float(
        overall.loc["Chance", "Normal"].split()[0]
    )
    assert "not run" in (tmp_path / "results/tables/league_prediction.md").read_text()
    captions = [path.read_text() for path in (tmp_path / "results/captions").iterdir()]
    assert [text[:8] for text in captions] == ["New work"] * 13
