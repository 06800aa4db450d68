"""What the defaults do: "auto" on noise and on Models 1–4, many columns, and SIR's tests.

Run it with `python -m benchmarks.defaults`. It writes three tables to docs/measured.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

import svmir
from benchmarks.tables import write_table
from reproduction.chapter10.models import MODELS
from svmir.inference.coordinate_tests import coordinate_tests
from svmir.numeric.arrays import Floats

SEED, SAMPLES = 20_100, 100
COMMAND = "Measured by `python -m benchmarks.defaults`."
Draw = Callable[[np.random.Generator], tuple[Floats, Floats]]


def model(name: str, n: int) -> Draw:
    def draw(random: np.random.Generator) -> tuple[Floats, Floats]:
        X = random.normal(size=(n, 10))
        return X, MODELS[name].signal(X) + 0.2 * random.normal(size=n)

    return draw


def noise(n: int, p: int) -> Draw:
    return lambda random: (random.normal(size=(n, p)), random.normal(size=n))


def samples(draw: Draw, count: int = SAMPLES) -> list[tuple[Floats, Floats]]:
    return [draw(np.random.default_rng([SEED, number])) for number in range(count)]


DESIGNS = {
    "Noise": (noise(200, 10), 0),
    "Wide noise": (noise(60, 300), 0),
    **{f"Model {name}": (model(name, 200), len(MODELS[name].directions)) for name in "1234"},
}


def dimensions() -> None:
    rows = []
    for method in (svmir.SVMIR, svmir.SIR, svmir.DR, svmir.SAVE):
        row = {"Method": method.__name__}
        for name, (draw, truth) in DESIGNS.items():
            found = [method("auto").fit(*sample).n_components_ for sample in samples(draw)]
            row[name] = f"{found.count(truth) / SAMPLES:.0%}"
        rows.append(row)
    note = (
        f'How often "auto" keeps the true number of directions, in {SAMPLES} samples, so with a '
        "standard error of at most 5 points. X is standard normal, with 200 rows and 10 columns "
        "(60 and 300 for wide noise). The models are those of Chapter 10, with σ = 0.2."
    )
    write_table("automatic_dimension", rows, f"{note} {COMMAND}")


def crowding() -> None:
    rows = []
    for method in (svmir.SVMIR, svmir.SIR, svmir.DR, svmir.OLS):
        row = {"Method": method.__name__}
        for p in (10, 30, 50, 70, 90, 99, 150, 300):
            correlations = []
            for X, error in samples(noise(600, p), 20):
                index = X[:, :4].sum(axis=1)
                fit = method(1).fit(X[:100], (index + error)[:100])
                correlations.append(np.corrcoef(fit.transform(X[100:])[:, 0], index[100:])[0, 1])
            row[f"p = {p}"] = f"{np.abs(correlations).mean():.2f}"
        rows.append(row)
    note = (
        "The correlation on new rows of the first score with x₁ + … + x₄, after a fit to 100 rows "
        "of that sum plus standard normal noise. Each figure is the mean of 20 samples."
    )
    write_table("many_columns", rows, f"{note} {COMMAND}")


def coordinates() -> None:
    rows, count = [], 400
    for p, n_slices, shape in (
        (3, 10, "normal"),
        (6, 8, "normal"),
        (12, 10, "normal"),
        (6, 10, "skewed"),
        (6, 10, "curved"),
    ):
        tables = []
        for X, error in samples(noise(200, p), count):
            columns = X.copy()
            if shape == "skewed":
                columns = (np.exp(X) - np.exp(0.5)) / np.sqrt(np.e**2 - np.e)
            elif shape == "curved":
                columns[:, 2] += X[:, 0] ** 2
            y = columns[:, 0] + 0.25 * columns[:, 1] + 0.7 * error
            tested = {"idle": [2], "weak": [1]}
            tables.append(coordinate_tests(svmir.SIR(n_slices=n_slices), columns, y, tested))
        rates = (pd.concat(tables) < 0.05).groupby(level=0).mean().map("{:.1%}".format)
        rows.append(
            {
                "X": f"{p} {shape} columns",
                "Slices": n_slices,
                "Size": rates.p_value["idle"],
                "Power": rates.p_value["weak"],
                "Size, general": rates.general_p_value["idle"],
                "Power, general": rates.general_p_value["weak"],
            }
        )
    note = (
        f"Rejections at the 5% level for x₃ (size) and x₂ (power), in {count} samples of 200 rows "
        "of y = x₁ + x₂/4 + 0.7ε. The curved x₃ is x₁² plus noise. A size near 5% has a standard "
        "error of about 1 point."
    )
    write_table("coordinate_tests", rows, f"{note} {COMMAND}")


if __name__ == "__main__":
    dimensions()
    crowding()
    coordinates()
