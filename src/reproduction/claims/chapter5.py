"""What Chapter 5 says of its databases."""

from itertools import combinations

import numpy as np
import pandas as pd

from reproduction.chapter5.design import (
    ALL_PAIRS,
    ANALYSES,
    AS_DESCRIBED,
    COMPONENTS,
    PAIRS,
    TRIPLES,
    of_analysis,
    pair_name,
)
from reproduction.chapter5.mean_test import LEVEL
from reproduction.chapter5.names import SPELT_OUT, kernel_title
from reproduction.chapter5.panels import Order, Panel
from reproduction.claims.judging import MISSING, Claim, Judgement, joined, listed, single, tally
from svmir.numeric.arrays import Floats

Panels = dict[tuple[str, str], Panel]
_DISTANT: list[Order] = [
    pair for pair in combinations(range(1, COMPONENTS + 1), 2) if pair not in PAIRS
]
_PANELS = "{} pairings of a database and a kernel"


def _by_panel(panels: Panels, values: list[Floats]) -> pd.DataFrame:
    index = pd.MultiIndex.from_tuples([(SPELT_OUT[name], kernel) for name, kernel in panels])
    return pd.DataFrame(values, index)


def _column_means(terms: Floats) -> Floats:
    return np.ma.masked_invalid(terms).mean(axis=0).filled(np.nan)


