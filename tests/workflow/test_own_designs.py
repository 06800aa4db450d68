import numpy as np
import pandas as pd
import pytest
import yaml

from reproduction.chapter10.simulate import simulate
from reproduction.own_designs.formula import parse_link
from reproduction.own_designs.simulate import read_cells, read_method, read_models

AWKWARD = r"=$(touch x) <b>\end & 50%"
PRODUCT = {"name": AWKWARD, "directions": [[1], [0, 1]], "link": "u1 * (u1 + u2 + 1)"}


def test_a_link_is_the_formula_it_states():
    u, v = np.array([0.5, -2.0]), np.array([1.0, 3.0])
    np.testing.assert_allclose(
        parse_link("-sin(pi * u1)**2 / u2")(u, v), -(np.sin(np.pi * u) ** 2) / v
    )


@pytest.mark.parametrize(
    "link", ["open('x')", "u1.real", "u3", "u1 +", "log(u1)", "2", "9**9**9*u1"]
)
def test_anything_else_is_refused(link):
    with pytest.raises(ValueError, match="link"):
        parse_link(link)(np.array([-1.0, 1.0]))


def test_any_linear_estimator_can_join_a_design():
    models = read_models([PRODUCT, 1])
    grid = {"methods": ["OLS", "DR"], "n": [20_000], "p": [4], "outliers": ["none", {"mean": 0}]}
    methods = {name: read_method(name) for name in grid["methods"]}
    runs = simulate(read_cells(grid, models), range(1), 0, models, methods)
    lacking = (runs["method"] == "OLS") & (runs["model"] == AWKWARD)
    assert len(runs) == 8
    assert (runs["undetermined"] == lacking).all()
    assert (runs["distance"][~lacking] < 0.25).all()


@pytest.mark.slow
def test_a_design_from_the_config_gets_its_table_and_figure(finished, scratch):
    folder = finished.root / scratch
    design = {
        "replicates": 4,
        "grid": {"models": [PRODUCT, 1], "n": [50, 100], "methods": ["SIR", "PHD"]},
    }
    (folder / "mine.yaml").write_text(yaml.safe_dump({"own_designs": {"mine": design}}))
    assert not any(
        "simulate" in rule and "design" not in rule
        for rule in finished.planned("--configfile", folder / "mine.yaml", out=scratch)
    )
    finished.reproduce("--configfile", folder / "mine.yaml", out=scratch)
    table = pd.read_csv(folder / "results/tables/table_design_mine.csv")
    assert table.columns.tolist() == ["model", "n", "SIR", "PHD"]
    assert table["model"].tolist() == [f"'{AWKWARD}"] * 2 + ["1"] * 2
    assert (folder / "figures/figure_design_mine.png").is_file()
    report = (folder / "results/report.html").read_text()
    assert "&lt;b&gt;\\end" in report
    assert "<b>\\end" not in report
    assert not (folder / "x").exists()
