"""What the second paper says of its Brownian motions, and its law on real curves."""

import numpy as np
import pandas as pd

from reproduction.chapter5.design import PAIRS
from reproduction.chapter5.expected import expected_outcome
from reproduction.chapter5.mean_test import LEVEL, p_value
from reproduction.chapter5.panels import Panel
from reproduction.claims.judging import MISSING, Claim, Judgement, single, tally

# What "close" and "relatively small" allow, as a share of the number of components.
NEAR = 1 / 3


def most_pairs_meet_it(pairs: pd.DataFrame) -> Judgement:
    detail = (
        "X and g have the same covariance, so (4) is an exact tie in the population, and the "
        "study measures the bias of sample eigenvalues. With Theorem 6's ratio the right way up, "
        f"{(pairs['corrected_frequency'] > 0.5).mean():.1%} of the pairs meet the condition."
    )
    return tally(pairs["frequency"] > 0.5, "In most repeats {} pairs meet it.", "most", detail)


def failures_are_early_and_close(pairs: pd.DataFrame) -> Judgement:
    failing, limit = pairs[pairs["frequency"] <= 0.5], int(NEAR * pairs["j"].max())
    holds = (failing["i"] <= limit) & (failing["j"] - failing["i"] <= limit)
    return tally(holds, f"In {{}} failing pairs both i and j − i are at most {limit}.", "most")


def failures_fade(pairs: pd.DataFrame) -> Judgement:
    neighbours, last = pairs[pairs["j"] == pairs["i"] + 1], pairs["j"].max()
    early, late = (
        (neighbours.loc[part, "frequency"] <= 0.5).mean()
        for part in (neighbours["i"] <= NEAR * last, neighbours["j"] > (1 - NEAR) * last)
    )
    evidence = (
        f"Of the neighbouring pairs, {early:.0%} fail in the first third of the components and "
        f"{late:.0%} in the last third."
    )
    return MISSING if np.isnan(early) else single(late < early, evidence)


def distance_helps(pairs: pd.DataFrame) -> Judgement:
    ranks = pairs.assign(distance=pairs["j"] - pairs["i"]).rank()
    with_distance, with_j = (ranks["frequency"].corr(ranks[name]) for name in ("distance", "j"))
    evidence = (
        f"How often a pair meets it has a rank correlation of {with_distance:.2f} with j − i, and "
        f"of {with_j:.2f} with j alone."
    )
    return MISSING if np.isnan(with_distance) else single(with_distance > 0, evidence)


def law_on_real_curves(curves: pd.DataFrame) -> Judgement:
    panel = Panel.of(curves)
    outcome, expected = panel.outcome(PAIRS), expected_outcome(panel, PAIRS)
    p = p_value(outcome - expected)
    evidence = (
        f"In {len(outcome)} sets of spectra, growth curves and temperatures, the earlier of two "
        f"neighbouring components wins {outcome.sum():.0f} of {outcome.size} comparisons, where "
        f"the law expects {expected.sum():.1f}. The first beats the second in "
        f"{outcome[:, 0].sum():.0f} sets, against {expected[:, 0].sum():.1f}. The test of the law "
        f"gives p = {p:.2f}. So few sets could expose only a gross failure, and cannot confirm the "
        "law. Most responses are the curve's own next point, which nature did not draw at random."
    )
    return single(False, evidence).unless(p >= LEVEL)


# fmt: off
BROWNIAN_CLAIMS = [
    Claim("3", "hilbert_1", "Most pairs meet the condition",
          "When the predictor X and the coefficient g are Brownian motions, most pairs of "
          "components meet inequality (4), the condition under which Theorem 6 favours the earlier "
          "one.", most_pairs_meet_it, see="erratum-second-theorem-6"),
    Claim("3", "hilbert_1", "Failing pairs are early and close",
          "The pairs i < j that fail inequality (4) are mostly early and close together.",
          failures_are_early_and_close),
    Claim("3", "hilbert_1 hilbert_2", "Failures fade in later components",
          "The tendency of close pairs to fail inequality (4) fades as both components get later.",
          failures_fade),
    Claim("3", "hilbert_2", "Distant pairs meet it more often",
          "The further apart components i and j are, the more often they meet inequality (4).",
          distance_helps),
]
CURVE_CLAIMS = [
    Claim("3", "table_curves", "The arctan law on real curves",
          "Real curves follow the arctan law of Theorem 5. The paper has no real data, so this "
          "test is ours.", law_on_real_curves, ours=True, see="rule-law"),
]
# fmt: on
