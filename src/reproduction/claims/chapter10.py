"""What Chapter 10 says of its simulations, judged on the variant that was run."""

import pandas as pd

from reproduction.claims.distances import RIVALS, Tables
from reproduction.claims.judging import SMALL, Claim, Judgement, listed, span, tally


def _models(*numbers: int) -> list[str]:
    return [f"Model {number}" for number in numbers]


def as_good_as_the_best(tables: Tables) -> Judgement:
    means = tables["10.1"].values
    holds = (means["SVMIR"] <= means[RIVALS].min(axis=1) + SMALL).groupby("model").all()
    sentence = f"In {{}} models SVMIR is the best or within {SMALL} of it, at every level of noise."
    return tally(holds, sentence, "most")


def second_moments_win(tables: Tables) -> Judgement:
    lead = tables["10.1"].lead().loc[_models(4), ["SAVE", "DR"]]
    return tally(lead.max(axis=1) < -1, "Both are clearly ahead at {} levels of noise.")


def best_under_variance_outliers(tables: Tables) -> Judgement:
    holds = tables["10.2"].lead().min(axis=1) > 1
    return tally(holds, "SVMIR is clearly ahead of all three in {} rows of Table 10.2.")


def no_worse_under_mean_outliers(tables: Tables) -> Judgement:
    holds = tables["10.4"].lead().min(axis=1) > -1
    return tally(holds, "No rival is clearly ahead in {} rows of Table 10.4.")


def variance_levels_off(tables: Tables) -> Judgement:
    at = {level: tables["10.3"].at(level) for level in ("5", "50", "200")}
    early = at["5"].rise_to(at["50"])[0]["SVMIR"]
    late, margin = (frame["SVMIR"] for frame in at["50"].rise_to(at["200"]))
    sentence = (
        "The author calls the effect from variance 5 to 50 small. In {} models the rise in SVMIR's "
        "distance from 50 to 200 is not clearly greater than that."
    )
    detail = f"The later rise is {span(late)}, against {span(early)} for the earlier."
    return tally(late <= early + margin, sentence, detail=detail)


def kind_of_outlier(tables: Tables) -> Judgement:
    rise, margin = (frame["SVMIR"] for frame in tables["10.2"].rise_to(tables["10.4"]))
    holds = pd.concat([(rise < -margin).loc[_models(2, 3)], (rise > margin).loc[_models(1, 4)]])
    return tally(holds, "Tables 10.2 and 10.4 clearly differ that way in {} rows.")


def mean_hurts(tables: Tables) -> Judgement:
    rise, margin = tables["10.5"].at("2").rise_to(tables["10.5"].at("100"))
    sentence = "SVMIR's distance clearly rises from mean 2 to mean 100 in {} models."
    return tally((rise > margin)["SVMIR"], sentence)


def mean_helps_save(tables: Tables) -> Judgement:
    rise, margin = tables["10.5"].at("2").rise_to(tables["10.5"].at("100"))
    sentence = "SAVE's distance clearly falls from mean 2 to mean 100 in {} models."
    return tally((rise < -margin)["SAVE"], sentence, "some")


def robust_covariance_is_free(tables: Tables) -> Judgement:
    rise = tables["10.1"].rise_to(tables["10.6"])[0]
    sentence = f"In {{}} cells Table 10.6 is within {SMALL} of Table 10.1."
    detail = f"The largest change is {listed(rise.abs().max())}."
    return tally(rise.abs().T.stack([0, 1]) <= SMALL, sentence, detail=detail)


def robust_covariance_helps_svmir(tables: Tables) -> Judgement:
    rise, margin = (frame["SVMIR"] for frame in tables["10.4"].rise_to(tables["10.7"]))
    holds = pd.concat([(rise < -margin).loc[_models(1)], rise.drop(_models(1)).abs() <= SMALL])
    sentence = (
        f"In {{}} rows Table 10.7 is clearly below Table 10.4 for Model 1, and within {SMALL} of "
        "it for the others."
    )
    return tally(holds, sentence)


def robust_covariance_hurts_rivals(tables: Tables) -> Judgement:
    rise, margin = tables["10.4"].rise_to(tables["10.7"])
    sentence = "In {} of their cells Table 10.7 is clearly above Table 10.4."
    return tally((rise > margin)[RIVALS].stack(), sentence)


