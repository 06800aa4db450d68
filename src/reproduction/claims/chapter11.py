"""What Chapter 11 sees in its figures, measured. Each claim is listed under its analysis."""

import numpy as np
import pandas as pd

from reproduction.claims.judging import SMALL, Claim, Judgement, listed, single, tally

SVMIR = ["SVMIR-LVR", "SVMIR-OVA"]
# A direction is driven by the odd rows if they hold more than this share of its sum of squares.
DRIVEN = 0.5
_ODD = "the rows with a rare binary value hold over half of the sum of squares"


def _table(measures: pd.DataFrame, analysis: str, measure: str, of: str = "value") -> pd.DataFrame:
    rows = measures[(measures["analysis"] == analysis) & (measures["measure"] == measure)]
    return rows.pivot(index="method", columns="directions", values=of)


def redrawn(measures: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """The held-out fits, each moved by the standard error of its gap from the reference method."""
    noise = measures["gap_se"].fillna(0) * rng.standard_normal(len(measures))
    return measures.assign(value=measures["value"] + noise)


def only_save_fails(measures: pd.DataFrame) -> Judgement:
    fit = _table(measures, "hardware", "held out")[1]
    sentence = "On one direction, held-out R² is on the claimed side of one half for {} methods."
    return tally((fit > 0.5) == (fit.index != "SAVE"), sentence, detail=f"It is {listed(fit)}.")


def schemes_are_similar(measures: pd.DataFrame) -> Judgement:
    fit = _table(measures, "hardware", "held out").loc[SVMIR]
    sentence = f"Their held-out R² are within {SMALL} for {{}} numbers of directions."
    return tally((fit.max() - fit.min()) <= SMALL, sentence)


def lvr_suits_numbers(measures: pd.DataFrame) -> Judgement:
    return _behind(measures, "hardware", "SVMIR-OVA", 1, "R² on one direction")


def ova_suits_classes(measures: pd.DataFrame) -> Judgement:
    return _behind(measures, "ecoli", "SVMIR-LVR", 3, "accuracy on three directions")


def _behind(measures: pd.DataFrame, analysis: str, scheme: str, count: int, what: str) -> Judgement:
    fit = _table(measures, analysis, "held out").loc[SVMIR, count]
    error = _table(measures, analysis, "held out", "gap_se").loc[scheme, count]
    lead = (fit.drop(scheme) - fit[scheme]).item()
    evidence = (
        f"Held-out {what} is {listed(fit, '.3f')}. The gap has a standard error of {error:.3f}."
    )
    return single(lead > 0, evidence).unless(abs(lead) <= 2 * error)


def rivals_are_driven(measures: pd.DataFrame) -> Judgement:
    most = _table(measures, "ecoli", "leverage")[[1, 2]].drop(SVMIR).max(axis=1)
    sentence = f"For {{}} methods, {_ODD} of the first or second direction."
    return tally(most > DRIVEN, sentence, detail=f"Their share reaches {listed(most, '.0%')}.")


def svmir_is_not_driven(measures: pd.DataFrame) -> Judgement:
    most = _table(measures, "ecoli", "leverage").loc[SVMIR].max(axis=1)
    sentence = (
        "For {} schemes, the rows with a rare binary value hold at most half of the sum of squares "
        "of each of three directions."
    )
    return tally(most <= DRIVEN, sentence, detail=f"Their share reaches {listed(most, '.0%')}.")


def rivals_catch_up(measures: pd.DataFrame) -> Judgement:
    fit = _table(measures, "ecoli_no_binary", "held out")[3].drop("SAVE")
    behind = fit["SVMIR-OVA"] - fit[["SIR", "DR"]]
    sentence = f"In held-out accuracy on three directions, {{}} are at most {SMALL} behind."
    errors = _table(measures, "ecoli_no_binary", "held out", "gap_se").loc[behind.index, 3]
    judgement = tally(behind <= SMALL, sentence, detail=f"It is {listed(fit, '.3f')}.")
    return judgement.unless((behind > SMALL).any() and (behind <= SMALL + 2 * errors).all())


def three_rows_drive(measures: pd.DataFrame) -> Judgement:
    leverage = _table(measures, "ecoli_large", "leverage").stack()
    named = [("SAVE", 1), ("DR", 3)]
    sentence = f"In {{}} directions, {_ODD} if and only if it is one of those two."
    detail = f"They hold {leverage[named[0]]:.0%} and {leverage[named[1]]:.0%} of those."
    return tally((leverage > DRIVEN) == leverage.index.isin(named), sentence, detail=detail)


def all_alike_but_save(measures: pd.DataFrame) -> Judgement:
    fit = _table(measures, "ecoli_large_no_binary", "held out")[2]
    sentence = (
        f"On two directions, {{}} methods are as claimed: within {SMALL} of the best held-out "
        "accuracy, or for SAVE beyond that."
    )
    holds = (fit >= fit.max() - SMALL) == (fit.index != "SAVE")
    return tally(holds, sentence, detail=f"The accuracy is {listed(fit)}.")


# fmt: off
HARDWARE_CLAIMS = [
    Claim("11.1", "figure_11_1", "All but SAVE find the trend",
          "On the computer hardware data, every method but SAVE finds the trend.", only_save_fails),
    Claim("11.1", "table_11_measures", "SVMIR's two schemes are alike",
          "On the hardware data SVMIR does alike whether it separates the slices left versus right "
          "(LVR) or one versus another (OVA).", schemes_are_similar),
    Claim("11.2.4", "table_11_measures", "Left versus right suits numbers",
          "Left versus right (LVR) is slightly better for a continuous response.",
          lvr_suits_numbers),
]
ECOLI_CLAIMS = [
    Claim("11.2.1", "figure_11_3", "Binary predictors drive the rivals",
          "In the E. coli data, two binary predictors drive the first directions of SIR, SAVE and "
          "DR.", rivals_are_driven),
    Claim("11.2.1", "figure_11_3 figure_11_4", "Binary predictors do not drive SVMIR",
          "The binary predictors of the E. coli data do not drive SVMIR.", svmir_is_not_driven),
    Claim("11.2.2", "figure_11_5 figure_11_6", "Without them the rivals catch up",
          "Without the binary predictors, SIR and DR come close to SVMIR with one versus another "
          "(OVA).", rivals_catch_up),
    Claim("11.2.3", "figure_11_7 figure_11_8", "Three rows drive two directions",
          "In the five largest classes, three rows drive SAVE's first direction and DR's third.",
          three_rows_drive),
    Claim("11.2.4", "figure_11_9 figure_11_10", "On clean data all but SAVE are alike",
          "With five classes and no binary predictors, all methods but SAVE perform alike.",
          all_alike_but_save),
    Claim("11.2.4", "table_11_measures", "One versus another suits classes",
          "One versus another (OVA) is slightly better for classes with no order.",
          ova_suits_classes),
]
# fmt: on
