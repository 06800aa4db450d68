import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import svmir
from svmir.catalogue import METHODS
from svmir.cli import console, main
from svmir.core.base import Reducer


@pytest.fixture
def frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(80, 3)).round(6), columns=["a", "=b", r"$\c$<i>"])
    frame["y"] = (np.exp(frame["a"]) + 0.1 * rng.normal(size=80)).round(6)
    frame.to_csv("data.csv", index=False)
    return frame


def as_json(capsys, command):
    assert main([*command.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_fit_gives_the_librarys_answer(frame, capsys):
    found, X = as_json(capsys, "fit --response y data.csv"), frame.iloc[:, :3]
    model = svmir.RefinedSVMIR().fit(X, frame["y"])
    evaluation, tests = (
        svmir.evaluate(model, X, frame["y"]),
        svmir.predictor_tests(model, X, frame["y"]),
    )
    np.testing.assert_allclose(found["components"], model.components_, atol=1e-6)
    assert (found["skill"], found["p_value"]) == pytest.approx(
        (evaluation.skill, evaluation.p_value), 1e-3
    )
    np.testing.assert_allclose(
        [x["p_value"] for x in found["predictor_tests"]], tests["p_value"], atol=1e-3
    )


def test_the_summary_opens_with_the_findings(frame, capsys):
    frame.loc[4, "=b"] = -9999
    frame.to_csv("data.csv", index=False)
    assert main(["fit", "data.csv", "--response", "y", "--method", "sir"]) == 0
    opening, notices = capsys.readouterr().out.split("\n\n")[:2]
    assert opening.startswith(
        "SIR found 1 direction for 'y', from 80 rows and 3 predictors.\nIt predicts"
    )
    assert opening.endswith("once the others are known: a.")
    assert "=b = -9999 on line 6" in notices


def test_noise_is_called_noise(frame, capsys, tmp_path):
    frame.assign(y=np.arange(80) % 7 + 0.5).to_csv("data.csv", index=False)
    assert main(["fit", "data.csv", "--response", "y", "--out", "out"]) == 0
    printed = capsys.readouterr().out
    assert "found no direction" in printed
    assert "do not show any relation" in printed
    assert main(["apply", "out/model.json", "data.csv", "--out", "new.csv"]) == 0
    assert pd.read_csv("new.csv")["prediction"].nunique() == 1


def test_weights_several_responses_and_given_columns(frame, capsys):
    frame = frame.assign(z=frame["=b"] ** 3, w=np.arange(80) % 3, sex=list("ffmm") * 20)
    frame.to_csv("data.csv", index=False)
    options = "--response y z --given sex --weights w --method sir --slices 2 --components 2"
    found = as_json(capsys, f"fit data.csv {options}")
    model = svmir.SIR(2, n_slices=2, given=["sex"])
    model.fit(frame.drop(columns=["y", "z", "w"]), frame[["y", "z"]], frame["w"])
    np.testing.assert_allclose(found["components"], model.components_, atol=1e-8)
    assert (found["response"], len(found["predictor_tests"])) == (["y", "z"], 3)


def test_settings_that_only_svmir_has_choose_it(frame, capsys):
    options = "--components 2 --slices 4 --set C=0.5 --loss squared-hinge --class-weight none"
    found = as_json(capsys, f"fit data.csv --response Y {options} --no-evidence")
    model = svmir.SVMIR(2, n_slices=4, C=0.5, loss="squared_hinge", class_weight=None)
    model.fit(frame.iloc[:, :3], frame["y"])
    assert (found["method"], found["skill"]) == ("svmir", None)
    assert (found["n_rows"], found["predictors"]) == (80, frame.columns[:3].tolist())
    np.testing.assert_allclose(found["components"], model.components_, atol=1e-8)
    np.testing.assert_allclose(found["eigenvalues"], model.eigenvalues_, atol=1e-8)


def test_every_supervised_estimator_is_offered():
    classes = {name: getattr(svmir, name) for name in svmir.__all__}
    reducers = {n for n, c in classes.items() if isinstance(c, type) and issubclass(c, Reducer)}
    assert set(METHODS.values()) == reducers - {"KernelPCA"}


@pytest.mark.parametrize("method", METHODS)
def test_every_method_runs_with_its_defaults(frame, capsys, method):
    found = as_json(capsys, f"fit data.csv --response y --method {method} --no-evidence")
    assert found["eigenvalues"][0] > 0


def test_out_writes_scores_by_line_and_keeps_text_as_text(frame, capsys, tmp_path):
    frame.loc[3, "a"] = np.nan
    frame.to_csv("data.csv", index=False)
    found = as_json(capsys, "fit data.csv --response y --out out --intervals asymptotic")
    X, scores = frame.dropna().iloc[:, :3], pd.read_csv("out/scores.csv")
    assert scores["line"].tolist() == (X.index + 2).tolist()
    expected = (X - X.mean()) @ found["components"][0]
    np.testing.assert_allclose(scores["direction_1"], expected / expected.std(ddof=0), atol=1e-8)
    assert pd.read_csv("out/directions.csv")["predictor"][1] == "'=b"
    assert pd.read_csv("out/left_out.csv").to_numpy().tolist() == [[5, "a"]]
    assert len(list(tmp_path.glob("out/*.png"))) == 3
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert page.count("data:image/png") == 2
    assert "&lt;i&gt;" in page
    assert "<i>" not in page
    as_json(capsys, "fit data.csv --response y --out out --method polynomial --no-evidence")
    assert not {"directions.csv", "evaluation.csv"} & {x.name for x in tmp_path.glob("out/*")}


def test_the_input_is_never_overwritten(frame, capsys, tmp_path):
    before = (tmp_path / "data.csv").rename("scores.csv").read_bytes()
    assert main(["fit", "scores.csv", "--response", "y", "--out", "."]) == 1
    assert "overwrite the input" in capsys.readouterr().err
    assert (tmp_path / "scores.csv").read_bytes() == before


def test_it_says_how_it_read_whole_numbers(frame, capsys):
    frame.assign(y=frame["y"].rank().astype(int) // 27).to_csv("data.csv", index=False)
    command = "fit data.csv --response y --method sir --no-evidence"
    assert main(command.split()) == 0
    assert "as 3 classes: 0, 1, 2. If they are amounts" in capsys.readouterr().out
    assert as_json(capsys, f"{command} --response-type numeric")["classes"] is None
    assert as_json(capsys, f"{command} --response-type classes")["classes"] == [0, 1, 2]
    assert as_json(capsys, f"{command} --response-order 2 0 1")["classes"] == ["2", "0", "1"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fit absent.csv --response y", "absent.csv"),
        ("fit data.csv --response z", "no column 'z'"),
        ("fit data.csv --response y --components 4 --method sir", "undetermined"),
        ("fit data.csv --response y a --method ols", "does not take several responses"),
        ("fit data.csv --response y --method ols --slices 3", "Give a --method that has it"),
        ("fit data.csv --response y --weights a", "at least 0, but line"),
        ("fit data.csv --response y --given y", "only one of"),
        ("apply data.csv data.csv", "not a model.json"),
        ("fit data.csv --response y --set cost=1", "no setting 'cost'"),
        ("fit data.csv --response y --set C=high", "positive number"),
        ("fit data.csv --response y --encoding none", "unknown encoding"),
        ("fit data.csv --response y --out data.csv", "needs a folder"),
        ("potential data.csv", "Give --response"),
    ],
)
def test_an_error_is_one_line(frame, capsys, command, cause):
    assert main(command.split()) == 1
    printed = capsys.readouterr()
    assert not printed.out
    assert cause in printed.err.splitlines()[-1]


def test_potential_of_a_table_and_of_a_manifest(frame, capsys, tmp_path):
    first = svmir.predictive_potential(frame.iloc[:, :3], frame["y"])
    second = svmir.predictive_potential(frame.iloc[:, 1:], frame["a"])
    found = as_json(capsys, "potential data.csv --response y")
    np.testing.assert_allclose(found["correlations"], first.correlations)
    (tmp_path / "sets.csv").write_text("name,file,response\none,data.csv,y\ntwo,data.csv,a\n")
    pair = as_json(capsys, "potential sets.csv --out out")["pairs"][0]
    assert pair["pi_hat"] == pytest.approx(svmir.pi_hat([first, second]))
    assert pair["p_hat"] == svmir.p_hat([first, second])
    assert len(pd.read_csv("out/potential.csv")) == 10


def test_potential_reads_codes_as_classes_and_shows_the_level_of_noise(frame, capsys):
    X, codes = frame.iloc[:, :3], np.array([2, 0, 1])[frame["y"].rank().astype(int) // 27]
    frame.assign(y=codes).to_csv("data.csv", index=False)
    found = as_json(capsys, "potential data.csv --response y")
    scores = svmir.KernelPCA(5).fit_transform(X)
    ratios = stats.f_oneway(*(scores[codes == k] for k in range(3))).statistic
    expected = 1 / np.sqrt(1 + 77 / 2 / np.append(ratios, stats.f.ppf(0.95, 2, 77)))
    np.testing.assert_allclose([*found["correlations"], found["noise_level"]], expected)


def test_progress_goes_to_standard_error(frame, capsys, monkeypatch):
    monkeypatch.setattr(console, "QUIET_SECONDS", 0)
    with console.progress([]):
        pass
    printed = capsys.readouterr()
    assert "[00:00]" in printed.err
    assert not printed.out


def test_reproduce_passes_its_arguments_on(monkeypatch):
    calls = []
    monkeypatch.setattr(subprocess, "call", lambda command: calls.append(command) or 3)
    assert main(["reproduce", "--out", "a b", "--cores", "1"]) == 3
    assert calls == [[sys.executable, "-P", "-m", "reproduction", "--out", "a b", "--cores", "1"]]


def test_help_imports_no_numeric_stack():
    command = [sys.executable, "-X", "importtime", "-m", "svmir", "fit", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "svmir.cli" in imported
    assert not imported & {"numpy", "pandas", "sklearn", "scipy", "numba", "matplotlib"}
