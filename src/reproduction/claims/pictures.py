"""What Chapter 11 sees in the layout of its scatter plots, measured on our redrawn ones."""

import numpy as np
import pandas as pd
from scipy.signal import argrelmin
from scipy.stats import gaussian_kde

from reproduction.chapter11.analyses import METHODS
from reproduction.claims.chapter11 import SVMIR
from reproduction.claims.judging import Claim, Judgement, listed, single, tally
from svmir.laws.association import squared_multiple_correlation

# Two directions are the same if their scores share more than this much of their variance.
SAME = 0.9
# A group that stands apart holds at least this share of the points.
GROUP = 0.1
_PLANE = ["d1", "d2"]
_CLUSTERS = {"cp": "cytoplasm", "im": "inner", "imU": "inner", "om": "outer", "pp": "outer"}
_SMALL_CLASSES = {"omL": "outer", "imL": "inner", "imS": "inner"}


def _scores(scores: pd.DataFrame, analysis: str, method: str) -> pd.DataFrame:
    rows = scores[(scores["analysis"] == analysis) & (scores["method"] == method)]
    return rows.reset_index(drop=True)


def _set_apart(values: pd.Series) -> float:
    """The largest share of the values on the smaller side of a valley in their density."""
    grid = np.linspace(values.min(), values.max(), 200)
    valleys = grid[argrelmin(gaussian_kde(values)(grid))]
    return max((min((values < cut).mean(), (values > cut).mean()) for cut in valleys), default=0)


def slow_machines_divide(scores: pd.DataFrame) -> Judgement:
    apart = pd.Series(dtype=float)
    for method in ("SIR", "SVMIR-LVR"):
        rows = _scores(scores, "hardware", method)
        speed = rows["response"].astype(float)
        apart[method] = _set_apart(rows.loc[speed <= speed.median(), "d2"])
    evidence = (
        "Of the slower half of the machines, a valley in the density of our second direction sets "
        f"apart {listed(apart, '.0%')}, and we ask for {GROUP:.0%} in both. The chapter does not "
        "state its settings, and a second direction depends on them, so a division that our figure "
        "lacks may still be in the author's."
    )
    return single(True, evidence).unless(apart.min() < GROUP)


def small_classes_join_their_kin(scores: pd.DataFrame) -> Judgement:
    holds = []
    for scheme in SVMIR:
        rows = _scores(scores, "ecoli", scheme).set_index("response")[_PLANE]
        centres = rows.groupby(_CLUSTERS).mean()
        small = rows[rows.index.isin(_SMALL_CLASSES)]
        gaps = np.linalg.norm(small.to_numpy()[:, None] - centres.to_numpy(), axis=2)
        nearest = centres.index[gaps.argmin(axis=1)]
        holds.append(pd.Series(nearest == small.index.map(_SMALL_CLASSES), small.index))
    sentence = (
        "Over both schemes, {} points of the three small classes lie nearest to the centre of the "
        "cluster named, in the first two directions."
    )
    joins = pd.concat(holds).rename({"omL": "grey", "imL": "blue", "imS": "green"})
    detail = f"The share that do is {listed(joins.groupby(level=0).mean(), '.0%')}."
    return tally(joins.reset_index(drop=True), sentence, detail=detail)


def third_direction_splits(scores: pd.DataFrame) -> Judgement:
    rows = _scores(scores, "ecoli", "SVMIR-OVA")
    positive = (rows["d3"] > 0).groupby(rows["response"]).mean()[["im", "imU"]]
    evidence = (
        f"The third direction is positive for {positive['im']:.0%} of the red class and "
        f"{positive['imU']:.0%} of the yellow."
    )
    return single(positive.min() < 0.5 < positive.max(), evidence)


def dr_swaps_directions(scores: pd.DataFrame) -> Judgement:
    dr, sir = (_scores(scores, "ecoli_large_no_binary", method) for method in ("DR", "SIR"))
    crossed = [dr[f"d{i}"].corr(sir[f"d{3 - i}"]) ** 2 for i in (1, 2)]
    evidence = (
        f"DR's first direction shares {crossed[0]:.0%} of its variance with SIR's second, and its "
        f"second {crossed[1]:.0%} with SIR's first."
    )
    return single(min(crossed) > 0.5, evidence)


def small_classes_change_nothing(scores: pd.DataFrame) -> Judgement:
    shared = {}
    for method in METHODS:
        for suffix in ("", "_no_binary"):
            without = _scores(scores, f"ecoli_large{suffix}", method)
            rows = _scores(scores, f"ecoli{suffix}", method)
            rows = rows[rows["response"].isin(without["response"])]
            overlap = squared_multiple_correlation(rows[_PLANE], without[_PLANE]) / len(_PLANE)
            shared[method, suffix] = overlap
    overlaps = pd.Series(shared)
    sentence = (
        f"Dropping the small classes leaves over {SAME:.0%} of the variance of the first two "
        "directions in common in {} cases, with and without the binary predictors."
    )
    detail = (
        f"With them it leaves {listed(overlaps[:, ''], '.0%')}, and without them at least "
        f"{overlaps[:, '_no_binary'].min():.0%}. The small classes hold most of the rare binary "
        "values, so the two effects cannot be told apart."
    )
    return tally(overlaps > SAME, sentence, detail=detail)


# fmt: off
HARDWARE_CLAIMS = [
    Claim("11.1", "figure_11_2", "A division among the slower machines",
          "The second direction of SIR and of SVMIR shows a division among the slower machines.",
          slow_machines_divide),
]
ECOLI_CLAIMS = [
    Claim("11.2.1", "figure_11_3", "Small classes join their kin",
          "Under SVMIR the five grey points lie with the outer-membrane cluster, and the two blue "
          "and two green points with the inner-membrane one.", small_classes_join_their_kin),
    Claim("11.2.1", "figure_11_4", "A third direction splits the inner membrane",
          "With one versus another (OVA), SVMIR's third direction puts the two large "
          "inner-membrane classes mostly on opposite sides of zero.", third_direction_splits),
    Claim("11.2.4", "figure_11_9 figure_11_10", "DR reverses two directions",
          "DR reverses the first two directions of SIR.", dr_swaps_directions),
    Claim("11.2.4", "figure_11_3 figure_11_5 figure_11_7 figure_11_9",
          "Small classes affect no method",
          "The presence of the small classes seems to affect no method.",
          small_classes_change_nothing),
]
# fmt: on
