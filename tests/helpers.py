import json
import sys
import sysconfig
from pathlib import Path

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


def borrow_packages(environment):
    """Let a new virtual environment use this one's packages. Returns its own site-packages."""
    packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (environment / "share").symlink_to(Path(sys.prefix) / "share")
    return packages
