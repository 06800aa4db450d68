"""The simulated settings, by name. One setting may meet the assumptions of several results."""

from dataclasses import replace

import numpy as np

from reproduction.theorems import designs as d
from reproduction.theorems.experiments import (
    TRIPLES,
    ExactSquares,
    Regression,
    elliptical,
    joint,
    product_of_pairs,
    theorem_6_as_printed,
)
from reproduction.theorems.hyperplanes import Hyperplane, Objective, Reflection
from svmir.laws.association import information_criterion

Experiment = Regression | ExactSquares | Hyperplane | Reflection | Objective

_NORMAL, _UNIFORM = d.fixed_covariance(d.normal), d.fixed_covariance(d.uniform)
_ROTATED, _PERMUTED = (d.random_covariance(d.uniform, axes) for axes in ("rotated", "permuted"))
_PERMUTED_NORMAL = d.random_covariance(d.normal, "permuted")
_AGAINST, _WITH = d.tied_to_eigenvalues(-1), d.tied_to_eigenvalues(0.5)
_INFORMATION = Regression(_NORMAL, d.spherical, association=information_criterion)
_SQUARED = Regression(_NORMAL, d.spherical, d.square, power=2)
_CURVES = Regression(d.brownian, d.spherical, d.bounded)
_BROWNIAN_G = replace(_CURVES, coefficients=d.brownian_coefficient)
_CORRELATED_G = replace(
    _CURVES, coefficients=d.correlated, law=elliptical(lambda _: d.correlated_covariance())
)
_THREE = Regression(_UNIFORM, d.spherical, orders=TRIPLES, law=joint)
_FIRST_PAIR = ((0, 1),)
_SHUFFLED, _TURNED = "the axes of Σ are permuted at random", "the axes of Σ are rotated at random"
_ONES = "β is near (1, 1, 1, 1)"

