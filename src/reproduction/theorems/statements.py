"""Each checked result in our own words, and how we would restate those that fail."""

from reproduction.theorems.checks import SECOND_PAPER

_FIXED = "The predictors X have a fixed covariance Σ."
_EXCHANGEABLE = (
    "The predictors X have a random covariance Σ, whose eigenvalues and eigenvectors are "
    "exchangeable and independent of each other."
)
_INVARIANT = "The predictors X have a random covariance Σ, whose law no rotation changes."
_ANY = "The coefficients β are random and independent of X and Σ."
_SPHERICAL = (
    "The coefficients β are spherical, so that they favour no direction, and independent of X."
)
_LINEAR = "The response Y is β′X plus noise."
_NORMAL = "X is normal, and the response Y is β′X plus noise."
_INDEX = "The response Y depends on X only through β′X, and E(X | β′X) is linear."
_MEAN = "The mean of the response Y depends on X only through β′X, and E(X | β′X) is linear."
_CONSTANT = f"{_MEAN} Also var(X | β′X) is constant."
_SEVERAL = "Y has several columns, and a certain ratio of quadratic forms in β has median 1."
_EITHER = "Either β is spherical, or no rotation changes the law of the covariance Σ of X."
_CURVES = (
    "The predictor X is a curve, and the response Y depends on it only through its inner product "
    "with a random curve g, given which the mean of X is linear."
)


def _more(what: str = "principal component", how: str = "correlates with Y more strongly") -> str:
    return f"Then an earlier {what} {how} than a later one with probability above one half."


def _law(what: str = "principal component", how: str = "correlates with Y more strongly") -> str:
    return (
        f"Then {what} i {how} than component j with probability (2/π) arctan √(λᵢ/λⱼ), where λᵢ "
        "and λⱼ are their variances. This arctan law is averaged over Σ if Σ is random."
    )


