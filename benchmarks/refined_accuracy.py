"""RefinedSVMIR's accuracy on simulations: `python -m benchmarks.refined_accuracy`.

It writes a table to docs/measured for each part. Every ± is a Monte Carlo standard error.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np
from scipy.stats import ortho_group
from tqdm import trange

from benchmarks.held_out import CASES
from benchmarks.held_out_regimes import DESIGNS
from benchmarks.tables import write_table
from reproduction.chapter10.models import MODELS, contaminate
from reproduction.league.methods import outcome_of_fit, with_groups
from reproduction.league.regimes import REGIMES
from reproduction.seeds import generator
from svmir import DR, MAVE, SAVE, SIR, SVMIR, RefinedSVMIR, subspace_distance
from svmir.numeric.arrays import Floats

SEED = 2010
OUTLIER_SIZES = {"none": 0, "variance": 100, "mean": 10}
OTHERS = [MAVE, SVMIR, SIR, SAVE, DR]
Draw = Callable[[np.random.Generator], tuple[Floats, Floats, Floats]]


def samples(draw: Draw, name: str, replicates: int) -> Iterator[tuple[Floats, Floats, Floats]]:
    for replicate in trange(replicates, desc=name, leave=False, disable=None):
        yield draw(generator(SEED, "refined accuracy", name, replicate))


def distances(
    methods: list[type], draw: Draw, name: str, replicates: int, groups: int = 0
) -> Floats:
    """A row for each sample. A method that does not fit one gets random directions."""
    rows, guesses = [], generator(SEED, "guesses", name)
    for X, y, truth in samples(draw, name, replicates):
        rows.append([])
        for method in methods:
            model = with_groups(method(len(truth)), X, groups)
            fitted = outcome_of_fit(model, X, y) == "fitted"
            found = model.components_ if fitted else guesses.normal(size=truth.shape)
            rows[-1].append(subspace_distance(found, truth))
    return np.array(rows)


def mean(values: Floats) -> str:
    return f"{values.mean():.3f} ± {values.std(ddof=1) / np.sqrt(len(values)):.3f}"


def ratio(cells: list[Floats]) -> str:
    """The geometric mean, over cells, of column 0's mean over column 1's."""
    # The floor keeps a design that is solved exactly from deciding the mean.
    logs = [np.log(max(cell[:, 0].mean(), 0.02) / cell[:, 1].mean()) for cell in cells]
    return f"{np.exp(np.mean(logs)):.2f}"


def _note(replicates: int, part: str) -> str:
    command = f"python -m benchmarks.refined_accuracy --parts {part}"
    return f"{replicates} samples a design. Measured by `{command}`."


def _draw_model(
    model: str, outliers: str, rotate: bool, rng: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    X = contaminate(rng.normal(size=(200, 10)), outliers, OUTLIER_SIZES[outliers])
    y = MODELS[model].signal(X) + 0.2 * rng.normal(size=200)
    turn = ortho_group.rvs(10, random_state=rng) if rotate else np.eye(10)
    return X @ turn, y, MODELS[model].basis(10) @ turn


def models(replicates: int) -> None:
    rows = []
    for outliers, model in product(OUTLIER_SIZES, "12345"):
        name = str((model, outliers, 0.2))
        plain, turned = (
            distances(methods, partial(_draw_model, model, outliers, rotate), name, replicates)
            for methods, rotate in (([RefinedSVMIR, MAVE], False), ([RefinedSVMIR], True))
        )
        cells = {"RefinedSVMIR": plain[:, 0], "With X rotated": turned[:, 0], "MAVE": plain[:, 1]}
        rows.append({"Outliers": outliers, "Model": model} | {k: mean(v) for k, v in cells.items()})
    write_table("refined_models", rows, _note(replicates, "models"))


def regimes(replicates: int) -> None:
    rows = []
    for name, regime in REGIMES.items():
        found = []
        for X, y, truth in samples(regime.draw, name, replicates):
            told, chosen = (
                with_groups(RefinedSVMIR(d), X, regime.groups).fit(X, y)
                for d in (len(truth), "auto")
            )
            active = truth.any(axis=0)
            shares = [
                chosen.support_[each].sum() / max(each.sum(), 1) for each in (active, ~active)
            ]
            found.append(
                [
                    subspace_distance(told.components_, truth),
                    chosen.n_components_ == len(truth),
                    *shares,
                ]
            )
        right, active, others = np.mean(found, axis=0)[1:]
        rows.append(
            {
                "Design": regime.title,
                "Rows × columns": f"{regime.n:,} × {regime.p:,}",
                "Distance": mean(np.array(found)[:, 0]),
                "Dimension right": f"{right:.0%}",
                "Active columns found": f"{active:.0%}",
                "Others taken": f"{others:.2%}" if regime.p >= 200 else "",
            }
        )
    write_table("refined_regimes", rows, _note(replicates, "regimes"))


def held_out(replicates: int) -> None:
    kinds: dict[str, list[Floats]] = {"clean": [], "with outliers": []}
    for case in CASES:
        found = distances([RefinedSVMIR, *OTHERS], case.draw, str(case), replicates)
        kinds["with outliers" if case.contaminated else "clean"].append(found)
    rows = [
        {
            "Designs": f"{len(cells)} {kind}",
            "Mean distance": f"{np.mean([cell[:, 0] for cell in cells]):.3f}",
            "Ratio to MAVE": ratio(cells),
            "Ratio to the best of SVMIR, SIR, SAVE and DR": ratio(
                [cell[:, [0, 2 + cell[:, 2:].mean(axis=0).argmin()]] for cell in cells]
            ),
        }
        for kind, cells in kinds.items()
    ]
    write_table("refined_held_out", rows, _note(replicates, "held_out"))


def held_out_regimes(replicates: int) -> None:
    rows, cells = [], []
    for name, design in DESIGNS.items():
        found = distances([RefinedSVMIR, *OTHERS], design.draw, name, replicates, design.groups)
        best = found[:, 1:].mean(axis=0).argmin()
        cells.append(found[:, [0, best + 1]])
        rows.append(
            {
                "Kind": design.regime,
                "Design": name,
                "RefinedSVMIR": mean(found[:, 0]),
                "Best of five others": f"{mean(found[:, best + 1])} ({OTHERS[best].__name__})",
            }
        )
    note = f"The geometric mean of the ratios is {ratio(cells)}. "
    note += _note(replicates, "held_out_regimes")
    write_table("refined_held_out_regimes", rows, note)


PARTS = {part.__name__: part for part in (held_out_regimes, held_out, regimes, models)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--replicates", type=int, default=20)
    arguments = parser.parse_args()
    for name in arguments.parts:
        PARTS[name](arguments.replicates)
