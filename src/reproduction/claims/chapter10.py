"""What Chapters 10 and 12 say of the simulations, judged on the variant that was run."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from reproduction.claims.judging import SMALL, Claim, Finding, tally

RIVALS = ["SIR", "SAVE", "DR"]
_CLEARLY = "by over three standard errors"


def _means(summary: pd.DataFrame, *tables: str, value: str = "mean") -> pd.DataFrame:
    """The printed layout: a row for each model and level, and the printed columns."""
    rows = summary[(summary["variant"] == "as_run") & summary["table"].isin(tables)]
    rows = rows.assign(model="Model " + rows["model"])
    index = ["model", "row", "table"][: 1 + min(len(tables), 2)]
    return rows.pivot(index=index, columns="column", values=value)


def _margins(summary: pd.DataFrame, *tables: str) -> pd.DataFrame:
    """Three standard errors of each mean. Those of two means add in quadrature."""
    return 3 * _means(summary, *tables, value="mean_se")


def _lead(summary: pd.DataFrame, *tables: str) -> pd.DataFrame:
    """How far SVMIR is ahead of each rival, in units of their combined margins."""
    means, margins = _means(summary, *tables), _margins(summary, *tables)
    combined = np.sqrt((margins[RIVALS] ** 2).add(margins["SVMIR"] ** 2, axis=0))
    return means[RIVALS].sub(means["SVMIR"], axis=0) / combined


def _rise(
    summary: pd.DataFrame, first: tuple[str, str | None], second: tuple[str, str | None]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The change in distance between two (table, row or every row), and its margin."""
    parts = []
    for table, row in (first, second):
        frames = _means(summary, table), _margins(summary, table)
        parts.append([frame.xs(row, level="row") if row else frame for frame in frames])
    (before, margin_before), (after, margin_after) = parts
    return after - before, np.hypot(margin_before, margin_after)


def _models(*numbers: int) -> list[str]:
    return [f"Model {number}" for number in numbers]


def _span(values: Iterable[float]) -> str:
    ordered = sorted(values)
    return f"{ordered[0]:z.2f} to {ordered[-1]:z.2f}"


def as_good_as_the_best(summary: pd.DataFrame) -> Finding:
    holds = (_lead(summary, "10.1").min(axis=1) > -1).groupby("model").all()
    return tally(holds, f"Models in which no rival is ahead {_CLEARLY}, at any σ", "most")


def second_moments_win(summary: pd.DataFrame) -> Finding:
    lead = _lead(summary, "10.1").loc[_models(4), ["SAVE", "DR"]]
    return tally(lead.max(axis=1) < -1, f"Rows of Model 4 in which both are ahead {_CLEARLY}")


def best_under_variance_outliers(summary: pd.DataFrame) -> Finding:
    holds = _lead(summary, "10.2").min(axis=1) > 1
    return tally(holds, f"Rows of Table 10.2 in which it is ahead of all three {_CLEARLY}")


def no_worse_under_mean_outliers(summary: pd.DataFrame) -> Finding:
    holds = _lead(summary, "10.4").min(axis=1) > -1
    return tally(holds, f"Rows of Table 10.4 in which no rival is ahead {_CLEARLY}")


def unaffected_by_outliers(summary: pd.DataFrame) -> Finding:
    rises = [_rise(summary, ("10.1", None), (table, None))[0] for table in ("10.2", "10.4")]
    rise = pd.concat(rises).drop(_models(5))
    detail = (
        f"It rises by {rise['SVMIR'].mean():.2f} on average, and SIR's by "
        f"{rise['SIR'].mean():.2f}. Model 5 is left out, since no method estimates it."
    )
    what = f"Rows of Tables 10.2 and 10.4 in which its distance rises by at most {SMALL}"
    return tally(rise["SVMIR"] <= SMALL, what, detail=detail)


def variance_levels_off(summary: pd.DataFrame) -> Finding:
    rise = _rise(summary, ("10.3", "50"), ("10.3", "200"))[0]["SVMIR"]
    what = f"Models in which SVMIR's distance rises by at most {SMALL} from 50 to 200"
    return tally(rise <= SMALL, what, detail=f"It changes by {_span(rise)}.")


def kind_of_outlier(summary: pd.DataFrame) -> Finding:
    rise, margin = (frame["SVMIR"] for frame in _rise(summary, ("10.2", None), ("10.4", None)))
    holds = pd.concat([(rise < -margin).loc[_models(2, 3)], (rise > margin).loc[_models(1, 4)]])
    return tally(holds, f"Rows in which Tables 10.2 and 10.4 differ that way {_CLEARLY}")


def mean_hurts(summary: pd.DataFrame) -> Finding:
    rise, margin = _rise(summary, ("10.5", "2"), ("10.5", "100"))
    what = f"Models in which SVMIR's distance rises {_CLEARLY} from mean 2 to mean 100"
    return tally((rise > margin)["SVMIR"], what)