def competitive_in_high_dimension(tables: Tables) -> Judgement:
    means = pd.concat([tables[name].values for name in ("10.8", "10.9")])
    rise = tables["10.8"].at("10").rise_to(tables["10.8"].at("100"))[0]["SVMIR"]
    sentence = f"SVMIR is within {SMALL} of the best method in {{}} rows of Tables 10.8 and 10.9."
    detail = (
        "The claim is about its standing among the methods. Its own distance changes by "
        f"{span(rise)} from 10 predictors to 100."
    )
    return tally(means["SVMIR"] <= means[RIVALS].min(axis=1) + SMALL, sentence, "most", detail)


def cost_matters_little(tables: Tables) -> Judgement:
    means = tables["10.10"].values.drop(_models(1))
    spread = means.max(axis=1) - means.min(axis=1)
    sentence = (
        f"In {{}} rows of Models 2 to 4 the distance varies by at most {SMALL} with the cost."
    )
    return tally(spread <= SMALL, sentence, detail=f"The widest variation is {spread.max():.2f}.")


def slices_help_up_to_ten(tables: Tables) -> Judgement:
    means = tables["10.11"].values.loc[_models(1, 2, 3)]
    gain, early = (means["slices = 2"] - means[f"slices = {count}"] for count in (50, 10))
    sentence = "In {} rows 50 slices beat 2, and over half of the gain is made by 10."
    return tally((gain > 0) & (early > gain / 2), sentence)


# fmt: off
CLAIMS = [
    Claim("10.2", "table_10_1", "As good as the best rival",
          "In most models SVMIR is at least as good as the best of SIR, SAVE and DR.",
          as_good_as_the_best),
    Claim("10.2", "table_10_1", "Two rivals win on Model 4",
          "SAVE and DR do slightly better than SVMIR on Model 4.", second_moments_win),
    Claim("10.3.1", "table_10_2", "Best under outliers of large variance",
          "SVMIR beats SIR, SAVE and DR when some rows have a large variance.",
          best_under_variance_outliers),
    Claim("10.3.1", "table_10_3", "The outliers' variance matters less beyond 50",
          "Raising the outliers' variance from 5 to 50 has a small effect on SVMIR, and raising it "
          "further has little more.", variance_levels_off),
    Claim("10.3.2", "table_10_4", "Robust to outliers in mean",
          "SVMIR is also robust when the outliers have another mean.",
          no_worse_under_mean_outliers),
    Claim("10.3.2", "table_10_2 table_10_4", "Which outliers hurt more",
          "Outliers in mean hurt SVMIR less than outliers in variance in Models 2 and 3, and more "
          "in Models 1 and 4.", kind_of_outlier),
    Claim("10.3.2", "table_10_5", "Farther outliers hurt more",
          "Performance falls as the outliers' mean moves away.", mean_hurts),
    Claim("10.3.2", "table_10_5", "Farther outliers can help SAVE",
          "SAVE sometimes improves as the outliers' mean moves away.", mean_helps_save),
    Claim("10.4", "table_10_6", "A robust covariance costs little",
          "Without outliers, a robust estimate of the covariance changes little for any method.",
          robust_covariance_is_free),
    Claim("10.4", "table_10_7", "A robust covariance helps SVMIR on Model 1",
          "With outliers, a robust covariance improves SVMIR on Model 1 and changes little "
          "elsewhere.", robust_covariance_helps_svmir),
    Claim("10.4", "table_10_7", "A robust covariance harms the rivals",
          "With outliers, a robust covariance harms SIR, SAVE and DR.",
          robust_covariance_hurts_rivals),
    Claim("10.5", "table_10_8 table_10_9", "Competitive with more predictors",
          "More predictors do not affect SVMIR, in that it mostly stays the best method or "
          "comparable to the best.", competitive_in_high_dimension),
    Claim("10.6", "table_10_10", "The cost matters little",
          "The cost of misclassification matters little, except in Model 1.", cost_matters_little),
    Claim("10.7", "table_10_11", "More slices help, up to ten",
          "More slices help Models 1 to 3, mostly up to ten.", slices_help_up_to_ten),
]
# fmt: on
