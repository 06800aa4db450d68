import re
import sys

import nbformat
import numpy as np
import pandas as pd
import papermill
import pytest

from reproduction.engine.fingerprint import code_fingerprint
from reproduction.notebooks.cell import table_name
from reproduction.notebooks.execute import execute
from reproduction.notebooks.own_data import held_out_fit, read_data
from reproduction.paths import PROJECT
from svmir import SIR

NOTEBOOKS = sorted(PROJECT.glob("notebooks/*.ipynb"))


def our_imports(source):
    return set(re.findall(r"from (?:reproduction|svmir)[\w.]* import [\w, ]*\w", source))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_clean_checks_its_parameters_and_is_fingerprinted(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    assert cells[0].metadata.tags == ["parameters"]
    assert "\nrefuse_unknown_parameters()" in cells[1].source
    step = PROJECT / f"src/reproduction/notebooks/steps/{path.stem}.py"
    assert our_imports("\n".join(cell.source for cell in cells)) <= our_imports(step.read_text())


def test_a_notebooks_step_depends_on_the_library_code_that_it_calls_and_no_other():
    own, viewer = (
        code_fingerprint(f"reproduction.notebooks.steps.{name}")
        for name in ("own_data", "chapter11")
    )
    assert {"svmir.inverse.save", "svmir.solver.hinge", "svmir.files.table"} <= own.keys()
    assert "svmir.inverse.save" not in viewer


def test_a_table_given_as_a_number_is_found_by_its_cell():
    assert table_name(10.10, "model 1, outliers without, C = 1") == "10.10"
    assert table_name(10.1, "model 1, sigma 1, SIR") == "10.1"


def test_a_readers_classes_are_compared_and_a_method_that_cannot_fit_says_why(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 2)), columns=["a", "b"])
    frame.assign(kind=np.where(frame["a"] > 0, "up", "down")).to_csv(
        tmp_path / "f.csv", index=False
    )
    data = read_data(tmp_path / "f.csv", "kind", None)
    assert held_out_fit([SIR(1)], data).loc["SIR", "held-out accuracy"] > 0.9
    assert "undetermined" in held_out_fit([SIR(2)], data).loc["SIR", "cannot be fitted"]


def test_a_readers_labels_become_predictors(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=["a", "y"])
    frame.assign(site=["north", "south"] * 20).to_csv(tmp_path / "f.csv", index=False)
    data = read_data(tmp_path / "f.csv", "y", None)
    assert data.X.nunique().tolist() == [40, 2]
    assert any("site" in notice for notice in data.notices)


@pytest.mark.slow
def test_a_misspelt_parameter_is_an_error(tmp_path):
    with pytest.raises(papermill.PapermillExecutionError, match="Unknown parameter: respons"):
        papermill.execute_notebook(
            PROJECT / "notebooks/own_data.ipynb", tmp_path / "out.ipynb", {"respons": "y"}
        )


@pytest.mark.slow
def test_the_kernel_is_this_interpreter_even_in_a_long_path_with_spaces(tmp_path, monkeypatch):
    folder = tmp_path / ("a long name " * 12).strip()
    (folder / "scratch").mkdir(parents=True)
    other = folder / "kernels/python3"
    other.mkdir(parents=True)
    (other / "kernel.json").write_text('{"argv": ["false"], "display_name": "Another Python"}')
    monkeypatch.setenv("JUPYTER_PATH", str(folder))
    monkeypatch.setenv("IPYTHONDIR", str(folder))
    monkeypatch.chdir(folder)
    notebook = nbformat.read(NOTEBOOKS[0], 4)
    notebook.cells = [nbformat.v4.new_code_cell("import sys; print(sys.executable)")]
    nbformat.write(notebook, "in.ipynb")
    executed = execute(folder / "in.ipynb", folder / "out.ipynb", folder / "scratch")
    assert executed.cells[0].outputs[0].text.strip() == sys.executable
