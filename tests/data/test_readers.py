import io

import pandas as pd
import pytest

from reproduction.data.archive import read_tables, write_tables
from reproduction.data.digests import column_digest
from reproduction.data.manifest import read_sources
from reproduction.data.readers import read_source
from reproduction.engine.record import checksum
from reproduction.paths import PROJECT

SIZES = {"arc": 25, "johnson_wichern": 63, "statlib": 62}


def sources(database):
    return read_sources(PROJECT / "data" / "manifests" / f"{database}.csv")


@pytest.mark.parametrize("database", SIZES)
def test_manifests_pin_and_credit_every_set(database):
    assert len({source.name for source in sources(database)}) == SIZES[database]
    for source in sources(database):
        assert (len(source.commit), len(source.sha256)) == (40, 64)
        assert all([source.credit, source.licence, source.response, source.predictors])


@pytest.mark.parametrize("database", SIZES)
def test_archives_equal_the_reference_tables(database, mirror, tidy_reference, tmp_path):
    read = {each.name: read_source(each, mirror / each.address) for each in sources(database)}
    write_tables(read, tmp_path / "tables.zip")
    tables = read_tables(tmp_path / "tables.zip")
    for source in sources(database):
        assert checksum(mirror / source.address) == source.sha256
        ours = tables[source.name]
        path = tidy_reference / database / f"{source.name}.csv"
        theirs = pd.read_csv(path)
        pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, rtol=1e-14, atol=0)
        used = {*source.predictors.split(), *source.response.split()} - {"any"}
        assert {column_digest(ours[name]) for name in used} == set(source.column_digests.split())


def test_uci_files_are_read_whole(mirror):
    tables = {each.name: read_source(each, mirror / each.address) for each in sources("uci")}
    shapes = [table.shape for table in tables.values()]
    assert shapes == [(209, 10), (336, 9), (528, 11), (462, 11)]
    # The class sizes that the donors of the data state.
    assert tables["ecoli"]["site"].value_counts().tolist() == [143, 77, 52, 35, 20, 5, 2, 2]
    assert tables["computer_hardware"]["PRP"].agg(["min", "max"]).tolist() == [6, 1150]
    assert tables["vowel_train"]["y"].value_counts().tolist() == [48] * 11


def test_an_archive_keeps_every_digit_and_its_own_bytes():
    tables = {"b": pd.DataFrame({"x": [1 / 3, 1e-300]}), "a": pd.DataFrame({"y": ["é"]})}
    first, second = io.BytesIO(), io.BytesIO()
    write_tables(tables, first)
    write_tables(read_tables(first), second)
    assert read_tables(second)["b"]["x"].tolist() == [1 / 3, 1e-300]
    assert first.getvalue() == second.getvalue()
