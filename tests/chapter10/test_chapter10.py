import numpy as np
import pandas as pd
import pytest

from reproduction.audit.rows import judged
from reproduction.chapter10.audit import audit_rows, compare, correction_shares
from reproduction.chapter10.cell import recompute_cell
from reproduction.chapter10.grid import Cell, distinct_cells, places
from reproduction.chapter10.methods import METHODS
from reproduction.chapter10.models import MODELS
from reproduction.chapter10.simulate import draw_predictors, draw_response, simulate
from reproduction.chapter10.summary import by_place, summarise
from reproduction.paths import PROJECT
from reproduction.render.tidy import write_tidy
from svmir import SVMIR, subspace_distance

PUBLISHED = PROJECT / "data" / "published" / "chapter10.csv"
NO_HALVES = pd.DataFrame({"quantity": [], "widest": []})
TABLE_1 = [place.cell for place in places() if place.table == "10.1"]


def audited(distances, folder):
    write_tidy(distances, folder / "batch.csv")
    return compare(by_place(summarise([folder / "batch.csv"])), PUBLISHED)


def test_the_grid_lists_the_printed_cells_but_for_one_misprinted_label():
    printed = pd.read_csv(PUBLISHED, dtype={"table": str, "model": str})
    printed.loc[printed["outliers"] == "unstated", ["outliers", "outlier_size"]] = ["mean", 10]
    printed = printed.fillna({"outlier_size": 0, "C": 1})
    ours = pd.DataFrame([place.cell for place in places()]).drop(columns="n")
    unlike = printed[(printed[ours.columns] != ours).any(axis=1)]
    assert (
        unlike[["table", "model", "outlier_size"]].to_numpy().tolist() == [["10.3", "3", 100]] * 4
    )


def test_a_replicate_does_not_depend_on_its_batch_or_its_neighbours():
    cells = [cell for cell in distinct_cells() if cell.p == 10][::5]
    together = simulate(cells, range(3), seed=1)
    apart = pd.concat([simulate(cells, range(1), seed=1), simulate(cells, range(1, 3), seed=1)])
    np.testing.assert_array_equal(together["distance"], apart["distance"])
    alone = [simulate([cell], range(2, 3), seed=1)["distance"].item() for cell in cells]
    np.testing.assert_array_equal(alone, together["distance"][-len(cells) :])
    assert not np.isin(simulate(cells, range(1), seed=2)["distance"], together["distance"]).any()


def test_the_simulation_gives_what_the_estimator_gives():
    cell = Cell("2", sigma=0.2, outliers="variance", outlier_size=100.0, slices=10)
    X = draw_predictors(cell, 0, seed=1)
    y = draw_response(cell, MODELS["2"], X, 0, seed=1)
    # Whitening with divisor n − 1 is the same as a cost smaller by (n − 1) / n.
    model = SVMIR(2, n_slices=10, C=199 / 200, class_weight=None, wild_cells="keep").fit(X, y)
    expected = subspace_distance(model.components_, MODELS["2"].basis(10))
    assert simulate([cell], range(1), seed=1)["distance"].item() == pytest.approx(
        expected, abs=1e-5
    )


def test_the_audit_passes_the_methods_and_fails_a_wrong_one(tmp_path):
    def second_best(sample, cell):
        return METHODS["SIR"](sample, cell)[:, 1:]

    verdicts = {}
    for name, methods in {"right": METHODS, "wrong": METHODS | {"SIR": second_best}}.items():
        compared = audited(simulate(TABLE_1, range(40), 1, methods=methods), tmp_path)
        rows = [
            row
            for row in audit_rows(compared, NO_HALVES)
            if row.table == "10.1" and row.variant == "as_run"
        ]
        verdicts[name] = {row.cell: row.verdict for row in rows}
    # Model 5 is left out: every method is at chance there, right or wrong.
    sir = [cell for cell in verdicts["right"] if cell.endswith("SIR") and "model 5" not in cell]
    assert list(verdicts["right"].values()).count("agrees") >= 58
    assert [verdicts["wrong"][cell] for cell in sir] == ["differs"] * 12


def test_each_correction_explains_cells_of_its_own(tmp_path):
    cells = [cell for cell in distinct_cells() if (cell.outlier_size, cell.sigma) == (0, 0.2)]
    compared = audited(
        simulate([c for c in cells if c.covariance == "classical"], range(30), 1), tmp_path
    )
    causes = {
        (row.variant, row.table, row.cell): row.cause for row in audit_rows(compared, NO_HALVES)
    }
    assert causes["as_printed", "10.1", "model 2, sigma 0.2, SAVE"] == "model_2"
    assert causes["as_printed", "10.1", "model 4, sigma 0.2, SAVE"] == "model_4"
    assert (correction_shares(compared)["explained"] > 0).all()


def test_a_cause_is_named_only_where_its_test_passes():
    printed = pd.read_csv(PUBLISHED)
    summary = by_place(pd.DataFrame(distinct_cells()), ["as_run", "as_printed"]).assign(
        **{name: np.tile(printed[name], 2) for name in ("mean", "sd")},
        **{"mean_se": 0.001, "sd_se": 0.001, "replicates": 500, "undetermined_share": 0.0},
    )
    changes = {
        ("10.1", "model 1, sigma 1, SIR"): ({"mean": 0.2}, "chance"),
        ("10.1", "model 3, sigma 1, SIR"): ({"mean": 9}, "unknown"),
        ("10.11", "model 4, outliers with (m), slices = 10"): ({"mean": 9}, "repeated"),
        ("10.11", "model 3, outliers with (m), slices = 2"): (
            {"mean": 9, "undetermined_share": 1},
            "two_slices",
        ),
        ("10.7", "model 1, sigma 0.2, DR"): ({"sd": 0.071}, "lost_digit"),
        ("10.5", "model 2, mean 2, SIR"): ({"mean": 9}, "to_the_letter"),
    }
    for (table, cell), (values, cause) in changes.items():
        rows = (summary["table"] == table) & (summary["cell"] == cell)
        rows &= (summary["variant"] == "as_run") | (cause != "to_the_letter")
        summary.loc[rows, list(values)] = list(values.values())
    halves = pd.DataFrame({"quantity": ["mean"], "widest": [1.5]})
    audit = judged(audit_rows(compare(summary, PUBLISHED), halves)).query("variant == 'as_run'")
    causes = (audit["cause"] + audit["cause_sd"]).set_axis(
        pd.MultiIndex.from_frame(audit[["table", "cell"]])
    )
    assert causes[causes != ""].to_dict() == {key: cause for key, (_, cause) in changes.items()}
    assert audit["decimals_sd"].value_counts().to_dict() == {3: 727, 2: 3}


def test_one_cell_can_be_recomputed_by_its_name_in_the_audit():
    two_slices = recompute_cell("10.11", "model 2, outliers without, slices = 2", "as_run", 3, 1)
    assert (two_slices["undetermined"] >= 1).all()
    with pytest.raises(ValueError, match=r"nearest is 'model 1, sigma 0\.2, SIR'"):
        recompute_cell("10.1", "model 1, sigma .2, SIR", "as_run", 3, 1)
