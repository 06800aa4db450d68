"""The readers beside pandas, which is told each file's format, and the command beside a script."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.peers import Peers
from benchmarks.timing import Comparison, best_time
from svmir.files.table import read_table

_SCRIPT = """
import sys, pandas, svmir
table = pandas.read_csv(sys.argv[1])
print(svmir.SVMIR(1).fit(table.drop(columns="y"), table["y"]).components_.tolist())
"""


def comparisons(peers: Peers) -> Iterator[Comparison]:
    with TemporaryDirectory() as name:
        yield from _readers(Path(name))
        yield from _commands(Path(name))


def _table(n: int, p: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    X = rng.standard_t(4, size=(n, p)) + rng.normal(size=(n, 1))
    return pd.DataFrame(X).add_prefix("x").assign(y=X[:, 0] + rng.normal(size=n)).round(4)


def _readers(folder: Path) -> Iterator[Comparison]:
    european = {"sep": ";", "decimal": ",", "encoding": "cp1252"}
    for file, n, p, form in (
        ("long.csv", 500_000, 10, {}),
        ("wide.csv", 100, 5000, {}),
        ("european.csv", 100_000, 10, european),
        ("book.xlsx", 5_000, 10, {}),
    ):
        path, table = folder / file, _table(n, p)
        if form:
            table = table.rename(columns={"x0": "Größe"})
        if path.suffix == ".xlsx":
            table.to_excel(path, index=False)
            peer = partial(pd.read_excel, path)
        else:
            table.to_csv(path, index=False, **form)
            peer = partial(pd.read_csv, path, **form)
        gap = np.abs(read_table(path).frame.to_numpy() - table.to_numpy()).max()
        yield Comparison(
            f"read_table, {file}, {n:,} × {p + 1:,}",
            "pandas, told the format",
            best_time(partial(read_table, path)),
            best_time(peer),
            0.5 if file == "wide.csv" else None,
            f"largest error {gap:.0e}",
        )


def python(*words: str | Path) -> str:
    # An installed package has its bytecode, so a checkout must be allowed to keep its own.
    # Unbuffered output would slow a script that prints many rows.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}
    command = [sys.executable, *words]
    return subprocess.check_output(command, env=environment, text=True, stderr=subprocess.PIPE)


def _commands(folder: Path) -> Iterator[Comparison]:
    draw = "import numpy as np; X = np.random.default_rng(0).normal(size=(200, 10)); y = X[:, 0]; "
    programs = (
        "from svmir import SVMIR; SVMIR().fit(X, y)",
        "from sklearn.svm import SVC; SVC(kernel='linear').fit(X, y > 0)",
    )
    first, second = (best_time(partial(python, "-c", draw + each), least=3) for each in programs)
    yield Comparison("import and first fit, new process", "SVC", first, second, 1)
    yield Comparison(
        "svmir --help",
        "importing NumPy alone",
        best_time(partial(python, "-m", "svmir", "--help")),
        best_time(partial(python, "-c", "import numpy")),
        None,
    )
    _table(200, 10).to_csv(folder / "short.csv", index=False)
    for file, n in (("short.csv", 200), ("long.csv", 500_000)):
        options = (
            "--response",
            "y",
            "--method",
            "svmir",
            "--no-evidence",
            "--components",
            "1",
            "--json",
        )
        ours = partial(python, "-m", "svmir", "fit", folder / file, *options)
        peer = partial(python, "-c", _SCRIPT, folder / file)
        gap = np.abs(np.subtract(json.loads(ours())["components"], json.loads(peer()))).max()
        yield Comparison(
            f"svmir fit, {n:,} × 11, new process",
            "a script on pandas and SVMIR",
            best_time(ours),
            best_time(peer),
            None,
            f"directions differ by {gap:.0e}",
        )
