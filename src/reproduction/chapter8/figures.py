"""Figures 8.1 to 8.3, with the colours and lines that their captions name."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure
from reproduction.render.tidy import read_tidy
from svmir.display.palette import BLUE, GREEN, GREY, SKY, VERMILION

_AXES = {"xlabel": "X₁", "ylabel": "X₂"}


def separable(figure: Figure, points: pd.DataFrame, planes: pd.DataFrame) -> str:
    axes = _classified(figure, points, planes, points["support"], "Support vector")
    _line(axes, planes.loc["separating"], "Separates, not optimally", c=GREEN, ls="-.")
    dash_two_dots = (0, (6, 1.5, 1, 1.5, 1, 1.5))
    _line(axes, planes.loc["not separating"], "Does not separate", c=BLUE, ls=dash_two_dots)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return (
        "Two separable samples. The optimal hyperplane is fitted with a hard margin, and rests on "
        f"{points['support'].sum()} support vectors. The other two lines are that one, turned."
    )


def overlapping(figure: Figure, points: pd.DataFrame, planes: pd.DataFrame) -> str:
    wrong = points["margin"] < 0
    axes = _classified(figure, points, planes, wrong, "Misclassified")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return (
        "Two samples that no line separates. The optimal hyperplane at C = 1 misclassifies "
        f"{wrong.sum()} of the {len(points)} points."
    )


def sliced(figure: Figure, points: pd.DataFrame, planes: pd.DataFrame) -> str:
    beta, normal = (planes.loc[name, ["w1", "w2"]].to_numpy(float) for name in ("true", "optimal"))
    _surface(figure.add_subplot(1, 2, 1, projection="3d"), beta, -planes.loc["true", "intercept"])
    axes = figure.add_subplot(1, 2, 2, aspect="equal", xlim=(-3, 3), ylim=(-3, 3), **_AXES)
    _scatter(axes, points, ("Lower slice", "Upper slice"), s=9, linewidths=0.5, alpha=0.55)
    _line(axes, planes.loc["true"], None, c=GREEN, ls="--")
    _line(axes, planes.loc["optimal"], "Fitted hyperplane", c="black")
    mean = points.loc[points["label"] > 0, ["x1", "x2"]].mean().to_numpy()
    axes.plot(*mean, "D", c=BLUE, mec="white", ms=7, label="E(X | Y in upper slice)", zorder=5)
    for name, vector, length, colour in (("β", beta, 3.2, GREEN), ("ψ", normal, 2.3, "black")):
        tip = length * vector / np.linalg.norm(vector)
        axes.annotate("", tip, (0, 0), arrowprops={"arrowstyle": "-|>", "color": colour, "lw": 1.4})
        axes.annotate(name, tip, (-4, 5), textcoords="offset points", color=colour, weight="bold")
    figure.legend(loc="outside lower center", ncols=3)
    return (
        "Left: a response surface with one slice divisor, and its projection on the predictors. "
        f"Right: {len(points)} noisy points from that surface. The upper slice's mean, which SIR "
        f"uses, lies {_degrees(mean, beta):.1f}° from the true direction β. The normal ψ of the "
        f"fitted hyperplane, which SVMIR uses, lies {_degrees(normal, beta):.1f}° from it."
    )


def _surface(axes: Any, beta: np.ndarray, cut: float) -> None:
    x1, x2 = np.meshgrid(*[np.linspace(-3, 3, 25)] * 2)
    floor, index = -1.6, beta[0] * x1 + beta[1] * x2
    axes.plot_wireframe(x1, x2, np.tanh(index / 2), color=GREY, lw=0.4, rstride=2, cstride=2)
    axes.contourf(x1, x2, index, [cut, index.max()], offset=floor, colors=[SKY], alpha=0.4)
    divisor = cut * beta + np.outer(np.linspace(-5, 5, 200), [-beta[1], beta[0]])
    divisor = divisor[np.abs(divisor).max(axis=1) <= 3]
    axes.plot(*divisor.T, np.tanh(cut / 2), c=GREEN, lw=2, label="Slice divisor")
    axes.plot(*divisor.T, floor, c=GREEN, ls="--", label="Its projection")
    axes.set(zlabel="E(Y | X)", zlim=(floor, 1), zticks=[-1, 0, 1], **_AXES)
    axes.view_init(20, -68)
    axes.set_box_aspect(None, zoom=0.88)


def _classified(
    figure: Figure, points: pd.DataFrame, planes: pd.DataFrame, ringed: pd.Series, ring: str
) -> Axes:
    axes = figure.add_subplot(aspect="equal", xlim=(-2.3, 2.3), ylim=(-2.1, 2.1), **_AXES)
    _scatter(axes, points, ("Sample −1", "Sample +1"), s=24, linewidths=1)
    axes.scatter("x1", "x2", data=points[ringed], s=130, marker="s", fc="none", ec=GREY, label=ring)
    optimal = planes.loc["optimal"]
    _line(axes, optimal, "Optimal hyperplane", c="black")
    _line(axes, optimal, "Its margin", level=1, c="black", ls="--", lw=0.8)
    _line(axes, optimal, None, level=-1, c="black", ls="--", lw=0.8)
    return axes


def _scatter(axes: Axes, points: pd.DataFrame, names: tuple[str, str], **style: Any) -> None:
    lower, upper = points[points["label"] < 0], points[points["label"] > 0]
    axes.scatter(lower["x1"], lower["x2"], fc="none", ec="black", label=names[0], **style)
    axes.scatter(upper["x1"], upper["x2"], marker="x", color=VERMILION, label=names[1], **style)


def _line(axes: Axes, plane: pd.Series, name: str | None, level: float = 0, **style: Any) -> None:
    """Draw w'x + intercept = level."""
    normal = plane[["w1", "w2"]].to_numpy(float)
    foot = (level - plane["intercept"]) * normal / (normal @ normal)
    axes.axline(tuple(foot), (foot[0] - normal[1], foot[1] + normal[0]), label=name, **style)


def _degrees(first: np.ndarray, second: np.ndarray) -> float:
    return float(abs(np.angle(complex(*first) / complex(*second), deg=True)))


def main(job: Job) -> None:
    number = int(job.wildcards["number"])
    points, planes = (
        read_tidy(job.input(name)).query(f"figure == {number}") for name in ("points", "planes")
    )
    figure = new_figure(job, 0.56)
    caption = (separable, overlapping, sliced)[number - 1](figure, points, planes.set_index("name"))
    save_figure(job, f"figure_8_{number}", figure, f"Figure 8.{number}. {caption}")
