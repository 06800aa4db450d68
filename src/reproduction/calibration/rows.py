"""A row of results/calibration.csv."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

RIGHT, WRONG, GUESS = "right", "wrong", "guess"
_OUTCOMES = {RIGHT: "objects in", WRONG: "notices in", GUESS: "passes it in"}


@dataclass(frozen=True)
class Rule:
    key: str
    title: str
    study: str

    def measured(
        self,
        truth: str,
        situation: str,
        rates: ArrayLike,
        each: int = 1,
        nominal: float = math.nan,
    ) -> dict[str, object]:
        """The row for independent `rates` of acting, each of which covers `each` trials.

        `situation` is a clause, such as "the printed mean is wrong by 0.1".
        """
        values = np.asarray(rates, dtype=float)
        trials, rate, se = each * len(values), math.nan, math.nan
        statement = f"The case where {situation} was not run."
        if trials:
            rate, se = values.mean(), values.std() / math.sqrt(max(len(values) - 1, 1))
            outcome = f"{_OUTCOMES[truth]} {percent(rate)} of {trials:,} cases"
            statement = f"When {situation}, the rule {outcome}."
        return {
            **{"rule": self.key, "title": self.title, "study": self.study, "truth": truth},
            **{"situation": f"{situation[0].upper()}{situation[1:]}.", "trials": trials},
            **{"rate": rate, "se": se, "nominal": nominal, "statement": statement},
        }


def percent(rate: float) -> str:
    return f"{rate:.2%}" if 0 < rate < 0.01 else f"{rate:.1%}".replace(".0%", "%")
