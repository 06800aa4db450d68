"""Claims that the Brownian-motion study and the theorem checks bear on."""

import pandas as pd

from reproduction.claims.judging import Claim, Finding, tally

# What "close" and "relatively small" allow, as a share of the number of components.
NEAR = 1 / 3


def most_pairs_meet_it(pairs: pd.DataFrame) -> Finding:
    detail = (
        "X and g have the same covariance, so (4) is an exact tie in the population, and the "
        "study measures the bias of sample eigenvalues. With Theorem 6's ratio the right way up, "
        f"{(pairs['corrected_frequency'] > 0.5).mean():.1%} of the pairs meet the condition."
    )
    return tally(pairs["frequency"] > 0.5, "Pairs that meet it in most repeats", "most", detail)


def failures_are_early_and_close(pairs: pd.DataFrame) -> Finding:
    failing, limit = pairs[pairs["frequency"] <= 0.5], int(NEAR * pairs["j"].max())
    holds = (failing["i"] <= limit) & (failing["j"] - failing["i"] <= limit)
    return tally(holds, f"Failing pairs with both i and j − i at most {limit}", "most")


def distance_helps(pairs: pd.DataFrame) -> Finding:
    ranks = pairs.assign(distance=pairs["j"] - pairs["i"]).rank()
    with_distance, with_j = (ranks["frequency"].corr(ranks[name]) for name in ("distance", "j"))
    detail = f"Rank correlation with j − i is {with_distance:.2f}; with j alone it is {with_j:.2f}."
    return tally(pd.Series([with_distance > 0]), "The frequency rises with j − i", detail=detail)


def ellipticity_is_not_needed(checks: pd.DataFrame) -> Finding:
    rows = checks[(checks["result"] == "9.1.2") & (checks["role"] == "control")].set_index("event")
    what = "Coordinates of the normal that stay unbiased when one predictor curves with another"
    detail = f"The first is positive in {rows['frequency'].iloc[0]:.0%} of the samples, not half."
    return tally(rows["z"].abs() <= rows["z_limit"], what, detail=detail)


# fmt: off
HILBERT_CLAIMS = [
    Claim("3", "For Brownian X and g, most pairs of components meet inequality (4).",
          most_pairs_meet_it),
    Claim("3", "Pairs that fail it are mostly early and close together.",
          failures_are_early_and_close),
    Claim("3", "The further apart two components are, the more often they meet it.",
          distance_helps),
]
THEOREM_CLAIMS = [
    Claim("12", "Predictors that are not elliptical do not mislead SVMIR.",
          ellipticity_is_not_needed),
]
# fmt: on
