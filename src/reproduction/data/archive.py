"""A database as one file: a zip archive of CSV tables, which any program can open."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pandas as pd


def write_tables(tables: dict[str, pd.DataFrame], path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for name, table in tables.items():
            # A bare ZipInfo has a fixed date, so the same tables give the same bytes.
            text = table.to_csv(index=False, lineterminator="\n")
            archive.writestr(ZipInfo(f"{name}.csv"), text, ZIP_DEFLATED, compresslevel=1)


def read_tables(path: Path) -> dict[str, pd.DataFrame]:
    """The tables by name, in the order written. There are none if the source was unreachable."""
    with ZipFile(path) as archive:
        return {
            name.removesuffix(".csv"): pd.read_csv(archive.open(name))
            for name in archive.namelist()
        }
