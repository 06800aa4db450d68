"""Each theorem's experiment, and the controls that break one of its assumptions."""

from dataclasses import dataclass, replace

import numpy as np

from reproduction.theorems import designs as d
from reproduction.theorems.experiments import (
    TRIPLES,
    Hyperplane,
    Regression,
    elliptical,
    joint,
    product_of_pairs,
    theorem_6_as_printed,
)
from svmir.laws.association import information_criterion

# "theorem" and "as printed" meet every stated assumption. The second is where we expect the
# printed statement to be wrong. "answer" is a law that the dissertation leaves open.
THEOREM, AS_PRINTED, CONTROL, ANSWER = "theorem", "as printed", "control", "answer"
EQUALITY, INEQUALITY = "equals the law", "exceeds ½"


@dataclass(frozen=True)
class Check:
    family: str
    result: str
    role: str
    claim: str
    design: str
    experiment: Regression | Hyperplane


def _family(name: str, *rows: tuple[str, str, str, str, Regression | Hyperplane]) -> list[Check]:
    return [Check(name, *row) for row in rows]


_NORMAL, _UNIFORM = d.fixed_covariance(d.normal), d.fixed_covariance(d.uniform)
_ELLIPTICAL = d.fixed_covariance(d.scale_mixture)
_ROTATED = d.random_covariance(d.uniform, "rotated")
_AGAINST, _WITH = d.tied_to_eigenvalues(-1), d.tied_to_eigenvalues(0.5)
_PERMUTED = Regression(d.random_covariance(d.uniform, "permuted"), d.near_ones)
_INFORMATION = Regression(_NORMAL, d.spherical, association=information_criterion)
_SQUARED = Regression(_NORMAL, d.spherical, d.square, power=2)
_CURVES = Regression(d.brownian, d.spherical, d.bounded)
_BROWNIAN_G = replace(_CURVES, coefficients=d.brownian_coefficient)
_CORRELATED_G = replace(
    _CURVES, coefficients=d.correlated, law=elliptical(lambda _: d.correlated_covariance())
)
_THREE = Regression(_UNIFORM, d.spherical, orders=TRIPLES, law=joint)

# fmt: off
CHECKS = [
    *_family(
        "Random covariance",
        ("1.6.1", THEOREM, INEQUALITY, "axes permuted at random, β near (1, 1, 1, 1)", _PERMUTED),
        ("1.8.1", AS_PRINTED, EQUALITY, "axes permuted at random, β near (1, 1, 1, 1)", _PERMUTED),
        ("1.8.1", THEOREM, EQUALITY, "axes rotated at random, as in the second paper",
         Regression(_ROTATED, d.near_ones)),
        ("1.6.1", CONTROL, INEQUALITY, "β depends on Σ", Regression(_ROTATED, _AGAINST)),
    ),
    *_family(
        "Fixed covariance",
        ("2.1.1", THEOREM, INEQUALITY, "spherical β, uniform X", Regression(_UNIFORM, d.spherical)),
        ("2.2.1", THEOREM, INEQUALITY, "two responses", Regression(_UNIFORM, d.spherical, q=2)),
        ("2.1.1", CONTROL, INEQUALITY, "β not spherical", Regression(_UNIFORM, _AGAINST)),
        ("2.2.1", CONTROL, INEQUALITY, "two responses, β not spherical",
         Regression(_UNIFORM, _AGAINST, q=2)),
    ),
    *_family(
        "Beyond the linear model",
        ("3.1.1", THEOREM, INEQUALITY, "bounded link, elliptical X",
         Regression(_ELLIPTICAL, d.spherical, d.bounded)),
        ("3.1.2", THEOREM, INEQUALITY, "bounded link, two responses",
         Regression(_NORMAL, d.spherical, d.bounded, q=2)),
        ("3.2.1", THEOREM, INEQUALITY, "only the mean follows β'X",
         Regression(_NORMAL, d.spherical, d.curved_mean)),
        ("3.2.2", THEOREM, INEQUALITY, "only the means follow β'X, two responses",
         Regression(_NORMAL, d.spherical, d.curved_mean, q=2)),
        ("3.1.1", CONTROL, INEQUALITY, "skewed X, so E(X | β'X) is not linear",
         Regression(d.fixed_covariance(d.second_skewed), d.spherical, d.tilted_square)),
    ),
    *_family(
        "Squared components",
        ("3.3.1", THEOREM, INEQUALITY, "quadratic link, normal X", _SQUARED),
        ("3.3.1", ANSWER, EQUALITY, "the arctan law, unchanged", replace(_SQUARED, n=2000)),
        ("3.3.2", THEOREM, INEQUALITY, "quadratic link, two responses",
         replace(_SQUARED, q=2)),
        ("3.3.1", CONTROL, INEQUALITY, "nearly binary X₁, so var(X | β'X) is not constant",
         replace(_SQUARED, predictors=d.fixed_covariance(d.first_nearly_binary))),
    ),
    *_family(
        "Information",
        ("4.2.1", THEOREM, INEQUALITY, "normal X and Y", _INFORMATION),
        ("4.2.1", CONTROL, INEQUALITY, "β not spherical",
         replace(_INFORMATION, coefficients=_AGAINST)),
    ),
    *_family(
        "Kernel components",
        ("5.5.1", THEOREM, EQUALITY, "quadratic kernel, invariant f",
         Regression(d.quadratic_kernel, d.spherical)),
        ("5.6.1", THEOREM, EQUALITY, "linear kernel, invariant Σ, fixed f, skewed noise",
         Regression(_ROTATED, d.fixed, d.heteroscedastic)),
        ("5.7.1", THEOREM, EQUALITY, "invariant Σ, fixed β, binary Y",
         Regression(d.random_covariance(d.scale_mixture, "rotated"), d.fixed, d.binary)),
        ("5.5.1", CONTROL, EQUALITY, "f decays along the components",
         Regression(d.quadratic_kernel, _WITH)),
        ("5.6.1", CONTROL, EQUALITY, "fixed Σ and fixed f",
         Regression(_UNIFORM, d.fixed, d.heteroscedastic)),
    ),
    *_family(
        "Three components",
        ("5.6.1", ANSWER, EQUALITY, "all six orders, by joint_ordering_law", _THREE),
        ("5.6.1", CONTROL, EQUALITY, "pairs taken as independent",
         replace(_THREE, law=product_of_pairs)),
    ),
    *_family(
        "Curves (second paper)",
        ("5", THEOREM, EQUALITY, "Brownian X on an uneven grid, spherical g", _CURVES),
        ("6", AS_PRINTED, EQUALITY, "Brownian g, formula from g_i / g_j",
         replace(_BROWNIAN_G, law=theorem_6_as_printed)),
        ("6", THEOREM, EQUALITY, "Brownian g, formula from g_j / g_i",
         replace(_BROWNIAN_G, law=elliptical(np.diag))),
        ("6", THEOREM, EQUALITY, "correlated g, formula from g_j / g_i", _CORRELATED_G),
        ("5", CONTROL, EQUALITY, "Brownian g, which is not spherical", _BROWNIAN_G),
        ("6", CONTROL, EQUALITY, "g of the same covariance, not elliptical",
         replace(_CORRELATED_G, coefficients=d.two_point)),
    ),
    *_family(
        "Unbiased normal",
        ("9.1.2", THEOREM, EQUALITY, "X from a correlated t distribution", Hyperplane(0.0)),
        ("9.1.2", CONTROL, EQUALITY, "X₂ curves with X₁, so X is not elliptical", Hyperplane(1.0)),
    ),
]
# fmt: on
