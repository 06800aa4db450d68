import numpy as np
import pandas as pd
import pytest

from reproduction.data import packaged
from reproduction.data.archive import read_tables
from reproduction.data.digests import column_digest
from reproduction.data.selection import measurements
from reproduction.engine.job import Job
from reproduction.paths import PROJECT
from reproduction.render.tidy import read_tidy


@pytest.fixture(scope="module")
def chosen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rdatasets")
    manifests = [str(PROJECT / f"data/manifests/{name}.csv") for name in ("arc", "statlib")]
    outputs = {"tables": ["tables.zip"], "selection": ["selection.csv"]}
    packaged.main(Job({}, {}, {"manifests": manifests}, outputs, folder))
    selection = read_tidy(folder / "selection.csv").fillna("").set_index("name")
    return read_tables(folder / "tables.zip"), selection


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("datasets.iris", "not numeric"),
        ("datasets.mtcars", "two-valued"),
        ("datasets.Nile", "fewer than 3"),
        ("datasets.randu", "constructed"),
        ("robustbase.hbk", "constructed"),
        ("psych.Holzinger", "symmetric"),
        ("MASS.cement", "duplicate of arc/hald"),
        ("openintro.cherry", "duplicate of rdatasets/datasets.trees"),
    ],
)
def test_well_known_sets_are_dropped_for_the_right_reason(chosen, name, reason):
    tables, selection = chosen
    assert name not in tables
    assert reason in " ".join(selection.loc[name, ["reason", "detail"]])


def test_every_set_is_kept_or_has_a_reason(chosen):
    tables, selection = chosen
    assert list(selection.index[selection["reason"] == ""]) == list(tables)
    assert list(tables["datasets.airquality"]) == ["Ozone", "Solar.R", "Wind", "Temp"]
    assert len(tables["datasets.airquality"]) == 111
    assert all(np.isfinite(table).all().all() for table in tables.values())


def test_indices_are_known_by_name_or_by_even_steps():
    table = pd.DataFrame(
        {"Year": [3, 1, 2], "firm_id": [4, 4, 9], "when": [0, 0.25, 0.5], "acid": [1, 5, 2]}
    )
    assert list(measurements(table)) == ["acid"]


def test_a_digest_ignores_order_type_and_gaps():
    digest = column_digest(pd.Series([2, 0, 1]))
    assert digest == column_digest(pd.Series([-0.0, 1.0, np.nan, 2.0]))
    assert digest != column_digest(pd.Series([2, 0, 3]))
