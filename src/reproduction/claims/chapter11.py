"""What Chapter 11 sees in its figures, measured. Each claim is listed under its analysis."""

import pandas as pd

from reproduction.claims.judging import SMALL, Claim, Finding, listed, tally
from svmir.laws.association import squared_multiple_correlation

SVMIR = ["SVMIR-LVR", "SVMIR-OVA"]
# A direction is driven by the odd rows if they hold more than this share of its sum of squares.
DRIVEN = 0.5
# Two directions are the same if their scores share more than this much of their variance.
SAME = 0.9
_MOST = "over half of the sum of squares"


def _table(measures: pd.DataFrame, analysis: str, measure: str, of: str = "value") -> pd.DataFrame:
    rows = measures[(measures["analysis"] == analysis) & (measures["measure"] == measure)]
    return rows.pivot(index="method", columns="directions", values=of)


def only_save_fails(measures: pd.DataFrame) -> Finding:
    fit = _table(measures, "hardware", "held out")[1]
    what = "Methods whose held-out R² on one direction is on the claimed side of one half"
    return tally((fit > 0.5) == (fit.index != "SAVE"), what, detail=f"R²: {listed(fit)}.")


def schemes_are_similar(measures: pd.DataFrame) -> Finding:
    fit = _table(measures, "hardware", "held out").loc[SVMIR]
    what = f"Numbers of directions at which their held-out R² are within {SMALL}"
    return tally((fit.max() - fit.min()) <= SMALL, what)


def lvr_suits_numbers(measures: pd.DataFrame) -> Finding:
    return _behind(measures, "hardware", "SVMIR-OVA", 1)


def ova_suits_classes(measures: pd.DataFrame) -> Finding:
    return _behind(measures, "ecoli", "SVMIR-LVR", 3)


def _behind(measures: pd.DataFrame, analysis: str, scheme: str, count: int) -> Finding:
    fit = _table(measures, analysis, "held out").loc[SVMIR, count]
    error = _table(measures, analysis, "held out", "gap_se").loc[scheme, count]
    lead = fit.drop(scheme) - fit[scheme]
    what = f"Ahead in held-out fit on {'one direction' if count == 1 else f'{count} directions'}"
    detail = f"Fit: {listed(fit, '.3f')}; the gap has a standard error of {error:.3f}."
    return tally(lead > 0, what, detail=detail).unless(abs(lead.item()) <= 2 * error)


def rivals_are_driven(measures: pd.DataFrame) -> Finding:
    most = _table(measures, "ecoli", "leverage")[[1, 2]].drop(SVMIR).max(axis=1)
    what = f"Methods in which the odd rows hold {_MOST} of direction 1 or 2"
    return tally(most > DRIVEN, what, detail=f"Largest share: {listed(most, '.0%')}.")


def svmir_is_not_driven(measures: pd.DataFrame) -> Finding:
    most = _table(measures, "ecoli", "leverage").loc[SVMIR].max(axis=1)
    what = f"Schemes in which the odd rows hold {_MOST} of none of three directions"
    return tally(most <= DRIVEN, what, detail=f"Largest share: {listed(most, '.0%')}.")


def rivals_catch_up(measures: pd.DataFrame) -> Finding:
    fit = _table(measures, "ecoli_no_binary", "held out")[3].drop("SAVE")
    behind = fit["SVMIR-OVA"] - fit[["SIR", "DR"]]
    what = f"Methods behind OVA by at most {SMALL} in held-out accuracy on three directions"
    errors = _table(measures, "ecoli_no_binary", "held out", "gap_se").loc[behind.index, 3]
    finding = tally(behind <= SMALL, what, detail=f"Accuracy: {listed(fit, '.3f')}.")
    return finding.unless((behind > SMALL).any() and (behind <= SMALL + 2 * errors).all())


