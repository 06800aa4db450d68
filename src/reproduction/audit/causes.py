"""Why a printed number may differ from ours. A study names a cause only after testing it."""

from typing import NamedTuple


class Cause(NamedTuple):
    """`see` is the id of the finding that holds the evidence."""

    title: str
    explanation: str
    see: str = ""


CAUSES = {
    "model_2": Cause(
        "the printed formula of Model 2",
        "The number agrees once Model 2 has 1.5 where the text has 1.",
        "erratum-model-2",
    ),
    "model_4": Cause(
        "the printed formula of Model 4",
        "The number agrees once the divisors 2 and 4 of Model 4 are inside its sines.",
        "erratum-model-4",
    ),
    "two_slices": Cause(
        "a second direction that two slices leave arbitrary",
        "Two slices give one hyperplane and so one direction, where the model has two. The other "
        "is whichever null vector the eigenvalue routine returns. We draw it at random.",
        "note-two-slices",
    ),
    "to_the_letter": Cause(
        "a cell that fits the formula as printed",
        "This cell agrees when its model is simulated as printed, though the model's other cells "
        "need the correction. It may be a misprint, or come from a run of the printed formula.",
        "erratum-model-2",
    ),
    "repeated": Cause(
        "a cell that repeats another",
        "The printed mean and standard deviation are both those of a different experiment in the "
        "same row or column position, so they were probably copied by mistake.",
        "erratum-repeated-cells",
    ),
    "lost_digit": Cause(
        "a lost digit",
        "This standard deviation is printed with two decimals, where the others have three.",
        "erratum-lost-digits",
    ),
    "chance": Cause(
        "possibly chance",
        "The gap is no wider, for its tolerance, than the widest that commonly arises among all "
        "the cells when one of our runs is audited against another.",
        "rule-simulated-numbers",
    ),
    "square_root": Cause(
        "probably a square root left out",
        "The number agrees once the square root is left out of the arctan law.",
        "erratum-square-root",
    ),
    "copied_column": Cause(
        "a column copied from another table",
        "The printed column repeats that of an earlier table digit for digit.",
        "erratum-copied-column",
    ),
    "rounding_error": Cause(
        "possibly rounding error",
        "The number agrees if eigenvalues that are only rounding error are kept, as a plain "
        "program would keep them.",
    ),
    "whole_matrix": Cause(
        "probably a share of the whole matrix",
        "The number agrees if the failing pairs are counted against every cell of the matrix, and "
        "not against the pairs above its diagonal.",
        "erratum-brownian-share",
    ),
    "other_size": Cause(
        "a run of another size",
        "This number depends on the size of the study, which this run does not share with the "
        "paper.",
    ),
    "unknown": Cause("no known cause", "We know of no cause."),
}
