"""The settings that SAVE and directional regression share."""

from typing import ClassVar

from svmir.core.parameters import one_of
from svmir.core.response import Response
from svmir.core.slicing import SliceMoments, equal_slices
from svmir.core.whitened import WhitenedReducer
from svmir.covariance.whitening import Whitening


class SecondMomentReducer(WhitenedReducer):
    """A method that compares the slices' second moments with the identity."""

    _rules: ClassVar = {"covariance": one_of("classical", "robust")}

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        n_slices: int = 5,
        covariance: str = "classical",
        response: str = "auto",
        criterion: str = "ladle",
        wild_cells: str = "omit",
    ) -> None:
        self.n_components = n_components
        self.n_slices = n_slices
        self.covariance = covariance
        self.response = response
        self.criterion = criterion
        self.wild_cells = wild_cells

    def _moments(self, whitening: Whitening, response: Response) -> SliceMoments:
        moments = SliceMoments(whitening, equal_slices(response, self.n_slices))
        if moments.sizes.max() < 2:
            raise ValueError(
                f"n_slices={self.n_slices} leaves one row in each slice, and so no variance."
            )
        return moments
