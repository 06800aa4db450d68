"""Draw the README's picture: python docs/picture.py"""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from svmir import RefinedSVMIR
from svmir.display.palette import BLUE


def main() -> None:
    rng = np.random.default_rng(0)
    X = rng.standard_normal((500, 8))
    y = np.sin(1.5 * X @ np.resize([1, -1], 8) / np.sqrt(8)) + 0.15 * rng.standard_normal(500)
    scores = RefinedSVMIR().fit(X, y).transform(X)

    figure = Figure(figsize=(9.6, 3.4), layout="constrained")
    before, after = figure.subfigures(1, 2, width_ratios=(3, 2), wspace=0.05)
    before.suptitle("The response against each of eight predictors")
    for number, axes in enumerate(before.subplots(2, 4, sharex=True).flat, start=1):
        axes.scatter(X[:, number - 1], y, s=3, color="0.55", linewidths=0)
        axes.set_xlabel(f"x{number}")
    after.suptitle("… and against the combination found")
    after.subplots().scatter(scores[:, 0], y, s=10, color=BLUE, linewidths=0)
    after.axes[0].set_xlabel("Direction 1")
    for axes in figure.axes:
        axes.set(xticks=[], yticks=[], ylabel="y" * axes.get_subplotspec().is_first_col())
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(Path(__file__).with_suffix(".png"), dpi=150, metadata={"Software": None})


if __name__ == "__main__":
    main()
