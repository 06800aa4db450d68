"""A whole analysis of one table, and its account in words."""

from copy import copy
from dataclasses import dataclass

import pandas as pd
from tabulate import tabulate

from svmir.core.sample import Sample
from svmir.core.summary import MOST_PREDICTORS, describe
from svmir.inference.evaluation import Evaluation
from svmir.inference.intervals import Intervals
from svmir.prediction.model import SDRModel
from svmir.wording import counted, listed, printable, quoted

LEVEL, FEWEST_LISTED = 0.05, 15
# A fit on all columns does clearly better if it gains this much R², and two standard errors.
CLEAR_GAIN = 0.05
_RIVALS = {"linear": "linear fit", "unreduced": "forest on all columns"}
SKILL_TITLE = "How well it predicts rows that it has not seen (R²: 1 is perfect, 0 is no help)"
TESTS_TITLE = "What each predictor adds to the others (a small p-value says that it matters)"


@dataclass(frozen=True)
class Analysis:
    """`sample` holds the encoded rows, and `judged` those of them that `evaluation` used."""

    model: SDRModel
    sample: Sample
    response_names: list[str]
    judged: Sample
    evaluation: Evaluation | None = None
    tests: pd.DataFrame | None = None
    intervals: Intervals | None = None

    def findings(self) -> list[str]:
        """What was found, how well it predicts, and which predictors matter."""
        sentences = [self._found()]
        if self.evaluation is not None:
            sentences += self._prediction(self.evaluation)
        if self.tests is not None:
            sentences.append(self._predictors(self.tests))
        return sentences

    def text(self, notices: list[str]) -> str:
        parts = ["\n".join(self.findings()), "\n".join(notices)]
        for title, rows in ((SKILL_TITLE, self.skill_rows()), (TESTS_TITLE, self.test_rows())):
            if rows:
                aligned = ["left", *["right"] * (len(rows[0]) - 1)]
                table = tabulate(rows, "firstrow", disable_numparse=True, colalign=aligned)
                parts.append(f"{title}\n{table}")
        return "\n\n".join([*filter(None, parts), self.details()])

    def details(self) -> str:
        # What was set aside is among the notices, where rows are named by their lines in the file.
        reducer = copy(self.model.reducer_)
        reducer.set_aside_ = []
        return describe(reducer, self.intervals)

    def skill_rows(self) -> list[list[str]]:
        """A table as text, with its headings first."""
        if self.evaluation is None:
            return []
        # Each fold chooses its own number of directions.
        most = "" if isinstance(self.model.reducer_.n_components, int) else "up to "
        names = _RIVALS | {"0 directions": "no direction", "1 direction": "1 direction"}
        return [["fit", "R²", "standard error"]] + [
            [
                names.get(row.Index, most + row.Index),
                f"{row.skill:z.3f}",
                f"{row.standard_error:.3f}",
            ]
            for row in self.evaluation.table.itertuples()
        ]

    def test_rows(self) -> list[list[str]]:
        if self.tests is None:
            return []
        tested = self.tests[self.tests["tested"]].sort_values("p_value", kind="stable")
        count = max(
            FEWEST_LISTED, min((tested["adjusted_p_value"] <= LEVEL).sum(), MOST_PREDICTORS)
        )
        rows = [
            [printable(row.Index, 40), _p_value(row.p_value), _p_value(row.adjusted_p_value)]
            for row in tested[:count].itertuples()
        ]
        if more := len(self.tests) - len(rows):
            rows.append([f"and {more:,} more", "", ""])
        return [["predictor", "p-value", f"adjusted for {counted(len(self.tests), 'test')}"], *rows]

    def _found(self) -> str:
        reducer, encoding, count = (
            self.model.reducer_,
            self.model.encoding_,
            self.model.n_components_,
        )
        given = [encoding.columns[j] for j in dict.fromkeys(encoding.sources[self.sample.given])]
        found = counted(count, "direction") if count else "no direction"
        verb = "found" if reducer.n_components == "auto" else "was asked for"
        return (
            f"{type(reducer).__name__} {verb} {found} for "
            f"{listed([*map(quoted, self.response_names)])}, from "
            f"{counted(len(self.sample.X), 'row')} and "
            f"{counted(len(encoding.columns) - len(given), 'predictor')}"
            + (f", given {listed(given)}." if given else ".")
        )

    def _prediction(self, evaluation: Evaluation) -> list[str]:
        own, rivals = evaluation.table.iloc[-3], evaluation.table.loc[list(_RIVALS)]
        subject = "With the given columns, it" if len(self.sample.given) else "It"
        style = "z.2f" if own.standard_error >= 0.005 else "z.3f"
        beside = "; ".join(f"{_RIVALS[name]} {x:{style}}" for name, x in rivals["skill"].items())
        skill = f"{own.skill:{style}} ± {own.standard_error:{style}}"
        sentences = [f"{subject} predicts unseen rows with R² = {skill} ({beside})."]
        p_value = f"(p {'' if evaluation.p_value < 0.001 else '= '}{_p_value(evaluation.p_value)})"
        if evaluation.p_value > LEVEL:
            doubt = ", so the directions may be noise" if self.model.n_components_ else ""
            return [*sentences, f"These data do not show any relation {p_value}{doubt}."]
        sentences.append(f"Chance alone would rarely give a relation this strong {p_value}.")
        best = rivals["skill"].idxmax()
        error = max(own.standard_error, rivals.loc[best, "standard_error"])
        if rivals.loc[best, "skill"] - max(own.skill, 0) > max(CLEAR_GAIN, 2 * error):
            sentences.append(f"The {_RIVALS[best]} does clearly better: this fit misses structure.")
        return sentences

    def _predictors(self, tests: pd.DataFrame) -> str:
        matter = tests[tests["adjusted_p_value"] <= LEVEL].sort_values("p_value", kind="stable")
        if len(matter):
            return (
                f"Predictors that matter, once the others are known: {listed(list(matter.index))}."
            )
        related = self.evaluation is not None and self.evaluation.p_value <= LEVEL
        hidden = " Predictors that are alike can hide each other." * (
            related and not len(self.sample.given)
        )
        return f"No single predictor is shown to add to the others.{hidden}"


def _p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"
