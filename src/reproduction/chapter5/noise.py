"""Step: could eigenvalues that are only rounding error explain the printed Tables 5.4 and 5.5?

With few predictors the cosine kernels have fewer than five positive eigenvalues, yet the
dissertation averages over all its data sets. So Π̂ is found again as a plain program would find it.
"""

import math

import numpy as np
import pandas as pd

from reproduction.chapter5.design import COMPONENTS, PAIRS, as_described, pair_name, read_results
from reproduction.chapter5.regressions import regressions
from reproduction.data.archive import read_tables
from reproduction.data.manifest import read_sources
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from svmir.laws.ordering import arctan_law
from svmir.numeric.arrays import Floats

# Written to the letter on purpose: the library's form of these kernels avoids the rounding error.
_PLAIN = {
    "sigmoid": lambda cosines: np.tanh(cosines + 1),
    "polynomial": lambda cosines: (cosines + 1) ** 2,
}
# The plain program is cubic, and evenly spaced rows of a longer set show the same rounding error.
_MOST_ROWS = 700
_COLUMNS = ("database", "kernel", "pair", "treatment", "data_sets", "pi_hat", "pi_sd")


def main(job: Job) -> None:
    components = as_described(read_results(*job.inputs("components")))
    rows = []
    for archive, manifest in zip(job.inputs("tables"), job.inputs("manifests"), strict=True):
        tables, sources = read_tables(archive), {each.name: each for each in read_sources(manifest)}
        own = components[components["database"] == archive.stem]
        for kernel, of_kernel in own[own["kernel"].isin(_PLAIN)].groupby("kernel", sort=False):
            clear, plain = [], []
            for (name, response), found in of_kernel.groupby(["data_set", "response"]):
                values = found["eigenvalue"].to_numpy(float)
                clear.append(values)
                if np.isnan(values).any():
                    choices = regressions(tables[name], sources[name])
                    X = next(each.X for each in choices if each.response == response)
                    values = plain_eigenvalues(X[:: math.ceil(len(X) / _MOST_ROWS)], kernel)
                plain.append(values)
            for treatment, terms in treatments(np.array(clear), np.array(plain)).items():
                frame = pd.DataFrame(terms, columns=[pair_name(*pair) for pair in PAIRS])
                rows += [
                    (archive.stem, kernel, pair, treatment, each.count(), each.mean(), each.std())
                    for pair, each in frame.items()
                ]
    write_tidy(pd.DataFrame(rows, columns=list(_COLUMNS)), job.output("noise"))


def plain_eigenvalues(X: Floats, kernel: str) -> Floats:
    """The sizes of the five largest eigenvalues of the centred Gram matrix, whatever they are."""
    lengths = np.linalg.norm(X, axis=1)
    cosines = X @ X.T / np.maximum(np.outer(lengths, lengths), np.finfo(float).tiny)
    centring = np.eye(len(X)) - 1 / len(X)
    values = np.linalg.eigvalsh(centring @ _PLAIN[kernel](cosines) @ centring / len(X))
    return np.abs(values[::-1][:COMPONENTS])


def treatments(clear: Floats, plain: Floats) -> dict[str, Floats]:
    """Each data set's terms of Π̂, under three ways to treat a pair with a missing eigenvalue."""
    dropped = _terms(clear)
    return {
        "dropped": dropped,
        "kept": np.where(np.isnan(dropped), _terms(plain), dropped),
        # No program's rounding error could give more than this.
        "ceiling": np.nan_to_num(dropped, nan=1.0),
    }


def _terms(values: Floats) -> Floats:
    first, second = values[:, :-1], values[:, 1:]
    terms, defined = np.full_like(first, np.nan), first + second > 0
    if defined.any():
        terms[defined] = arctan_law(first[defined], second[defined])
    return terms
