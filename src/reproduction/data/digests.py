"""Recognise a column of numbers that two collections share."""

import hashlib

import numpy as np
import pandas as pd


def column_digest(column: pd.Series) -> str:
    """A short checksum of the values, to single precision, whatever their order or name."""
    # Adding zero turns -0.0 into 0.0.
    values = np.sort(column.dropna().to_numpy(dtype=np.float64)).astype("<f4") + 0
    return hashlib.sha256(values.tobytes()).hexdigest()[:8]
