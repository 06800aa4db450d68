"""The test of the arctan law, on simulated databases with the real ones' sizes and eigenvalues."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.random import Generator

from reproduction.calibration.rows import RIGHT, WRONG, Rule
from reproduction.chapter5.design import PAIRS
from reproduction.chapter5.expected import eigenvalue_shares, excess
from reproduction.chapter5.mean_test import LEVEL, p_values
from reproduction.chapter5.names import SPELT_OUT
from reproduction.chapter5.panels import Panel
from reproduction.seeds import generator

CURVES = "curves"
# A component's squared population correlation is its eigenvalue to this power, times a χ²₁.
POWERS = {"true": 1, "flat": 0, "steep": 2}
_SITUATIONS = {
    "true": "the law is true",
    "flat": "no component is favoured",
    "steep": "the leading components are favoured twice as steeply as the law says",
}
_BLOCK = 200


def simulated(panel: Panel, power: float, trials: int, rng: Generator) -> Panel:
    """Databases whose data sets have the real ones' rows, eigenvalues and adjusted R²."""
    exists = np.isfinite(panel.eigenvalues)
    freedom, count = panel.rows - 1, exists.sum(axis=1)
    left = np.maximum(freedom - count, 1)
    unexplained = ((1 - np.nansum(panel.correlations**2, axis=1)) * freedom / left).clip(1e-12, 1)
    signal, noise = rng.standard_normal((2, trials, *exists.shape)) * exists
    signal *= eigenvalue_shares(panel) ** (power / 2)
    signal /= np.maximum(np.linalg.norm(signal, axis=-1, keepdims=True), np.finfo(float).tiny)
    # The coordinates of y along the components, in units of the noise.
    squares = (signal * np.sqrt(freedom * (1 / unexplained - 1))[:, None] + noise) ** 2
    total = squares.sum(axis=-1) + rng.chisquare(left, (trials, len(left)))
    return panel._replace(correlations=np.sqrt(squares / total[..., None]))


def rejections(panels: dict[tuple[str, str], Panel], trials: int, seed: int) -> pd.DataFrame:
    """A row for each database, kernel and truth. `uncorrected` ignores the noise in samples."""
    rows = []
    for key, panel in panels.items():
        for truth, power in POWERS.items():
            rng = generator(seed, "calibration", *key, truth)
            count, rejected = trials if truth == "true" else max(trials // 10, 1), np.zeros(2)
            for first in range(0, count, _BLOCK):
                drawn = simulated(panel, power, min(_BLOCK, count - first), rng)
                terms = [excess(drawn, PAIRS), drawn.outcome(PAIRS) - drawn.law(PAIRS)]
                rejected += (p_values(np.array(terms)) < LEVEL).sum(axis=1)
            rows.append((*key, truth, count, *rejected / count))
    columns = ["database", "kernel", "truth", "trials", "rate", "uncorrected"]
    return pd.DataFrame(rows, columns=columns)


def rows(found: pd.DataFrame) -> Iterator[dict[str, object]]:
    for database, title in (SPELT_OUT | {CURVES: "the real curves"}).items():
        study = "hilbert" if database == CURVES else "chapter5"
        rule = Rule(f"law_{database}", f"The test of the arctan law, in {title}", study)
        for truth, situation in _SITUATIONS.items():
            own = found[(found["database"] == database) & (found["truth"] == truth)]
            trials = np.arange(own["trials"].sum()) < round(own["rate"] @ own["trials"])
            if truth == "true":
                yield rule.measured(RIGHT, situation, trials, nominal=LEVEL)
            else:
                yield rule.measured(WRONG, situation, trials)
