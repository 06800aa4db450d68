"""Step: what LAPACK's eigenvalue routines make of the direction that two slices leave open."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import scipy.linalg

from reproduction.chapter10.grid import places
from reproduction.chapter10.methods import Sample, whiten_as_in_2010
from reproduction.chapter10.models import MODELS
from reproduction.chapter10.simulate import draw_predictors, draw_response
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from svmir.core.response import Response
from svmir.numeric.arrays import Floats
from svmir.numeric.subspace import stacked_distances

_MOST_REPLICATES = 100
ROUTINES: dict[str, Callable[[Floats], tuple[Floats, Floats]]] = {
    **{
        f"dsy{driver}, {half} triangle": partial(
            scipy.linalg.eigh, driver=driver, lower=half == "lower", check_finite=False
        )
        for driver in ("ev", "evr")
        for half in ("lower", "upper")
    },
    "dgeev": np.linalg.eig,
    "dgesdd": lambda matrix: np.linalg.svd(matrix)[1::-1],
}


def main(job: Job) -> None:
    seed, rows = job.settings["seed"], []
    for place in places():
        cell, model = place.cell, MODELS[place.model]
        if (cell.slices, cell.outliers, len(model.directions)) != (2, "none", 2):
            continue
        for replicate in range(min(job.settings["chapter10.replicates"], _MOST_REPLICATES)):
            X = draw_predictors(cell, replicate, seed)
            response = Response(draw_response(cell, model, X, replicate, seed))
            whitening = whiten_as_in_2010(X, cell.covariance)
            normal = Sample(X, response, whitening, 2).normals(cell.slices, cell.C)
            found = [routine(normal.T @ normal) for routine in ROUTINES.values()]
            leading = [vectors.real[:, values.real.argsort()[-2:]] for values, vectors in found]
            distances = stacked_distances((whitening.matrix @ leading).mT, model.basis(cell.p))
            rows += [
                (place.name, place.model, *each) for each in zip(ROUTINES, distances, strict=True)
            ]
    frame = pd.DataFrame(rows, columns=["cell", "model", "routine", "distance"])
    means = frame.groupby(["cell", "model", "routine"])["distance"].agg(mean="mean", se="sem")
    write_tidy(means.reset_index(), job.output("routines"))
