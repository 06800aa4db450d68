import bz2
import gzip
import lzma
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from svmir import TooLargeError
from svmir.files import sources
from svmir.files.dataset import select
from svmir.files.spreadsheet import unguard, write_csv
from svmir.files.table import read_table
from svmir.files.values import readings

CLEAN = "area,city,price\n1200.5,Köln,3.25\n980,Paris,-1.5\n2100.25,Köln,7\n1500,Paris,0.5\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SPACED = CLEAN.replace(",", " ")
X, Y = [[1200.5, 0], [980, 1], [2100.25, 0], [1500, 1]], [3.25, -1.5, 7, 0.5]


def numbers(data):
    return data.X.assign(city=data.X["city"].cat.codes).to_numpy().tolist()


SAME_TABLE = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal comma": EUROPEAN,
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("1500", "1.500"),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"').replace("1500", '"1,500"'),
    "currency and minus": CLEAN.replace("3.25", "$3.25").replace("-1.5", "−1.5"),
    "wide digits": CLEAN.replace("980", "９８０"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "decomposed accent": CLEAN.replace("ö", "o\u0308", 1),
    "capitals": CLEAN.replace("price", " PRICE "),
    "title": "Sales in 2024\n\n" + CLEAN,
    "padded title": "Sales;;\n;;\n" + EUROPEAN,
    "units": CLEAN.replace("price\n", "price\nm2,,EUR\n"),
    "empty rows": CLEAN.replace("\n980", "\n\n,,\n980") + "\n\n",
    "header again": CLEAN.replace("\n980", "\narea,city,price\n980"),
    "footer": CLEAN + "Total,,9.25\n\nSource: our survey\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator on one line": CLEAN.replace("3.25", "3.25,"),
    "trailing separator in the header": CLEAN.replace("price", "price,"),
    "row names of R": '"area" "city" "price"\n'
    + "".join(f'"{k * k}" {row}\n' for k, row in enumerate(SPACED.splitlines()[1:])),
    "row names and a trailing space": "area city price\n"
    + "".join(f"{k} {row} \n" for k, row in enumerate(SPACED.splitlines()[1:], start=1)),
    "comment with commas": "# in m2, by name, thousands\n" + CLEAN,
    "header as a comment": "# made by hand\n# " + SPACED,
    "single quotes": CLEAN.replace("area,city,price", "'area','city','price'"),
    "tabs and spaces": "area\tcity\tprice\n" + CLEAN[16:].replace(",K", "  K").replace(",", " "),
    "aligned, with spaces in labels": CLEAN.replace(",", "   ")
    .replace("ln", "ln Süd")
    .replace("is", "is Nord"),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "units in cells": re.sub(r"(?m)(\d)$", r"\1 kg", CLEAN),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "missing words": CLEAN + "n.a.,Paris,2\n-,Paris,3\n5,Paris,#DIV/0!\n7,Köln,inf\n",
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_every_way_of_saving_gives_the_same_numbers(read, name):
    data = select(read(SAME_TABLE[name]), "price")
    assert numbers(data) == X
    assert data.y.tolist() == Y


def test_a_workbook_is_read_from_its_largest_sheet(tmp_path):
    book = Workbook()
    book.active.append(["Cover"])
    sheet = book.create_sheet("Sales")
    rows = [[area, "AB"[int(city)], y] for (area, city), y in zip(X, Y, strict=True)]
    rows[1][0] = "980"
    for row in [["Sales"], [], ["area", "city", "price"], *rows, ["Total", None, 9.25]]:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    data = select(read_table(tmp_path / "book.xlsx"), "price")
    assert numbers(data) == X
    assert data.y.index.tolist() == [4, 5, 6, 7]
    assert any("'Sales', the largest" in notice for notice in data.notices)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("980", "98O"), "line 3 has '98O' among numbers"),
        ("a;price\n1.234;1\n2.500;2\n3.100;4\n", "line 2 has '1.234', whose mark may be decimal"),
        (
            CLEAN.replace("980", '"98,5"'),
            "line 3 has '98,5', unlike the other numbers. Use one decimal mark",
        ),
        (CLEAN.replace("980", "1,980"), "line 3 has more cells"),
        (CLEAN + CLEAN[16:] * 60 + "1,Köln,2,3\n", "line 246"),
        (CLEAN + CLEAN[16:] + "1,paris,2\n", "line 3 has 'Paris' and line 10 has 'paris'"),
        (CLEAN.replace("area", "price"), r"may be any of price \(column 1\), price \(column 3\)"),
        (CLEAN.replace("price", "prize"), "Did you mean 'prize'"),
        ("1,2\n3,4\n5,6\n", "no header: line 1"),
        (CLEAN[16:], "no header: line 1"),
        ("a,b,price\n7,2,3,4\n5,6,7,8\n3,1,2,9\n", r"line 2 has more cells \(4\) than .* \(3\)"),
        ("id,b,price\n1,2,3,4\n2,6,7,8\n3,1,2,9\n", "line 2 has more cells"),
        ("a,b,price\nu,2,3,4\nv,6,7,8\nw,1,2,9\n", "line 2 has more cells"),
        (SPACED.replace("Paris", "Le Mans"), "line 3 has more cells"),
        (SPACED.replace("980 Paris", "980"), "line 3 has fewer cells"),
        (CLEAN.replace("980", "98%"), "but line 3 has '98%'. Use one unit"),
        (CLEAN.replace("980", "¥980").replace("1500", "$15"), "Use one unit"),
        ("day,price\n01/02/2024,1\n03/02/2024,2\n05/06/2024,4\n", "Give --date-order"),
        ("day,price\n13/02/2024,1\n02/13/2024,2\n05/06/2024,4\n", "one order of day and month"),
        (gzip.compress(CLEAN.encode())[:-9], "damaged"),
        (CLEAN.replace("Köln", "K\0ln"), "data.csv"),
        (pickle.dumps(np.eye(3)), "data.csv"),
        (b"PK\x03\x04 cut short", "damaged"),
        ("", "empty"),
    ],
)
def test_what_is_unclear_is_refused_with_its_place(read, content, message):
    with pytest.raises(ValueError, match=message):
        select(read(content), "price")


