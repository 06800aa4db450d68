import numpy as np
import pytest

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