def three_rows_drive(measures: pd.DataFrame) -> Finding:
    leverage = _table(measures, "ecoli_large", "leverage").stack()
    named = [("SAVE", 1), ("DR", 3)]
    what = f"Directions in which the odd rows hold {_MOST} if and only if it is one of those two"
    detail = f"They hold {leverage[named[0]]:.0%} and {leverage[named[1]]:.0%} of those."
    return tally((leverage > DRIVEN) == leverage.index.isin(named), what, detail=detail)


def all_alike_but_save(measures: pd.DataFrame) -> Finding:
    fit = _table(measures, "ecoli_large_no_binary", "held out")[2]
    what = f"Methods on the claimed side of {SMALL} below the best accuracy on two directions"
    holds = (fit >= fit.max() - SMALL) == (fit.index != "SAVE")
    return tally(holds, what, detail=f"Accuracy: {listed(fit)}.")


def _scores(scores: pd.DataFrame, analysis: str, method: str) -> pd.DataFrame:
    rows = scores[(scores["analysis"] == analysis) & (scores["method"] == method)]
    return rows.reset_index(drop=True)


def third_direction_splits(scores: pd.DataFrame) -> Finding:
    rows = _scores(scores, "ecoli", "SVMIR-OVA")
    positive = (rows["d3"] > 0).groupby(rows["response"]).mean()[["im", "imU"]]
    holds = pd.Series([positive.min() < 0.5 < positive.max()])
    what = "Most of the two classes lie on opposite sides of zero"
    return tally(holds, what, detail=f"Share above zero: {listed(positive, '.0%')}.")


def dr_swaps_directions(scores: pd.DataFrame) -> Finding:
    dr, sir = (_scores(scores, "ecoli_large_no_binary", method) for method in ("DR", "SIR"))
    crossed = pd.Series({f"DR {i}": dr[f"d{i}"].corr(sir[f"d{3 - i}"]) ** 2 for i in (1, 2)})
    what = "DR's directions that share most of their variance with SIR's other one"
    return tally(crossed > 0.5, what, detail=f"Squared correlations: {listed(crossed)}.")


def small_classes_change_nothing(scores: pd.DataFrame) -> Finding:
    shared = {}
    for method in scores["method"].unique():
        without = _scores(scores, "ecoli_large_no_binary", method)
        rows = _scores(scores, "ecoli_no_binary", method)
        rows = rows[rows["response"].isin(without["response"])]
        plane = ["d1", "d2"]
        shared[method] = squared_multiple_correlation(rows[plane], without[plane]) / len(plane)
    overlap = pd.Series(shared)
    what = f"Methods whose first two directions keep over {SAME:.0%} of their variance in common"
    return tally(
        overlap > SAME, what, detail=f"Without binary predictors: {listed(overlap, '.0%')}."
    )


# fmt: off
HARDWARE_CLAIMS = [
    Claim("11.1", "On the hardware data every method but SAVE finds the trend.", only_save_fails),
    Claim("11.1", "LVR and OVA perform alike on the hardware data.", schemes_are_similar),
    Claim("11.2.4", "LVR is slightly better for a continuous response.", lvr_suits_numbers),
]
ECOLI_CLAIMS = [
    Claim("11.2.1", "The binary predictors of E. coli drive SIR, SAVE and DR.", rivals_are_driven),
    Claim("11.2.1", "SVMIR is not driven by them.", svmir_is_not_driven),
    Claim("11.2.2", "Without them SIR and DR come close to SVMIR with OVA.", rivals_catch_up),
    Claim("11.2.3", "In the five largest classes, three rows drive SAVE's first direction and DR's "
          "third.", three_rows_drive),
    Claim("11.2.4", "With five classes and no binary predictors, all but SAVE perform alike.",
          all_alike_but_save),
    Claim("11.2.4", "OVA is slightly better for classes with no order.", ova_suits_classes),
]
SCORE_CLAIMS = [
    Claim("11.2.1", "OVA's third direction separates the two large inner-membrane classes.",
          third_direction_splits),
    Claim("11.2.4", "DR reverses the first two directions of SIR.", dr_swaps_directions),
    Claim("11.2.4", "The small classes affect no method.", small_classes_change_nothing),
]
# fmt: on
