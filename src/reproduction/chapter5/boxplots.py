"""One panel of Figures 5.1-5.5."""

import pandas as pd
from matplotlib.axes import Axes

from reproduction.chapter5.design import COMPONENTS
from reproduction.render.tables import NOT_RUN
from svmir.display.palette import BLUE, GREY, SKY

HOW_TO_READ = (
    "Boxes span the quartiles, and whiskers the values within 1.5 box lengths. Under each box, in "
    "brackets, is the number of data sets whose eigenvalue for that component is clearly positive."
)


def draw_correlations(axes: Axes, components: pd.DataFrame, title: str) -> None:
    """Box plots of the absolute correlations in `components`: one database under one kernel."""
    numbers = range(1, COMPONENTS + 1)
    groups = [components.loc[components["component"] == k, "correlation"].dropna() for k in numbers]
    if components.empty:
        axes.text(0.5, 0.5, NOT_RUN, transform=axes.transAxes, ha="center", color=GREY)
    else:
        axes.boxplot(
            groups,
            widths=0.55,
            patch_artist=True,
            boxprops={"facecolor": SKY, "edgecolor": BLUE},
            whiskerprops={"color": BLUE},
            capprops={"color": BLUE},
            medianprops={"color": "black", "linewidth": 1.5},
            flierprops={"markersize": 3, "markeredgecolor": BLUE, "markeredgewidth": 0.6},
        )
    counts = ["" if components.empty else f"\n({len(group)})" for group in groups]
    axes.set_xticks(numbers, [f"{k}{count}" for k, count in zip(numbers, counts, strict=True)])
    axes.set(title=title, xlim=(0.5, COMPONENTS + 0.5), ylim=(-0.02, 1.02))
    axes.set(xlabel="Kernel principal component", ylabel="Absolute correlation")
