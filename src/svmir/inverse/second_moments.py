"""The settings that SAVE and directional regression share."""

from svmir.core.base import check_choice, check_count
from svmir.core.response import Response
from svmir.core.slicing import SliceMoments, equal_slices
from svmir.core.whitened import WhitenedReducer
from svmir.covariance.whitening import Whitening


class SecondMomentReducer(WhitenedReducer):
    """A method that compares the slices' second moments with the identity."""

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        n_slices: int = 5,
        covariance: str = "classical",
        response: str = "auto",
        criterion: str = "ladle",
    ) -> None:
        self.n_components = n_components
        self.n_slices = n_slices
        self.covariance = covariance
        self.response = response
        self.criterion = criterion

    def _moments(self, whitening: Whitening, response: Response) -> SliceMoments:
        check_count(self.n_slices, "n_slices", least=2)
        # Shrinkage leaves var(Z) away from the identity, which would pass for signal.
        check_choice(self.covariance, "covariance", ("classical", "robust"))
        moments = SliceMoments(whitening, equal_slices(response, self.n_slices))
        if moments.sizes.max() < 2:
            raise ValueError(
                f"n_slices={self.n_slices} leaves one row in each slice, and so no variance."
            )
        return moments
