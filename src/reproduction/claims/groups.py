"""The claims, each group with the results that it is judged on."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator

from reproduction.audit.results import Results
from reproduction.chapter5.names import PRINTED_DATABASES
from reproduction.chapter5.panels import Panel
from reproduction.claims import chapter5, chapter10, chapter11, chapter12, hilbert, pictures
from reproduction.claims.distances import Means, Tables, printed_tables
from reproduction.claims.judging import ENOUGH, Claim
from reproduction.hilbert.audit import PRINTED_POINTS


class Group(NamedTuple):
    """`redraw` gives the results as sampling error might have left them.

    `too_few` marks results from too few samples to tell a false claim from an unclear one.
    """

    study: str
    claims: list[Claim]
    results: Any
    redraw: Callable[[Any, Generator], Any] | None = None
    too_few: bool = False


def _other_means(tables: Tables, rng: Generator) -> Tables:
    return {name: means.redrawn(rng) for name, means in tables.items()}


def _other_sets(panels: chapter5.Panels, rng: Generator) -> chapter5.Panels:
    """Data sets drawn with replacement, the same for every kernel of a database."""
    sizes = {database: len(panel.rows) for (database, _), panel in panels.items()}
    drawn = {database: rng.integers(size, size=size) for database, size in sizes.items()}
    return {key: Panel(*(part[drawn[key[0]]] for part in panel)) for key, panel in panels.items()}


def _other_replicates(agreements: pd.DataFrame, rng: Generator) -> pd.DataFrame:
    cells = agreements.groupby(["predictor", "method"])
    return cells.sample(frac=1, replace=True, random_state=rng)


def groups(run: Results) -> list[Group]:
    printed = {key: panel for key, panel in run.panels.items() if key[0] in PRINTED_DATABASES}
    unseen = {key: panel for key, panel in run.panels.items() if key not in printed}
    tables = printed_tables(run["chapter10"])
    designs = {"designs": Means.of(run["chapter12"], ["design"], "method")}
    measures, scores = run["measures"], run["scores"]
    fits, dots = (frame["analysis"] == "hardware" for frame in (measures, scores))
    repeats = run["brownian"]["repeats"].iloc[0]
    few = run["chapter10"]["replicates"].min() < ENOUGH
    few_repeats = repeats < ENOUGH or run["brownian"]["points"].iloc[0] < PRINTED_POINTS
    # Each of these replicates averages four models.
    few_designs = 4 * run["chapter12"]["replicates"].min() < ENOUGH

    def other_repeats(pairs: pd.DataFrame, rng: Generator) -> pd.DataFrame:
        return pairs.assign(frequency=np.divide(rng.binomial(repeats, pairs["frequency"]), repeats))

    return [
        Group("chapter5", chapter5.PRINTED_CLAIMS, printed, _other_sets),
        Group("chapter5", chapter5.UNSEEN_CLAIMS, unseen, _other_sets),
        Group("chapter5", chapter5.EQUALITY_CLAIMS, run["equality"]),
        Group("chapter10", chapter10.CLAIMS + chapter12.OUTLIER_CLAIMS, tables, _other_means, few),
        Group("chapter10", chapter12.DESIGN_CLAIMS, designs, _other_means, few_designs),
        Group("chapter10", chapter12.KERNEL_CLAIMS, run["agreements"], _other_replicates),
        Group("chapter11", chapter11.HARDWARE_CLAIMS, measures[fits], chapter11.redrawn),
        Group("chapter11", pictures.HARDWARE_CLAIMS, scores[dots]),
        Group("chapter11", chapter11.ECOLI_CLAIMS, measures[~fits], chapter11.redrawn),
        Group("chapter11", pictures.ECOLI_CLAIMS, scores[~dots]),
        Group("hilbert", hilbert.BROWNIAN_CLAIMS, run["pairs"], other_repeats, few_repeats),
        Group("hilbert", hilbert.CURVE_CLAIMS, run["curves"]),
    ]
