import json

import numpy as np
import pandas as pd


class Oracle:
    def __init__(self, folder):
        self.name, self.folder = folder.name, folder
        data = pd.read_csv(folder / "data.csv").to_numpy()
        self.X, self.y = np.ascontiguousarray(data[:, 1:]), data[:, 0]
        self.labels = pd.read_csv(folder / "labels.csv")

    def results(self, package):
        return json.loads((self.folder / f"{package}.json").read_text())


def assert_same_directions(ours, theirs, atol):
    """Rows are equal up to their signs."""
    ours, theirs = np.asarray(ours), np.asarray(theirs)
    signs = np.sign(np.sum(ours * theirs, axis=1, keepdims=True))
    np.testing.assert_allclose(ours * signs, theirs, atol=atol)
