"""Made-up results, from those that the papers describe to their opposites, reach every verdict."""

from functools import cache
from itertools import product

import numpy as np
import pandas as pd
import pytest

from reproduction.chapter5.panels import Panel
from reproduction.chapter10.grid import places
from reproduction.chapter11.analyses import ANALYSES, METHODS
from reproduction.chapter12.simulate import DESIGNS
from reproduction.claims import chapter5, chapter10, chapter11, chapter12, hilbert, pictures
from reproduction.claims.distances import Means, printed_tables
from reproduction.paths import PROJECT

YES, MOSTLY, NO, UNSURE = "supported", "mostly", "not supported", "inconclusive"
# Other judges count cases that should all hold, and so can say yes, mostly or no.
VERDICTS = {
    (YES, NO): """as_good_as_the_best mean_helps_save competitive_in_high_dimension
        earlier_tends_to_win agree_in_trend svmir_is_not_driven third_direction_splits
        dr_swaps_directions most_pairs_meet_it failures_are_early_and_close failures_fade
        distance_helps""",
    (YES, NO, UNSURE): """distant_pairs_agree_better triples_agree_better lvr_suits_numbers
        ova_suits_classes rivals_catch_up""",
    (YES, UNSURE): "slow_machines_divide",
    # An exact law can be rejected, but never proved.
    (NO, UNSURE): "law_holds_exactly law_on_real_curves",
}


@cache
def printed():
    cells = pd.read_csv(
        PROJECT / "data/published/chapter10.csv", dtype={"table": str, "model": str}
    )
    layout = {name: [getattr(place, name) for place in places()] for name in ("row", "column")}
    return printed_tables(cells.assign(variant="as_run", mean_se=0.005, **layout))


def tables(rng):
    """The printed tables or flat ones, with shifts of whole tables, columns and single cells."""
    kept, scale = rng.choice([1, 1, 0]), rng.choice([0.005, 0.03, 0.1, 0.5])

    def moved(means):
        shapes = (1, 1), (1, means.values.shape[1]), means.values.shape
        shifts = sum(scale * rng.normal(size=shape) * rng.integers(2) for shape in shapes)
        return means._replace(values=kept * means.values + np.broadcast_to(shifts, shapes[2]))

    return {name: moved(means) for name, means in printed().items()}


def designs(rng):
    columns = ["SVMIR", "SIR", "SAVE", "DR", "Chance"]
    values = rng.normal(size=(len(DESIGNS), 5)) + 2 * rng.normal() * np.eye(5)[0]
    frame = pd.DataFrame(values, list(DESIGNS), columns)
    return {"designs": Means(frame, 0 * frame + 0.01)}


def agreements(rng):
    methods = [chapter12.KERNEL, "SIR", "DR", "Polynomial SIR", "Kernel SIR"]
    rows = pd.DataFrame(
        product("abc", methods, (0, 1)), columns=["predictor", "method", "replicate"]
    )
    return rows.assign(agreement=rng.random(15).repeat(2) + rng.normal(0, 0.001, 30))


def panels(rng):
    """Databases in which each component has a typical correlation, which the law may not give."""
    eigenvalues = np.tile(np.cumprod(rng.uniform(0.05, 0.9, 5)), (30, 1))
    typical = rng.choice([np.sqrt(eigenvalues[0]), rng.random(5), np.arange(5, 0, -1)])
    spread, stray = rng.choice([0, 0.5, 1.5]), rng.choice([0, 0.3])
    return {
        ("arc", kernel): Panel(
            np.full(30, 50),
            eigenvalues,
            (typical[::-1] if rng.random() < stray else typical)
            * rng.lognormal(0, spread, (30, 5)),
        )
        for kernel in "abcdefg"
    }


def equality(rng):
    rows = pd.DataFrame({"pair": ["all", "1 vs 2"], "p_holm": rng.random() / 5})
    analysis = {"scaling": "raw", "responses": "drawn"}
    return rows.assign(database="arc", kernel="gaussian", p_hat=0.7, expected=0.6, **analysis)


