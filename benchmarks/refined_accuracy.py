"""RefinedSVMIR against its accuracy targets: `python -m benchmarks.refined_accuracy`.

Every ± is a Monte Carlo standard error. Printed values are only compared with.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import ortho_group
from tqdm import trange

from benchmarks.held_out import CASES
from reproduction.chapter10.models import MODELS, contaminate
from reproduction.paths import PROJECT
from reproduction.seeds import generator
from svmir import DR, MAVE, OPG, SAE, SAVE, SIR, SVMIR, RefinedSVMIR, subspace_distance
from svmir.numeric.arrays import Floats
from svmir.numeric.errors import UndeterminedDirectionError

SEED = 2010
OUTLIER_SIZES = {"none": 0, "variance": 100, "mean": 10}
Draw = Callable[[np.random.Generator], tuple[Floats, Floats, Floats]]


def draw_model(
    model: str, outliers: str, sigma: float, rng: np.random.Generator, n: int = 200, p: int = 10
) -> tuple[Floats, Floats, Floats]:
    X = contaminate(rng.normal(size=(n, p)), outliers, OUTLIER_SIZES[outliers])
    return X, MODELS[model].signal(X) + sigma * rng.normal(size=n), MODELS[model].basis(p)


def samples(draw: Draw, name: str, replicates: int) -> Iterator[tuple[Floats, Floats, Floats]]:
    for replicate in trange(replicates, desc=name, leave=False, disable=None):
        yield draw(generator(SEED, "refined accuracy", name, replicate))


def distances(methods: list[type], draw: Draw, name: str, replicates: int) -> Floats:
    """A row for each sample. A method that determines too few directions gets random ones."""
    rows, guesses = [], generator(SEED, "guesses", name)
    for X, y, truth in samples(draw, name, replicates):
        rows.append([])
        for method in methods:
            try:
                found = method(len(truth)).fit(X, y).components_
            except UndeterminedDirectionError:
                found = guesses.normal(size=truth.shape)
            rows[-1].append(subspace_distance(found, truth))
    return np.array(rows)


def mean(values: Floats) -> str:
    return f"{values.mean():.3f} ± {values.std(ddof=1) / np.sqrt(len(values)):.3f}"


def ratio(cells: list[Floats]) -> str:
    """The geometric mean, over cells, of column 0's mean over column 1's, by the delta method."""
    value = np.exp(np.mean([np.log(cell[:, 0].mean() / cell[:, 1].mean()) for cell in cells]))
    variances = [np.var(cell / cell.mean(axis=0) @ [1, -1], ddof=1) / len(cell) for cell in cells]
    return f"{value:.3f} ± {value * np.sqrt(sum(variances)) / len(cells):.3f}"


def show(title: str, rows: list[dict[str, object]]) -> None:
    table = pd.DataFrame(rows).to_markdown(index=False, disable_numparse=True)
    print(f"\n## {title}\n\n{table}\n", flush=True)


def best_printed() -> pd.Series:
    """The least mean of any method, cost and number of slices in any table, for each cell."""
    printed = pd.read_csv(PROJECT / "data" / "published" / "chapter10.csv", dtype={"model": str})
    sizes = printed["outliers"].map(OUTLIER_SIZES)
    ours = printed[(printed["p"] == 10) & (printed["outlier_size"].fillna(0) == sizes)]
    return ours.groupby(["model", "outliers", "sigma"])["mean"].min()


def five_models(replicates: int) -> None:
    printed = best_printed()
    for sigma in (0.2, 0.5, 1.0):
        rows, with_outliers = [], []
        for outliers, model in product(OUTLIER_SIZES, "1234" if sigma > 0.2 else "12345"):
            cell = (model, outliers, sigma)
            found = distances(
                [RefinedSVMIR, MAVE], partial(draw_model, *cell), str(cell), replicates
            )
            target = printed[cell] / 2 if sigma == 0.2 else printed[cell]
            if model == "5":
                target = 0.7
            elif outliers != "none":
                with_outliers.append(found)
            rows.append(
                {
                    "Outliers": outliers,
                    "Model": model,
                    "Best printed": f"{printed[cell]:.2f}",
                    "Target": f"{target:.3f}",
                    "RefinedSVMIR": mean(found[:, 0]),
                    "Met": "yes" if found[:, 0].mean() <= target else "NO",
                    "MAVE": mean(found[:, 1]),
                    "Ratio to MAVE": ratio([found]),
                }
            )
        show(f"σ = {sigma}", rows)
        print(f"Ratio to MAVE over the eight outlier cells of Models 1–4: {ratio(with_outliers)}")


def rotated(replicates: int) -> None:
    rows, maps = [], generator(SEED, "rotations")
    for outliers, model in product(OUTLIER_SIZES, "12345"):
        cell, pairs = (model, outliers, 0.2), []
        for X, y, truth in samples(partial(draw_model, *cell), str(cell), -(-replicates // 5)):
            left, right = ortho_group.rvs(10, size=2, random_state=maps)
            mixing = (left * 10 ** maps.uniform(-1, 1, 10)) @ right * 10 ** maps.uniform(-3, 3, 10)
            plain = RefinedSVMIR(len(truth)).fit(X, y).components_
            mixed = RefinedSVMIR(len(truth)).fit(X @ mixing, y).components_ @ mixing.T
            pairs.append([subspace_distance(mixed, other) for other in (truth, plain)])
        found = np.array(pairs)
        rows.append(
            {
                "Outliers": outliers,
                "Model": model,
                "Distance": mean(found[:, 0]),
                "Largest change": f"{found[:, 1].max():.0e}",
            }
        )
    show("X rotated and rescaled, σ = 0.2", rows)


def oscillation(replicates: int) -> None:
    rows = []
    designs = [(100, 10, 0.2), (150, 10, 0.2), (400, 10, 0.2), (200, 10, 0.5), (800, 10, 0.5)]
    for n, p, sigma in [*designs, (200, 6, 0.2), (200, 12, 0.2), (200, 15, 0.2), (800, 15, 0.2)]:
        draw = partial(draw_model, "5", "none", sigma, n=n, p=p)
        found = distances([RefinedSVMIR], draw, str((n, p, sigma)), -(-replicates // 2))[:, 0]
        solved = f"{np.mean(found < 0.3):.0%}"
        rows.append({"n": n, "p": p, "σ": sigma, "Distance": mean(found), "Below 0.3": solved})
    show("Model 5 at other sizes", rows)


def dimension(replicates: int) -> None:
    rows = []
    for sigma, model in product((0.2, 1.0), "12345"):
        cell = (model, "none", sigma)
        drawn = list(samples(partial(draw_model, *cell), str(cell), -(-replicates // 2)))
        rows.append({"σ": sigma, "Model": model})
        for method in (RefinedSVMIR, MAVE, OPG, SAE):
            hits = [method().fit(X, y).n_components_ == len(truth) for X, y, truth in drawn]
            rows[-1][method.__name__] = f"{np.mean(hits):.0%}"
    show('How often n_components="auto" is right', rows)


def held_out(replicates: int) -> None:
    rows, to_best, to_mave = [], [], {False: [], True: []}
    methods = [RefinedSVMIR, MAVE, SVMIR, SIR, SAVE, DR]
    for case in CASES:
        found = distances(methods, case.draw, str(case), -(-replicates // 2))
        best = 2 + found[:, 2:].mean(axis=0).argmin()
        to_best.append(found[:, [0, best]])
        to_mave[case.contaminated].append(found[:, :2])
        rows.append(
            {
                "Link": case.link,
                "Error": case.error,
                "Design": ", ".join(filter(None, [case.design, case.misrecorded])),
                "n, p": f"{case.n}, {case.p}",
                "RefinedSVMIR": mean(found[:, 0]),
                "MAVE": mean(found[:, 1]),
                "Best of four": f"{mean(found[:, best])} {methods[best].__name__}",
            }
        )
    show("Held-out cases", rows)
    print(f"Ratio to the best of SVMIR, SIR, SAVE and DR (target 0.5): {ratio(to_best)}")
    print(f"Ratio to MAVE, not contaminated (target 1.1): {ratio(to_mave[False])}")
    print(f"Ratio to MAVE, contaminated (target 0.5): {ratio(to_mave[True])}")


PARTS = {part.__name__: part for part in (five_models, rotated, oscillation, dimension, held_out)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--replicates", type=int, default=100, help="for the five models' cells")
    arguments = parser.parse_args()
    for name in arguments.parts:
        PARTS[name](arguments.replicates)
