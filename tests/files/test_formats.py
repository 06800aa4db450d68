import io
import sys
import zipfile
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import rdata
from openpyxl import Workbook

from svmir import TooLargeError
from svmir.files import sources
from svmir.files.dataset import select
from svmir.files.options import ReadOptions
from svmir.files.table import read_like, read_table


def write_zip(frame, path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("houses.csv", frame.to_csv(index=False))


WRITERS = {
    "parquet": lambda frame, path: frame.to_parquet(path),
    "stata": lambda frame, path: frame.to_stata(path, write_index=False),
    "stata 14": lambda frame, path: frame.to_stata(path, write_index=False, version=118),
    "spss": pyreadstat.write_sav,
    "sas": pyreadstat.write_xport,
    "rds": lambda frame, path: rdata.write_rds(path, frame.astype({"kind": "category"})),
    "zip": write_zip,
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_format_is_known_by_its_content(tmp_path, houses, name):
    houses.loc[3, "age"], houses.loc[4, "age"] = np.nan, 0
    WRITERS[name](houses.assign(kind=np.array(["flat", "house"] * 18, object)), tmp_path / "file")
    frame = read_table(tmp_path / "file").frame
    np.testing.assert_allclose(frame[houses.columns], houses)
    assert frame["kind"].tolist() == ["flat", "house"] * 18


def test_a_missing_package_is_named(tmp_path, houses, monkeypatch):
    pyreadstat.write_sav(houses, tmp_path / "file")
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    with pytest.raises(ValueError, match="pip install pyreadstat"):
        read_table(tmp_path / "file")


def test_the_limit_applies_to_unpacked_parquet(tmp_path, monkeypatch):
    pd.DataFrame({"x": np.zeros(100_000)}).to_parquet(tmp_path / "file")
    monkeypatch.setattr(sources, "MOST_BYTES", 100_000)
    with pytest.raises(TooLargeError):
        read_table(tmp_path / "file")


def test_standard_input(houses, monkeypatch):
    piped = io.BytesIO(houses.to_csv(index=False).encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
    np.testing.assert_array_equal(read_table("-").frame, houses)


def test_a_workbook_with_merged_cells_dates_and_durations(tmp_path):
    book = Workbook()
    book.active.append(["street", "Sale", None, "commute"])
    book.active.append([None, "day", "price", None])
    for k, street in enumerate(["Elm", None, "Oak", None]):
        book.active.append(
            [street, date(2024, 1, k + 1), 1.234 + k * k, timedelta(hours=9 * k) or None]
        )
    for cells in ("A1:A2", "B1:C1", "D1:D2", "A3:A4", "A5:A6"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "book.xlsx")
    table = read_table(tmp_path / "book.xlsx")
    assert table.frame.columns.tolist() == ["street", "Sale day", "Sale price", "commute"]
    assert table.frame["street"].tolist() == ["Elm", "Elm", "Oak", "Oak"]
    data = select(table, "price")
    assert data.y.tolist() == [2.234, 5.234, 10.234]
    assert data.X["commute"].dt.total_seconds().tolist() == [32400, 64800, 97200]
    assert data.X["Sale day"].dt.day.tolist() == [2, 3, 4]


def test_two_rows_of_names_in_text_are_joined(read):
    table = read("town,Rent,,Sale,\n,low,high,low,high\nA,1,5,3,9\nB,2,4,7,8\n")
    assert list(table.frame) == ["town", "Rent low", "Rent high", "Sale low", "Sale high"]


def test_years_are_names(read):
    table = read("town,2021,2022,2023,2024\nA,1,5,3,9\nB,2,4,7,8\n")
    assert table.frame["2022"].tolist() == [5, 4]


def test_a_file_with_no_header_keeps_its_first_row(read):
    frame = read("1.5,2,flat\n3,4,house\n", no_header=True).frame
    assert frame.to_dict("list") == {"1": [1.5, 3], "2": [2, 4], "3": ["flat", "house"]}


def test_labels_are_never_parsed(read):
    spelt = ["1.1", "1.10", "01", "1", "NA"]
    table = read("Code,x\n" + "".join(f"{code},{k}\n" for k, code in enumerate(spelt)), ["code"])
    assert table.frame["Code"].tolist() == spelt


def test_few_letters_in_windows_1252(read):
    table = read("name,x\nété,1\nÉléa,2\nZoé,4\n".encode("cp1252"))
    assert table.frame["name"].tolist() == ["été", "Éléa", "Zoé"]


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%Y年%m月%d日"]
)
def test_dates_in_any_form(read, form):
    days = pd.to_datetime(["2024-02-01", "2024-03-31", "2023-12-05"])
    table = read(pd.DataFrame({"day": days.strftime(form), "x": [1, 5, 2]}).to_csv(index=False))
    assert table.frame["day"].tolist() == days.tolist()


def test_one_odd_cell_in_a_long_column(read):
    values = np.random.default_rng(0).normal(size=3000).round(2)
    text = "x,y\n" + "".join(f"{value},1.5\n" for value in values)
    np.testing.assert_array_equal(read(text + "n.a.,2\n").frame["x"], [*values, np.nan])
    assert "line 3002 has '5%'. Use one unit" in read(text + "5%,2\n").faults["x"]


def test_a_counter_is_no_predictor_but_a_year_is(read, houses):
    saved = houses.assign(kunde=range(1, 37), year=range(1980, 2016)).to_csv(index=False)
    assert list(select(read(saved), "price").X) == ["area", "age", "year"]


def test_one_new_row_takes_the_fitted_types(tmp_path):
    (tmp_path / "new.csv").write_text("Code,day,other,area,wait\n01,01/02/2024,z,,\n")
    kinds = {"area": "number", "code": "label", "day": "date", "wait": "duration"}
    frame = read_like(tmp_path / "new.csv", kinds, ReadOptions(date_order="dmy")).frame
    assert [dtype.kind for dtype in frame.dtypes] == list("fOMm")
    assert frame[["code", "day"]].iloc[0].tolist() == ["01", pd.Timestamp("2024-02-01")]