# Each has a clause that describes it, and its experiment.
# fmt: off
SETTINGS: dict[str, tuple[str, Experiment]] = {
    "permuted": (f"{_SHUFFLED} and {_ONES}", Regression(_PERMUTED, d.near_ones)),
    "permuted-constant": (f"{_SHUFFLED} and β is (1, 1, 1, 1)", Regression(_PERMUTED, d.ones)),
    "permuted-spherical": (f"{_SHUFFLED} and β is spherical", Regression(_PERMUTED, d.spherical)),
    "rotated": (f"{_TURNED} and {_ONES}", Regression(_ROTATED, d.near_ones)),
    "dependent": ("β depends on Σ", Regression(_ROTATED, _AGAINST)),

    "spherical": ("X is uniform and β is spherical", Regression(_UNIFORM, d.spherical)),
    "two": ("X is uniform and there are two responses", Regression(_UNIFORM, d.spherical, q=2)),
    "two-permuted": (f"{_SHUFFLED} and there are two responses",
                     Regression(_PERMUTED, d.spherical, q=2)),
    "not-spherical": ("β is not spherical", Regression(_UNIFORM, _AGAINST)),
    "two-not-spherical": ("there are two responses and β is not spherical",
                          Regression(_UNIFORM, _AGAINST, q=2)),

    "bounded": ("X is elliptical and Y is a bounded function of β′X and noise",
                Regression(d.fixed_covariance(d.scale_mixture), d.spherical, d.bounded)),
    "bounded-permuted": (f"{_SHUFFLED}, β is spherical and Y is bounded",
                         Regression(_PERMUTED_NORMAL, d.spherical, d.bounded)),
    "bounded-ones": (f"{_SHUFFLED}, {_ONES} and Y is bounded",
                     Regression(_PERMUTED_NORMAL, d.near_ones, d.bounded)),
    "bounded-two": ("two responses are bounded functions of β′X and noise",
                    Regression(_NORMAL, d.spherical, d.bounded, q=2)),
    "bounded-two-permuted": (f"{_SHUFFLED} and two responses are bounded",
                             Regression(_PERMUTED_NORMAL, d.spherical, d.bounded, q=2)),
    "mean": ("only the mean of Y follows β′X", Regression(_NORMAL, d.spherical, d.curved_mean)),
    "mean-permuted": (f"{_SHUFFLED} and only the mean of Y follows β′X",
                      Regression(_PERMUTED_NORMAL, d.spherical, d.curved_mean)),
    "mean-two": ("only the means of two responses follow β′X",
                 Regression(_NORMAL, d.spherical, d.curved_mean, q=2)),
    "skewed": ("X is skewed, so that E(X | β′X) is not linear",
               Regression(d.fixed_covariance(d.second_skewed), d.spherical, d.tilted_square)),

    "squared": ("X is normal and Y is quadratic in β′X", _SQUARED),
    "exact-linear": ("X is normal, Y is linear in β′X, and the moments are exact", ExactSquares(1)),
    "exact-linear-random": ("Σ is random, X is normal, Y is linear in β′X, and the moments are "
                            "exact", ExactSquares(1, random_spectrum=True)),
    "exact-quadratic": ("X is normal, Y is quadratic in β′X, and the moments are exact",
                        ExactSquares(2)),
    "squared-permuted": (f"{_SHUFFLED}, {_ONES} and Y is quadratic in β′X",
                         replace(_SQUARED, predictors=_PERMUTED_NORMAL, coefficients=d.near_ones)),
    "squared-two": ("two responses are quadratic in β′X", replace(_SQUARED, q=2)),
    "squared-two-permuted": (f"{_SHUFFLED} and two responses are quadratic in β′X",
                             replace(_SQUARED, predictors=_PERMUTED_NORMAL, q=2)),
    "nearly-binary": ("X₁ is nearly binary, so that var(X | β′X) is not constant",
                      replace(_SQUARED, predictors=d.fixed_covariance(d.first_nearly_binary))),

    "plane": ("two normal predictors are rotated at random and β is near (1, 1)",
              replace(_INFORMATION, predictors=d.random_covariance(d.normal, "rotated", 2),
                      coefficients=d.near_ones, orders=_FIRST_PAIR)),
    "information": ("X and Y are normal and β is spherical", _INFORMATION),
    "information-permuted": (f"X and Y are normal, {_SHUFFLED} and {_ONES}",
                             replace(_INFORMATION, predictors=_PERMUTED_NORMAL,
                                     coefficients=d.near_ones)),
    "information-not-spherical": ("β is not spherical",
                                  replace(_INFORMATION, coefficients=_AGAINST)),

    "kernel": ("the kernel is quadratic and the regression function is spherical",
               Regression(d.quadratic_kernel(), d.spherical)),
    "kernel-random": ("the kernel is quadratic, the predictors have random scales and the "
                      "regression function is spherical",
                      Regression(d.quadratic_kernel(0.1), d.spherical)),
    "kernel-decaying": ("the regression function decays along the components",
                        Regression(d.quadratic_kernel(), _WITH)),
    "any-relation": (f"the kernel is linear, {_TURNED} and the noise is skewed and uneven",
                     Regression(_ROTATED, d.fixed, d.heteroscedastic)),
    "random-relation": (f"the kernel is linear, {_TURNED} and the law of Y given X is random",
                        Regression(_ROTATED, d.near_ones, d.heteroscedastic)),
    "nothing-random": ("both Σ and the regression function are fixed",
                       Regression(_UNIFORM, d.fixed, d.heteroscedastic)),
    "binary": (f"{_TURNED}, β is fixed and Y is binary",
               Regression(d.random_covariance(d.scale_mixture, "rotated"), d.fixed, d.binary)),

    "three": ("β is spherical and all six orders of three components are counted", _THREE),
    "independent-pairs": ("the two pairs are treated as independent",
                          replace(_THREE, law=product_of_pairs)),

    "curves": ("X is a Brownian motion on an uneven grid and g is spherical", _CURVES),
    "curves-not-spherical": ("g is a Brownian motion, which is not spherical", _BROWNIAN_G),
    "wide-second": ("two components have variances in the ratio 4 to 1, and g has variances 1 and "
                    "16 along them, which meets inequality (4)",
                    Regression(_NORMAL, d.second_wide, orders=_FIRST_PAIR,
                               law=theorem_6_as_printed(lambda _: d.SECOND_WIDE))),
    "brownian": ("X and g are Brownian motions",
                 replace(_BROWNIAN_G, law=theorem_6_as_printed(lambda values: values))),
    "brownian-inverted": ("X and g are Brownian motions",
                          replace(_BROWNIAN_G, law=elliptical(np.diag))),
    "correlated": ("the coordinates of g are correlated", _CORRELATED_G),
    "not-elliptical": ("g has the same covariance but is not elliptical",
                       replace(_CORRELATED_G, coefficients=d.two_point)),

    "objective": ("the matrix A, the normal and the intercept are random", Objective(False)),
    "standard-objective": ("the penalty is ψ′ψ, as in the standard machine", Objective(True)),
    "reflection": ("X has a correlated t distribution", Reflection(0.0)),
    "reflection-curved": ("X₂ curves with X₁, so that X is not elliptical", Reflection(1.0)),
    "normal": ("X has a correlated t distribution", Hyperplane(0.0)),
    "normal-curved": ("X₂ curves with X₁, so that X is not elliptical", Hyperplane(1.0)),
}
# fmt: on