def test_the_decimal_option_settles_an_ambiguous_file(read):
    text = "a;price\n1.234;1\n2.500;2\n3.100;4\n"
    assert read(text, decimal=".").frame["a"].tolist() == [1.234, 2.5, 3.1]
    assert read(text, decimal=",").frame["a"].tolist() == [1234, 2500, 3100]


def test_everything_left_out_is_reported(read):
    rows = "".join(f"{k},n{k},1,{k * k if k != 3 else ''},{-k}\n" for k in range(8))
    table = read("Title\nid,name,one,x,price\n" + rows)
    data = select(table, "price")
    assert data.X.columns.tolist() == ["x"]
    assert data.left_out == {"x": [6]}
    for part in ("line 1: above", "(id): row numbers", "(name): text", "(one): constant", "line 6"):
        assert part in " ".join(data.notices)
    with pytest.raises(ValueError, match="'name' cannot be a predictor"):
        select(table, "price", ["name", "x"])


def test_the_size_limit(read, monkeypatch):
    monkeypatch.setattr(sources, "MOST_BYTES", 1000)
    for content in (CLEAN * 99, gzip.compress(CLEAN.encode() * 99)):
        with pytest.raises(TooLargeError, match="Keep fewer rows"):
            read(content)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.integers(-(10**12), 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_grouped_numbers_read_back(cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert readings(text)[marks[1]] == cents / 100


def test_formulas_stay_text_in_written_files(tmp_path):
    frame = pd.DataFrame({"=name": ["=1+1", "@a", "-x", "plain"], "value": [-1.0, 2, 3, 4]})
    write_csv(frame, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().startswith("'=name,value\n'=1+1,-1\n'@a,2\n'-x,3\n")
    assert unguard(pd.read_csv(tmp_path / "out.csv")).to_dict() == frame.to_dict()


@pytest.mark.parametrize(
    "form", ["%d/%m/%Y %H:%M", "%m/%d/%y %I:%M:%S %p", "%Y年%m月%d日 %H:%M", "%d %b %Y %H:%M+00:00"]
)
def test_a_day_and_its_time_are_read_together(read, form):
    moments = pd.Series(pd.date_range("2019-03-10 09:05", periods=20, freq="17h"))
    text = pd.DataFrame({"x": range(20), "at": moments.dt.strftime(form)}).to_csv(index=False)
    assert read(text).checked(["at"])["at"].tolist() == moments.tolist()
