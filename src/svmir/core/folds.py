"""Folds for cross-validation that do not depend on the order in which the rows came."""

from svmir.core.ordering import canonical_order
from svmir.core.response import Response
from svmir.covariance.whitening import Whitening
from svmir.numeric.arrays import Mask


def held_out_rows(whitening: Whitening, response: Response, folds: int) -> list[Mask]:
    """For each fold its rows, which are spread evenly over y."""
    fold = canonical_order(whitening, response).argsort() % folds
    return [fold == number for number in range(min(folds, len(fold)))]