def _shares(panels: Panels, orders: list[Order]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Π̂ and P̂: a row for each database and kernel, and a column for each order."""
    law = [_column_means(panel.law(orders)) for panel in panels.values()]
    seen = [_column_means(panel.outcome(orders)) for panel in panels.values()]
    return _by_panel(panels, law), _by_panel(panels, seen)


def first_is_strongest(panels: Panels) -> Judgement:
    medians = _by_panel(
        panels, [pd.DataFrame(p.correlations).median().to_numpy() for p in panels.values()]
    )
    first, later = medians[0], medians.drop(columns=0).max(axis=1)
    sentence = f"Its median absolute correlation is the highest of five in {_PANELS}."
    detail = f"It averages {first.mean():.2f}, against {later.mean():.2f} for the next best."
    return tally(first > later, sentence, detail=detail)


def first_is_strongest_elsewhere(panels: Panels) -> Judgement:
    return first_is_strongest(panels)


def earlier_tends_to_win(panels: Panels) -> Judgement:
    shares = _shares(panels, PAIRS)[1].stack().dropna().reset_index(drop=True)
    sentence = "The earlier component wins in most data sets in {} cells of our Tables 5.1 to 5.5."
    return tally(shares > 0.5, sentence, "most")


def agree_in_trend(panels: Panels) -> Judgement:
    """The law says that earlier components win on the whole, and most where it says so most."""
    law, seen = _shares(panels, PAIRS)
    wins_on_the_whole = seen.mean(axis=1) > 0.5
    moves = law.corrwith(seen, axis=1)
    evidence = (
        "Averaged over the four pairs of components, the observed share lies above one half, as "
        f"the law does, in {wins_on_the_whole.sum()} of {len(law)} pairings of a database and a "
        f"kernel. The two rise and fall together over the pairs in {(moves > 0).sum()} of them. "
        f"Cell by cell they differ by {(law - seen).abs().stack().mean():.2f} on average."
    )
    return single(min(wins_on_the_whole.mean(), (moves > 0).mean()) > 0.5, evidence)


def p_fluctuates_more(panels: Panels) -> Judgement:
    law, seen = _shares(panels, PAIRS)
    sentence = f"The observed share varies more over the four pairs in {_PANELS}."
    return tally(seen.std(axis=1) > law.std(axis=1), sentence)


def _agree_better(panels: Panels, orders: list[Order], what: str) -> Judgement:
    """Each gap is set against the spread of its event, since rare events would otherwise win."""
    gaps = [
        (abs(seen - law) / np.sqrt(law * (1 - law))).mean(axis=1)
        for law, seen in (_shares(panels, each) for each in (orders, PAIRS))
    ]
    holds = (gaps[0] < gaps[1])[gaps[0].notna()].reset_index(drop=True)
    sentence = f"{what} lie nearer to the law than neighbouring pairs do in {_PANELS}."
    detail = (
        f"In standard deviations of the event, the gap averages {gaps[0].mean():.2f} against "
        f"{gaps[1].mean():.2f}."
    )
    # A coin tossed once for each would land within two standard deviations of half.
    like_a_coin = abs(holds.sum() - len(holds) / 2) < len(holds) ** 0.5
    return tally(holds, sentence, "most", detail).unless(like_a_coin)


def distant_pairs_agree_better(panels: Panels) -> Judgement:
    return _agree_better(panels, _DISTANT, "Distant pairs")


def triples_agree_better(panels: Panels) -> Judgement:
    return _agree_better(panels, TRIPLES, "Runs of three")


def law_holds_exactly(equality: pd.DataFrame) -> Judgement:
    described = of_analysis(equality, AS_DESCRIBED)
    joint = described[described["pair"] == ALL_PAIRS]
    if joint.empty:
        return MISSING
    rejected = joint.groupby("database", sort=False)["p_holm"].agg(lambda p: (p < LEVEL).sum())
    kernels = joint["kernel"].nunique()
    counts = [f"{n} of {kernels} kernels in {SPELT_OUT[name]}" for name, n in rejected.items()]
    first = described[described["pair"] == pair_name(1, 2)]
    excess = (first["p_hat"] - first["expected"]).groupby(first["kernel"], sort=False).mean()
    others = [of_analysis(equality, each).query(f"pair == {ALL_PAIRS!r}") for each in ANALYSES[1:]]
    evidence = (
        f"Allowing for noise and for the number of kernels, a {LEVEL:.0%} test rejects the law "
        f"with {joined(counts)}. "
        "The first component's share of wins over the second exceeds its expectation by "
        f"{listed(excess.rename(lambda name: f'the {kernel_title(name)} kernel'))}. "
        f"Of all {len(joint)} tests, {(others[0]['p_holm'] < LEVEL).sum()} reject with "
        f"standardised predictors, and {(others[1]['p_holm'] < LEVEL).sum()} with every choice of "
        "response. A rejection leaves the theorem standing: it says that real regressions do not "
        "meet its assumption that no direction is favoured."
    )
    # One rejection refutes the equality, and no number of failures to reject proves it.
    return single(False, evidence).unless(joint["p_holm"].min() * len(rejected) >= LEVEL)


_FIGURES, _TABLES = (" ".join(f"{kind}_5_{k}" for k in range(1, 6)) for kind in ("figure", "table"))
# fmt: off
PRINTED_CLAIMS = [
    Claim("5.3", _FIGURES, "The first component correlates most",
          "In every database and with every kernel, the first kernel principal component "
          "correlates with the response more strongly than the others.", first_is_strongest,
          headlines=("In real data the first principal component does correlate most with the "
                     "response",
                     "In real data the first principal component does not correlate most with the "
                     "response")),
    Claim("5.3", _FIGURES, "Earlier components tend to win",
          "An earlier kernel principal component tends to correlate with the response more "
          "strongly than a later one.", earlier_tends_to_win),
    Claim("5.6.1", _TABLES, "Theory and data agree in trend",
          "The share of data sets in which the earlier component wins agrees reasonably with the "
          "arctan law, at least in overall trend.", agree_in_trend, see="claim-law-holds-exactly"),
    Claim("5.6.1", _TABLES, "The data fluctuate more than the law",
          "The observed share fluctuates more than the law does.", p_fluctuates_more),
    Claim("5.6.1", _TABLES, "Distant pairs agree better",
          "Pairs of components that are not neighbours seem to agree better with the law.",
          distant_pairs_agree_better),
    Claim("5.6.1", "table_5_joint", "Three components might agree better",
          "The author suggests that the order of three components at once might agree better with "
          "theory. He gives no formula, so the joint law and its test are ours.",
          triples_agree_better, ours=True, see="question-three-components"),
]
UNSEEN_CLAIMS = [
    Claim("5.3", "figure_5_rdatasets", "The first component wins in a fourth database",
          "The first kernel principal component also correlates most in rdatasets, a database "
          "that the author did not use.", first_is_strongest_elsewhere, ours=True),
]
EQUALITY_CLAIMS = [
    Claim("5.6.1", "table_5_equality", "The arctan law holds exactly in real data",
          "Real databases follow the arctan law exactly. That is what the theory predicts, but the "
          "author claims only agreement in trend, so this stricter test is ours.",
          law_holds_exactly, ours=True, see="claim-agree-in-trend rule-law",
          headlines=("Real data match the theory's exact odds that an earlier component wins",
                     "Real data miss the theory's exact odds, in a stricter test "
                     "than the author's")),
]
# fmt: on