_SQUARE, _KERNEL = "squared principal component", "kernel principal component"
_INFORMS = "shares more information with Y"
_FUNCTION = "Y is f(X) plus noise, for a random f whose law no rotation of its space changes."
_OPERATOR = "No rotation changes the law of the covariance Σ of the kernel's features."
_PARTS = {
    "Theorem 1.6.1": (_EXCHANGEABLE, _ANY, _LINEAR, _more()),
    "Theorem 1.8.1": (
        _EXCHANGEABLE,
        _ANY,
        "A remark adds that they may also be constant.",
        _LINEAR,
        _law(),
    ),
    "Theorem 2.1.1": (_FIXED, _SPHERICAL, _LINEAR, _more()),
    "Theorem 2.2.1": (_FIXED, _SPHERICAL, _LINEAR, _SEVERAL, _more()),
    "Corollary 2.2.1": (
        "The inequality of Theorem 2.2.1, if it holds for every fixed covariance of the "
        "predictors, holds for a random one.",
    ),
    "Corollary 2.2.2": (_EXCHANGEABLE, _SPHERICAL, _LINEAR, _SEVERAL, _more()),
    "Theorem 3.1.1": (_FIXED, _SPHERICAL, _INDEX, _more()),
    "Corollary 3.1.1": (_FIXED, _SPHERICAL, _INDEX, _law()),
    "Corollary 3.1.2": (_EXCHANGEABLE, _ANY, _INDEX, _more()),
    "Corollary 3.1.3": (_EXCHANGEABLE, _SPHERICAL, _INDEX, _law()),
    "Theorem 3.1.2": (_FIXED, _SPHERICAL, _INDEX, _SEVERAL, _more()),
    "Corollary 3.1.4": (_EXCHANGEABLE, _ANY, _INDEX, _SEVERAL, _more()),
    "Theorem 3.2.1": (_FIXED, _SPHERICAL, _MEAN, _more()),
    "Corollary 3.2.1": (_FIXED, _SPHERICAL, _MEAN, _law()),
    "Corollary 3.2.2": (_EXCHANGEABLE, _SPHERICAL, _MEAN, _more()),
    "Corollary 3.2.3": (_EXCHANGEABLE, _SPHERICAL, _MEAN, _law()),
    "Theorem 3.2.2": (_FIXED, _SPHERICAL, _MEAN, _SEVERAL, _more()),
    "Corollary 3.2.4": (_EXCHANGEABLE, _ANY, _MEAN, _SEVERAL, _more()),
    "Theorem 3.3.1": (_FIXED, _SPHERICAL, _CONSTANT, _more(_SQUARE)),
    "Corollary 3.3.1": (_EXCHANGEABLE, _ANY, _CONSTANT, _more(_SQUARE)),
    "Theorem 3.3.2": (_FIXED, _SPHERICAL, _CONSTANT, _SEVERAL, _more(_SQUARE)),
    "Corollary 3.3.2": (_EXCHANGEABLE, _ANY, _CONSTANT, _SEVERAL, _more(_SQUARE)),
    "Section 3.3.1": (
        "The predictors X are normal.",
        _SPHERICAL,
        "The mean of the response Y depends on X only through β′X, and Y correlates with (β′X)².",
        _law("the square of principal component"),
    ),
    "Theorem 4.1.1": (
        "Two predictors X have independent random variances, along axes at a uniform angle.",
        *(_ANY, _LINEAR, _more()),
    ),
    "Theorem 4.2.1": (_FIXED, _SPHERICAL, _NORMAL, _more(how=_INFORMS)),
    "Corollary 4.2.1": (_EXCHANGEABLE, _ANY, _NORMAL, _more(how=_INFORMS)),
    "Corollary 4.2.2": (_FIXED, _SPHERICAL, _NORMAL, _law(how=_INFORMS)),
    "Corollary 4.2.3": (_EXCHANGEABLE, _ANY, _NORMAL, _law(how=_INFORMS)),
    "Theorem 5.5.1": ("The kernel's features have a fixed covariance Σ.", _FUNCTION, _law(_KERNEL)),
    "Corollary 5.5.1": (
        *("The kernel's features have a random covariance Σ.", _FUNCTION, _law(_KERNEL)),
    ),
    "Theorem 5.6.1": (_OPERATOR, "The response Y depends on X in any fixed way.", _law(_KERNEL)),
    "Corollary 5.6.1": (_OPERATOR, "The law of Y given X is drawn at random.", _law(_KERNEL)),
    "Theorem 5.7.1": (_INDEX, _EITHER, _law()),
    "Section 5.6.1": (
        "Where the coefficients favour no direction, three principal components of variances λᵢ, "
        "λⱼ and λₖ correlate with the response in that order with probability "
        "(2/π) [arctan √(λⱼ/λₖ) − arcsin(λⱼ / √((λᵢ + λⱼ)(λⱼ + λₖ)))].",
    ),
    "Theorem 9.0.1": (
        "SVMIR's objective is ψ′Σψ plus the hinge loss, for predictors X of covariance Σ. Its "
        "value at the normal ψ for the predictors AX equals its value at A′ψ for X.",
    ),
    "Theorem 9.1.1": (
        "If the predictors X are elliptical, the joint law of X and the response is unchanged when "
        "X is rotated or reflected about the directions on which the response depends.",
    ),
    "Theorem 9.1.2": (
        "If the predictors are elliptical, the normal of SVMIR's population hyperplane lies among "
        "the directions on which the response depends.",
    ),
    f"{SECOND_PAPER}Theorem 1": (_EXCHANGEABLE, _ANY, _LINEAR, _more()),
    f"{SECOND_PAPER}Theorem 2": (
        "The predictors X have covariance Σ.",
        _SPHERICAL,
        _LINEAR,
        _law(),
    ),
    f"{SECOND_PAPER}Theorem 3": (_INVARIANT, _LINEAR, _law()),
    f"{SECOND_PAPER}Theorem 4": (_INDEX, _EITHER, _law()),
    f"{SECOND_PAPER}Theorem 5": (
        _CURVES,
        "The coordinates of g along any number of leading principal components are spherical.",
        _law(),
    ),
    f"{SECOND_PAPER}Theorem 6": (
        _CURVES,
        "The law of g is elliptical. Then principal component i correlates with Y more strongly "
        "than component j with a probability given by their variances, and by the location and "
        "scale of the Cauchy ratio gᵢ/gⱼ of the coordinates of g along them.",
    ),
}
STATEMENTS = {result: " ".join(parts) for result, parts in _PARTS.items()}

RESTATEMENTS = {
    "Theorem 1.8.1": "We add that β is spherical, or that no rotation changes the law of Σ.",
    "Theorem 3.3.1": "We add that Y is correlated with (β′X)².",
    "Corollary 3.3.1": "We add that Y is correlated with (β′X)².",
    f"{SECOND_PAPER}Theorem 6": "We take the ratio gⱼ/gᵢ instead.",
}
# What a check takes for granted, or how it reads a statement that is open to two readings.
READINGS = {
    **{
        result: "The condition on the median is assumed here, as it is in print, and not verified."
        for result, parts in _PARTS.items()
        if _SEVERAL in parts
    },
    "Corollary 5.5.1": "We take f to be as in Theorem 5.5.1, on which the proof rests.",
    f"{SECOND_PAPER}Theorem 2": "The correlations are read as conditional on both β and Σ.",
    f"{SECOND_PAPER}Theorem 3": "The correlations are read as conditional on both β and Σ.",
}
