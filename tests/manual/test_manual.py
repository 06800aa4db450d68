import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

import svmir

ROOT = Path(__file__).parents[2]
EXAMPLES = {
    page.name: blocks
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if (blocks := re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text(encoding="utf-8")))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(200, 6)), columns=[f"x{k}" for k in range(1, 7)])
    y = X["x1"] / (0.5 + (X["x2"] + 1.5) ** 2) + 0.2 * rng.normal(size=200)
    names = {"np": np, "X": X, "y": y, "X_new": X[:5]}
    for block in EXAMPLES[page]:
        exec(block, names)
    pyplot.close("all")


def test_the_reference_lists_every_public_name():
    listed = re.findall(r"(?m)^   (\w+)$", (ROOT / "docs/reference.md").read_text(encoding="utf-8"))
    assert sorted(listed) == sorted(svmir.__all__)
