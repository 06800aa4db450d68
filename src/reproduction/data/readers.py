"""Turn a source file into a tidy table. None of these formats can carry code."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

import arff
import pandas as pd
lazy import rdata

from reproduction.data.manifest import Source


def _delimited(content: bytes, sep: str, header: int | None = None) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(content), sep=sep, header=header)


def _r_table(content: bytes) -> pd.DataFrame:
    """R's write.table, whose header has no field for the row names, if there are any."""
    table = _delimited(content, r"\s+", header=0)
    return table.reset_index(drop=isinstance(table.index, pd.RangeIndex))


def _r_csv(content: bytes) -> pd.DataFrame:
    """R's write.csv, whose first column only numbers the rows."""
    return _delimited(content, ",", header=0).iloc[:, 1:]


def _rda(content: bytes) -> pd.DataFrame:
    parsed = rdata.parser.parse_data(content, extension=".rda")
    (table,) = rdata.conversion.convert(parsed, default_encoding="ascii").values()
    return table.reset_index(drop=True)


def _arff(content: bytes) -> pd.DataFrame:
    parsed = arff.loads(content.decode("latin-1"))
    return pd.DataFrame(parsed["data"], columns=[name for name, _ in parsed["attributes"]])


READERS: dict[str, Callable[[bytes], pd.DataFrame]] = {
    "spaces": partial(_delimited, sep=r"\s+"),
    "tabs": partial(_delimited, sep="\t"),
    "commas": partial(_delimited, sep=","),
    "r_table": _r_table,
    "r_csv": _r_csv,
    "rda": _rda,
    "arff": _arff,
}


def read_source(source: Source, file: Path) -> pd.DataFrame:
    content = file.read_bytes()
    if source.misprint:
        content = content.replace(source.misprint.encode(), source.correction.encode())
    table = READERS[source.format](content)
    if source.columns:
        table.columns = source.columns.split()
    if len(table) != int(source.rows):
        raise ValueError(f"{file} has {len(table)} rows, but its manifest says {source.rows}.")
    return table