def mean_helps_save(summary: pd.DataFrame) -> Finding:
    rise, margin = _rise(summary, ("10.5", "2"), ("10.5", "100"))
    what = f"Models in which SAVE's distance falls {_CLEARLY} from mean 2 to mean 100"
    return tally((rise < -margin)["SAVE"], what, "some")


def robust_covariance_is_free(summary: pd.DataFrame) -> Finding:
    rise = _rise(summary, ("10.1", None), ("10.6", None))[0]
    what = f"Cells of Table 10.6 within {SMALL} of Table 10.1"
    detail = f"DR's distance changes by {_span(rise['DR'])}."
    return tally(rise.abs().T.stack([0, 1]) <= SMALL, what, detail=detail)


def robust_covariance_helps_svmir(summary: pd.DataFrame) -> Finding:
    rise, margin = (frame["SVMIR"] for frame in _rise(summary, ("10.4", None), ("10.7", None)))
    holds = pd.concat([(rise < -margin).loc[_models(1)], rise.drop(_models(1)).abs() <= SMALL])
    return tally(holds, f"Rows of Table 10.7 clearly below, or else within {SMALL} of, Table 10.4")


def robust_covariance_hurts_rivals(summary: pd.DataFrame) -> Finding:
    rise, margin = _rise(summary, ("10.4", None), ("10.7", None))
    holds = (rise > margin)[RIVALS].stack()
    return tally(holds, f"Their cells of Table 10.7 above Table 10.4 {_CLEARLY}")


def dimension_has_no_effect(summary: pd.DataFrame) -> Finding:
    rise = _rise(summary, ("10.8", "10"), ("10.8", "100"))[0]["SVMIR"]
    what = f"Models in which its distance rises by at most {SMALL} from p = 10 to 100"
    return tally(rise <= SMALL, what, detail=f"It changes by {_span(rise)}.")


def competitive_in_high_dimension(summary: pd.DataFrame) -> Finding:
    means = _means(summary, "10.8", "10.9")
    holds = means["SVMIR"] <= means[RIVALS].min(axis=1) + SMALL
    return tally(holds, f"Rows of Tables 10.8 and 10.9 within {SMALL} of the best", "most")


def cost_matters_little(summary: pd.DataFrame) -> Finding:
    means = _means(summary, "10.10").drop(_models(1))
    spread = means.max(axis=1) - means.min(axis=1)
    what = f"Rows of Models 2 to 5 that span at most {SMALL} over C"
    return tally(spread <= SMALL, what, detail=f"The widest spans {spread.max():.2f}.")


def slices_help_up_to_ten(summary: pd.DataFrame) -> Finding:
    means = _means(summary, "10.11").loc[_models(1, 2, 3)]
    gain, early = (means["slices = 2"] - means[f"slices = {count}"] for count in (50, 10))
    what = "Rows that gain from 2 to 50 slices, with over half of the gain made by 10"
    return tally((gain > 0) & (early > gain / 2), what)


# fmt: off
CLAIMS = [
    Claim("10.2", "SVMIR is at least as good as the best other method in most models.",
          as_good_as_the_best),
    Claim("10.2", "SAVE and DR beat SVMIR on Model 4.", second_moments_win),
    Claim("10.3.1", "SVMIR beats the other methods when outliers have a large variance.",
          best_under_variance_outliers),
    Claim("10.3.1", "The outliers' variance has little effect beyond 50.", variance_levels_off),
    Claim("10.3.2", "SVMIR is also the robust choice when outliers have another mean.",
          no_worse_under_mean_outliers),
    Claim("10.3.2", "Outliers in mean hurt SVMIR less than outliers in variance in Models 2 and 3, "
          "and more in Models 1 and 4.", kind_of_outlier),
    Claim("10.3.2", "Performance falls as the outliers' mean moves away.", mean_hurts),
    Claim("10.3.2", "SAVE sometimes improves as that mean grows.", mean_helps_save),
    Claim("10.4", "Without outliers, the robust covariance changes little for any method.",
          robust_covariance_is_free),
    Claim("10.4", "With outliers, it improves SVMIR on Model 1 and changes little elsewhere.",
          robust_covariance_helps_svmir),
    Claim("10.4", "With outliers, it harms SIR, SAVE and DR.", robust_covariance_hurts_rivals),
    Claim("10.5", "More predictors do not affect SVMIR's performance.", dimension_has_no_effect),
    Claim("10.5", "With more predictors SVMIR is mostly the best, or near it.",
          competitive_in_high_dimension),
    Claim("10.6", "The cost C matters little, except in Model 1.", cost_matters_little),
    Claim("10.7", "More slices help Models 1 to 3, mostly up to ten.", slices_help_up_to_ten),
    Claim("12", "SVMIR is robust to outliers, which do not affect its estimate.",
          unaffected_by_outliers),
]
# fmt: on
