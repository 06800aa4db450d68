"""The samples and hyperplanes of Figures 8.1 to 8.3."""

import numpy as np
import pandas as pd

from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from svmir.numeric.arrays import Floats
from svmir.solver.hinge import solve_hinge

# Large enough that no point of a separable sample stays inside the margin.
HARD_MARGIN = 1e4
_ON_MARGIN = 1e-6

Example = tuple[pd.DataFrame, dict[str, Floats]]


def two_clouds(seed: int) -> tuple[Floats, Floats]:
    """Points uniform on two discs that do not meet, so that every seed is separable."""
    rng = generator(seed, "chapter8 clouds")
    labels = np.repeat([-1.0, 1.0], 25)
    radius, angle = np.sqrt(rng.random(50)), 2 * np.pi * rng.random(50)
    disc = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return disc + np.outer(labels, [1.0, 0.8]), labels


def separable(seed: int) -> Example:
    """The optimal hyperplane, and the same one turned less and more than separation allows."""
    X, labels = two_clouds(seed)
    optimal = solve_hinge(X, labels, HARD_MARGIN)
    angles = np.linspace(0, np.pi, 721)
    separates = [(margins(X, labels, _turned(optimal, angle)) > 0).all() for angle in angles]
    limit = angles[np.argmin(separates)]
    planes = {
        "optimal": optimal,
        "separating": _turned(optimal, 0.6 * limit),
        "not separating": _turned(optimal, limit + np.pi / 8),
    }
    return _points(X, labels, optimal), planes


def overlapping(seed: int) -> Example:
    """The same clouds, each with one more point that lies inside the other."""
    X, labels = two_clouds(seed)
    strays = [0.8 * X[labels == -label].mean(axis=0) for label in (-1, 1)]
    X, labels = np.vstack([X, strays]), np.append(labels, [-1.0, 1.0])
    optimal = solve_hinge(X, labels, 1.0)
    return _points(X, labels, optimal), {"optimal": optimal}


def sliced(seed: int) -> Example:
    """A single-index response, cut into two slices, with the hyperplane between them."""
    rng = generator(seed, "chapter8 surface")
    X, beta = rng.standard_normal((300, 2)), np.array([0.8, 0.6])
    y = np.tanh(X @ beta / 2) + 0.1 * rng.standard_normal(len(X))
    cut = np.quantile(y, 0.7)
    labels = np.where(y > cut, 1.0, -1.0)
    optimal = solve_hinge(X, labels, 1.0)
    planes = {"optimal": optimal, "true": np.append(beta, -2 * np.arctanh(cut))}
    return _points(X, labels, optimal).assign(y=y), planes


def margins(X: Floats, labels: Floats, plane: Floats) -> Floats:
    return labels * (X @ plane[:2] + plane[2])


def _turned(plane: Floats, angle: float) -> Floats:
    """`plane` rotated about its point nearest the origin."""
    normal = plane[:2]
    pivot = -plane[2] * normal / (normal @ normal)
    turned = np.cos(angle) * normal + np.sin(angle) * np.array([-normal[1], normal[0]])
    return np.append(turned, -turned @ pivot)


def _points(X: Floats, labels: Floats, plane: Floats) -> pd.DataFrame:
    margin = margins(X, labels, plane)
    return pd.DataFrame(X, columns=["x1", "x2"]).assign(
        label=labels, margin=margin, support=margin < 1 + _ON_MARGIN
    )


def main(job: Job) -> None:
    points, planes = [], []
    for number, example in enumerate((separable, overlapping, sliced), start=1):
        sample, fitted = example(job.settings["seed"])
        points.append(sample.assign(figure=number))
        planes += [(number, name, *plane) for name, plane in fitted.items()]
    write_tidy(pd.concat(points), job.output("points"))
    columns = ["figure", "name", "w1", "w2", "intercept"]
    write_tidy(pd.DataFrame(planes, columns=columns), job.output("planes"))
