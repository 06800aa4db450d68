"""The five advantages that Chapter 12 claims for SVMIR over SIR, SAVE and DR."""

import pandas as pd

from reproduction.claims.distances import RIVALS, Means, Tables
from reproduction.claims.judging import SMALL, Claim, Judgement, joined, listed, tally

_CONTAMINATED = ("10.2", "10.4")
KERNEL = "Kernel SVMIR, LVR"


def _rise(tables: Tables) -> pd.DataFrame:
    return pd.concat([tables["10.1"].rise_to(tables[name])[0] for name in _CONTAMINATED])


def robust_to_outliers(tables: Tables) -> Judgement:
    lead = pd.concat([tables[name].lead() for name in _CONTAMINATED]).groupby("model").mean()
    sentence = (
        "With the outliers of Tables 10.2 and 10.4, SVMIR is on average ahead in {} pairings of a "
        "model and a rival."
    )
    detail = f"The outliers raise the mean distance by {listed(_rise(tables).mean())}."
    return tally(lead.stack() > 0, sentence, detail=detail)


def unaffected_by_outliers(tables: Tables) -> Judgement:
    rise = _rise(tables)["SVMIR"]
    sentence = f"Outliers raise SVMIR's distance by at most {SMALL} in {{}} rows of the two tables."
    detail = f"On average they raise it by {rise.mean():.2f}, and at most by {rise.max():.2f}."
    return tally(rise <= SMALL, sentence, detail=detail)


def _holds_its_own(designs: dict[str, Means], names: list[str]) -> Judgement:
    (means,) = designs.values()
    values, lead = means.values[["SVMIR", *RIVALS]], means.lead().loc[names, RIVALS].T.stack()
    sentence = (
        f"We compare SVMIR with each rival on {joined(names)} predictors. It is level or ahead in "
        f"{{}} comparisons, and clearly ahead in {(lead > 1).sum()}."
    )
    detail = (
        f"Over these designs the distance averages {listed(values.loc[names].mean())}. With normal "
        f"predictors it is {listed(values.loc['normal'])}."
    )
    return tally(lead > -1, sentence, detail=detail)


def robust_without_ellipticity(designs: dict[str, Means]) -> Judgement:
    return _holds_its_own(designs, ["curved", "skewed", "uniform"])


def robust_to_binary_predictors(designs: dict[str, Means]) -> Judgement:
    return _holds_its_own(designs, ["rare binary", "half binary", "all binary"])


def needs_no_inverse(designs: dict[str, Means]) -> Judgement:
    (means,) = designs.values()
    sentence = (
        "With twice as many predictors as rows, SVMIR is clearly ahead of {} alternatives: a "
        "random guess, and each rival with a generalised inverse."
    )
    wide = means.values.loc["wide"].rename({"Chance": "the guess"})
    detail = (
        f"The distance is {listed(wide)}, so SVMIR gets "
        f"{1 - wide['SVMIR'] / wide['the guess']:.0%} of the way from a guess to the truth. Its "
        "objective needs no inverse, but then has many minimisers, and we take the shortest."
    )
    return tally(means.lead().loc["wide"] > 1, sentence, detail=detail)


def extracts_nonlinear_features(agreements: pd.DataFrame) -> Judgement:
    # One less the agreement is a distance, so that less is better here too.
    rows = agreements.assign(mean=1 - agreements["agreement"].fillna(0))
    cells = rows.groupby(["predictor", "method"])["mean"].agg(mean="mean", mean_se="sem")
    means = Means.of(cells.reset_index(), ["predictor"], "method")
    kept = {KERNEL: "SVMIR", "SIR": "SIR", "DR": "DR"}
    lead = Means(*(frame[list(kept)].rename(columns=kept) for frame in means)).lead()
    overall = 1 - means.values[[KERNEL, "SIR", "DR", "Polynomial SIR", "Kernel SIR"]].mean()
    sentence = "With a kernel, SVMIR is clearly ahead of SIR and DR on {} nonlinear predictors."
    detail = (
        "The rank correlation with the true predictor on new rows averages "
        f"{listed(overall.rename({KERNEL: 'kernel SVMIR'}))}. The dissertation has no such "
        "simulation, so the designs are ours."
    )
    return tally(lead.min(axis=1) > 1, sentence, detail=detail)


# fmt: off
OUTLIER_CLAIMS = [
    Claim("12", "table_10_2 table_10_4", "More robust to outliers than its rivals",
          "SVMIR is robust against outliers, and does better in their presence than SIR, SAVE and "
          "DR.", robust_to_outliers,
          headlines=("SVMIR withstands outliers better than the three older methods",
                     "SVMIR withstands outliers no better than the three older methods")),
    Claim("12", "table_10_2 table_10_4", "Not affected by outliers",
          "The hyperplane depends only on the rows near it, so outliers will not affect SVMIR's "
          "estimate.", unaffected_by_outliers, see="claim-robust-to-outliers",
          headlines=("Outliers leave SVMIR's estimate where it was",
                     "Outliers do move SVMIR's estimate, contrary to the dissertation")),
]
DESIGN_CLAIMS = [
    Claim("12", "table_12_advantages", "No inverse, so more predictors than rows",
          "Unlike its rivals, SVMIR needs no inverse of the covariance, and so serves when there "
          "are more predictors than rows.", needs_no_inverse, see="erratum-section-8-8"),
    Claim("12", "table_12_advantages", "Robust without ellipticity",
          "An advantage over its rivals is that SVMIR is robust when the predictors are not "
          "elliptical.", robust_without_ellipticity, see="check-theorem-9-1-2-normal-curved"),
    Claim("12", "table_12_advantages", "Robust to binary predictors",
          "An advantage over its rivals is that SVMIR is robust to binary predictors.",
          robust_to_binary_predictors, see="claim-svmir-is-not-driven claim-rivals-are-driven"),
]
KERNEL_CLAIMS = [
    Claim("12", "table_nonlinear figure_nonlinear", "Nonlinear features",
          "With a kernel, SVMIR extracts nonlinear features, which its linear rivals cannot.",
          extracts_nonlinear_features),
]
# fmt: on
