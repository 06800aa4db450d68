"""The questions that the papers leave open, and those that this project answers."""

from collections.abc import Iterator

import pandas as pd

from reproduction.findings.rows import Finding, dissertation, second_paper
from reproduction.findings.theorems import measured, worst_events
from reproduction.theorems.simulate import HOLDS
from reproduction.theorems.statements import STATEMENTS

_NOT_TRIED = "We do not answer this."
# By key: the place, the title, the question, and our check that answers it.
_ANSWERED = {
    "three-components": (
        "section 5.6.1",
        "The order of three components",
        "What is the chance that three components correlate with the response in a given order?",
        "check-section-5-6-1-three",
    ),
    "squared-components": (
        "sections 3.3.1 and 3.4",
        "An exact law for squared components",
        "Is there an exact law for the squares of principal components?",
        "check-section-3-3-1-exact-quadratic",
    ),
}
# By key: the place, the title, the question, and what we can say.
_OPEN = {
    "unique-median": (
        dissertation("sections 2.2, 3.4 and 6.1"),
        "When the condition on the median holds",
        "With several responses, when does the ratio in the theorems have a unique median of 1?",
        "We do not answer this. Our checks of those theorems simulate only their conclusions.",
    ),
    "several-responses": (
        dissertation("sections 2.2 and 3.4"),
        "An exact law for several responses",
        "Is there an exact formula, like the arctan law, when there are several responses?",
        _NOT_TRIED,
    ),
    "information": (
        dissertation("section 6.1"),
        "Information beyond the normal linear model",
        "Do earlier components share more information with the response in other models?",
        "We do not answer this. In the normal linear model, information ranks the components just "
        "as correlation does.",
    ),
    "dependent-coefficients": (
        dissertation("section 6.1"),
        "Coefficients that depend on the predictors",
        "What bound holds if the coefficients are not independent of the predictors?",
        "We do not answer this. The control of Theorem 1.6.1 tries one such dependence.",
    ),
    "several-directions": (
        dissertation("section 6.1"),
        "More than one direction",
        "Does the arctan law extend to a response that depends on several directions?",
        _NOT_TRIED,
    ),
    "dimension": (
        dissertation("section 12.1"),
        "SVMIR's number of directions, and their distribution",
        "How many of SVMIR's directions are significant, and what is their asymptotic "
        "distribution?",
        "The audit does not study this. The library can choose the number, and gives intervals.",
    ),
    "quantile-regression": (
        dissertation("section 12.1"),
        "Quantile regression",
        "Can the hyperplanes reduce dimension for quantile regression?",
        _NOT_TRIED,
    ),
    "other-responses": (
        second_paper("section 4"),
        "Curves as responses, and kernel components",
        "Does the tendency hold when the response is also a curve, or for nonlinear components?",
        "We do not answer the first part. The dissertation's Chapter 5 treats kernel components.",
    ),
}


def questions(checks: pd.DataFrame) -> Iterator[Finding]:
    worst = worst_events(checks)
    for key, (place, title, question, check) in _ANSWERED.items():
        row = worst.loc[check]
        yield Finding(
            id=f"question-{key}",
            kind="question",
            study="theorems",
            place=dissertation(place),
            title=title,
            statement=question,
            evidence=f"{STATEMENTS[row['result']]} {measured(row)}",
            verdict="answered" if row["outcome"] == HOLDS else "open",
            see=check,
        )
    for key, (place, title, question, evidence) in _OPEN.items():
        yield Finding(
            id=f"question-{key}",
            kind="question",
            study="theorems" if place.startswith(dissertation("")) else "hilbert",
            place=place,
            title=title,
            statement=question,
            evidence=evidence,
            verdict="open",
        )
