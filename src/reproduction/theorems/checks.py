"""Which setting checks which result, and the controls that break one of its assumptions."""

import re
from dataclasses import dataclass

# "theorem" and "as printed" meet the stated assumptions. The second is where we expect the printed
# statement to be wrong, and "restated" mends it. "answer" is a law that the author leaves open.
THEOREM, AS_PRINTED, RESTATED = "theorem", "as printed", "restated"
CONTROL, ANSWER = "control", "answer"
EQUALITY, INEQUALITY = "equals the law", "exceeds ½"
SECOND_PAPER = "Jones and Artemiou, "


@dataclass(frozen=True)
class Check:
    family: str
    result: str
    role: str
    claim: str
    setting: str

    @property
    def id(self) -> str:
        result = self.result.replace(SECOND_PAPER, "second ")
        return re.sub("[^a-z0-9]+", "-", f"check {result} {self.setting}".lower())


def _family(name: str, *rows: tuple[str, str, str, str]) -> list[Check]:
    return [Check(name, *row) for row in rows]


CHECKS = [
    *_family(
        "Linear model",
        ("Theorem 1.6.1", THEOREM, INEQUALITY, "permuted"),
        ("Theorem 1.6.1", CONTROL, INEQUALITY, "dependent"),
        ("Theorem 1.8.1", AS_PRINTED, EQUALITY, "permuted"),
        ("Theorem 1.8.1", AS_PRINTED, EQUALITY, "permuted-constant"),
        ("Theorem 1.8.1", RESTATED, EQUALITY, "permuted-spherical"),
        ("Theorem 1.8.1", RESTATED, EQUALITY, "rotated"),
        ("Theorem 2.1.1", THEOREM, INEQUALITY, "spherical"),
        ("Theorem 2.1.1", CONTROL, INEQUALITY, "not-spherical"),
        ("Theorem 2.2.1", THEOREM, INEQUALITY, "two"),
        ("Theorem 2.2.1", CONTROL, INEQUALITY, "two-not-spherical"),
        ("Corollary 2.2.1", THEOREM, INEQUALITY, "two-permuted"),
        ("Corollary 2.2.2", THEOREM, INEQUALITY, "two-permuted"),
    ),
    *_family(
        "Beyond the linear model",
        ("Theorem 3.1.1", THEOREM, INEQUALITY, "bounded"),
        ("Theorem 3.1.1", CONTROL, INEQUALITY, "skewed"),
        ("Corollary 3.1.1", THEOREM, EQUALITY, "bounded"),
        ("Corollary 3.1.1", CONTROL, EQUALITY, "skewed"),
        ("Corollary 3.1.2", THEOREM, INEQUALITY, "bounded-ones"),
        ("Corollary 3.1.3", THEOREM, EQUALITY, "bounded-permuted"),
        ("Corollary 3.1.3", CONTROL, EQUALITY, "bounded-ones"),
        ("Theorem 3.1.2", THEOREM, INEQUALITY, "bounded-two"),
        ("Corollary 3.1.4", THEOREM, INEQUALITY, "bounded-two-permuted"),
        ("Theorem 3.2.1", THEOREM, INEQUALITY, "mean"),
        ("Corollary 3.2.1", THEOREM, EQUALITY, "mean"),
        ("Corollary 3.2.2", THEOREM, INEQUALITY, "mean-permuted"),
        ("Corollary 3.2.3", THEOREM, EQUALITY, "mean-permuted"),
        ("Theorem 3.2.2", THEOREM, INEQUALITY, "mean-two"),
        ("Corollary 3.2.4", THEOREM, INEQUALITY, "bounded-two-permuted"),
    ),
    *_family(
        "Squared components",
        ("Theorem 3.3.1", AS_PRINTED, INEQUALITY, "exact-linear"),
        ("Theorem 3.3.1", RESTATED, INEQUALITY, "squared"),
        ("Theorem 3.3.1", CONTROL, INEQUALITY, "nearly-binary"),
        ("Corollary 3.3.1", AS_PRINTED, INEQUALITY, "exact-linear-random"),
        ("Corollary 3.3.1", RESTATED, INEQUALITY, "squared-permuted"),
        ("Theorem 3.3.2", THEOREM, INEQUALITY, "squared-two"),
        ("Corollary 3.3.2", THEOREM, INEQUALITY, "squared-two-permuted"),
        ("Section 3.3.1", ANSWER, EQUALITY, "exact-quadratic"),
    ),
    *_family(
        "Information",
        ("Theorem 4.1.1", THEOREM, INEQUALITY, "plane"),
        ("Theorem 4.2.1", THEOREM, INEQUALITY, "information"),
        ("Theorem 4.2.1", CONTROL, INEQUALITY, "information-not-spherical"),
        ("Corollary 4.2.1", THEOREM, INEQUALITY, "information-permuted"),
        ("Corollary 4.2.2", THEOREM, EQUALITY, "information"),
        ("Corollary 4.2.3", AS_PRINTED, EQUALITY, "information-permuted"),
    ),
    *_family(
        "Kernel components",
        ("Theorem 5.5.1", THEOREM, EQUALITY, "kernel"),
        ("Theorem 5.5.1", CONTROL, EQUALITY, "kernel-decaying"),
        ("Corollary 5.5.1", THEOREM, EQUALITY, "kernel-random"),
        ("Theorem 5.6.1", THEOREM, EQUALITY, "any-relation"),
        ("Theorem 5.6.1", CONTROL, EQUALITY, "nothing-random"),
        ("Corollary 5.6.1", THEOREM, EQUALITY, "random-relation"),
        ("Theorem 5.7.1", THEOREM, EQUALITY, "binary"),
        ("Theorem 5.7.1", THEOREM, EQUALITY, "bounded-permuted"),
    ),
    *_family(
        "Three components",
        ("Section 5.6.1", ANSWER, EQUALITY, "three"),
        ("Section 5.6.1", CONTROL, EQUALITY, "independent-pairs"),
    ),
    *_family(
        "Hyperplanes",
        ("Theorem 9.0.1", THEOREM, EQUALITY, "objective"),
        ("Theorem 9.0.1", CONTROL, EQUALITY, "standard-objective"),
        ("Theorem 9.1.1", THEOREM, EQUALITY, "reflection"),
        ("Theorem 9.1.1", CONTROL, EQUALITY, "reflection-curved"),
        ("Theorem 9.1.2", THEOREM, EQUALITY, "normal"),
        ("Theorem 9.1.2", CONTROL, EQUALITY, "normal-curved"),
    ),
    *_family(
        "Second paper",
        (f"{SECOND_PAPER}Theorem 1", THEOREM, INEQUALITY, "permuted"),
        (f"{SECOND_PAPER}Theorem 2", THEOREM, EQUALITY, "permuted-spherical"),
        (f"{SECOND_PAPER}Theorem 3", THEOREM, EQUALITY, "rotated"),
        (f"{SECOND_PAPER}Theorem 4", THEOREM, EQUALITY, "bounded-permuted"),
        (f"{SECOND_PAPER}Theorem 4", THEOREM, EQUALITY, "binary"),
        (f"{SECOND_PAPER}Theorem 5", THEOREM, EQUALITY, "curves"),
        (f"{SECOND_PAPER}Theorem 5", CONTROL, EQUALITY, "curves-not-spherical"),
        (f"{SECOND_PAPER}Theorem 6", AS_PRINTED, EQUALITY, "wide-second"),
        (f"{SECOND_PAPER}Theorem 6", AS_PRINTED, EQUALITY, "brownian"),
        (f"{SECOND_PAPER}Theorem 6", RESTATED, EQUALITY, "brownian-inverted"),
        (f"{SECOND_PAPER}Theorem 6", RESTATED, EQUALITY, "correlated"),
        (f"{SECOND_PAPER}Theorem 6", CONTROL, EQUALITY, "not-elliptical"),
    ),
]
