"""The rows Z of a long problem, which the solver needs only in products."""

from dataclasses import dataclass

from svmir.numeric.arrays import Floats


@dataclass(frozen=True)
class Rows:
    """Z = base @ matrix, or `base` itself. Forming a long Z would cost more than the solve."""

    base: Floats
    matrix: Floats | None = None

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.base), (self.base if self.matrix is None else self.matrix).shape[1]

    def mapped(self, rows: Floats) -> Floats:
        """Rows of `base`, or sums of them, as those of Z."""
        return rows if self.matrix is None else rows @ self.matrix

    def fitted(self, theta: Floats) -> Floats:
        """w'z + b for every row."""
        values = self.base @ (theta[:-1] if self.matrix is None else self.matrix @ theta[:-1])
        values += theta[-1]
        return values
