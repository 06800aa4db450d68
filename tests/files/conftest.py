import numpy as np
import pandas as pd
import pytest

from svmir.files.options import ReadOptions
from svmir.files.table import read_table


@pytest.fixture
def read(tmp_path):
    def read(content, labels=(), **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, ReadOptions(**options), labels=labels)

    return read


@pytest.fixture
def houses():
    values = np.random.default_rng(0).normal([85, 30, 180], [17, 9, 35], (36, 3)).round(1)
    return pd.DataFrame(values, columns=["area", "age", "price"])