def measures(rng):
    keys = product(ANALYSES, METHODS, ("held out", "leverage"), (1, 2, 3))
    rows = pd.DataFrame(keys, columns=["analysis", "method", "measure", "directions"])
    driven = (rows["method"] + rows["directions"].astype(str)).isin(["SAVE1", "DR3"])
    claimed = np.where(rows["measure"] == "leverage", driven, rows["method"] != "SAVE")
    noise = rng.normal(0, rng.choice([0.01, 0.05, 0.3, 3]), len(rows))
    return rows.assign(value=claimed + noise, gap_se=0.02)


def scores(rng):
    """Three clusters of sites, blurred or turned in some of the pictures."""
    centres = {"cp": 0, "im": 1, "imU": 1, "om": 2, "pp": 2, "omL": 2, "imL": 1, "imS": 1}
    sites = pd.Series(list(centres)).repeat([6] * 5 + [2] * 3).to_numpy()
    points = np.eye(3)[[centres[site] for site in sites]] + rng.normal(0, 0.1, (len(sites), 3))
    blurred, frames = rng.choice([0, 0.15, 1]), []
    for analysis, method in product(ANALYSES, METHODS):
        drawn = points + 3 * (rng.random() < blurred) * rng.normal(size=points.shape)
        columns = ["d2", "d1", "d3"] if method == "DR" else ["d1", "d2", "d3"]
        frame = pd.DataFrame(drawn, columns=columns).assign(analysis=analysis, method=method)
        frame["response"] = np.arange(len(sites)) if analysis == "hardware" else sites
        frames.append(frame[:30] if "large" in analysis else frame)
    return pd.concat(frames)


def pairs(rng):
    i, j = np.add(np.triu_indices(12, 1), 1)
    frequency = 0.5 + rng.normal(0, 0.05, 3) @ [i - 4, j - 4, np.full(len(i), 3)]
    return pd.DataFrame({"i": i, "j": j, "frequency": frequency, "corrected_frequency": 1.0})


def curves(rng):
    eigenvalues = np.tile([81.0, 27, 9, 3, 1], 20)
    strengths = eigenvalues ** rng.choice([0.5, -0.5]) * abs(rng.normal(size=100))
    strengths = strengths.reshape(20, 5) / np.linalg.norm(strengths.reshape(20, 5), axis=1)[:, None]
    return pd.DataFrame(
        {"rows": 99, "eigenvalue": eigenvalues, "correlation": 0.9 * strengths.ravel()}
    )


CASES = {
    tables: chapter10.CLAIMS + chapter12.OUTLIER_CLAIMS,
    designs: chapter12.DESIGN_CLAIMS,
    agreements: chapter12.KERNEL_CLAIMS,
    panels: chapter5.PRINTED_CLAIMS + chapter5.UNSEEN_CLAIMS,
    equality: chapter5.EQUALITY_CLAIMS,
    measures: chapter11.HARDWARE_CLAIMS + chapter11.ECOLI_CLAIMS,
    scores: pictures.HARDWARE_CLAIMS + pictures.ECOLI_CLAIMS,
    pairs: hilbert.BROWNIAN_CLAIMS,
    curves: hilbert.CURVE_CLAIMS,
}


@cache
def made_up(make, seed):
    return make(np.random.default_rng(seed))


@pytest.mark.parametrize(
    ("make", "claim"),
    [pytest.param(make, claim, id=claim.id) for make, claims in CASES.items() for claim in claims],
)
def test_a_judge_gives_each_of_its_verdicts(make, claim):
    listed = (key for key, names in VERDICTS.items() if claim.judge.__name__ in names.split())
    expected, seen = set(next(listed, (YES, MOSTLY, NO))), set()
    for seed in range(300):
        seen.add(claim.judgement(made_up(make, seed)).verdict)
        if seen >= expected:
            break
    assert seen - {"not run"} == expected
    assert claim.judgement({}).verdict == "not run"


def test_the_printed_tables_bear_out_what_the_author_says_of_them():
    """A measure that his own numbers fail would be a measure of something that he did not say."""
    verdicts = {claim.id: claim.judgement(printed()).verdict for claim in chapter10.CLAIMS}
    assert not [name for name, verdict in verdicts.items() if verdict == NO]
