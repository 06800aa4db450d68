"""How near to its minimum a solution must be proved to lie."""

from svmir.numeric.arrays import Floats

# Duality gaps, relative to the objective: the aim, and the most that rounding may excuse.
TOLERANCE = 1e-10
WORST_TOLERANCE = 1e-6
# A solution is one row: w, then these. The minimum is at most GAP below OBJECTIVE.
INTERCEPT, OBJECTIVE, GAP = -3, -2, -1


def certified(solutions: Floats) -> Floats:
    """Each solution's w followed by b, or an error if a gap is still open."""
    if not (solutions[:, GAP] <= WORST_TOLERANCE * solutions[:, OBJECTIVE]).all():
        raise ValueError(
            "The hyperplane cannot be found in double precision at this cost. "
            "Choose a C nearer to 1."
        )
    return solutions[:, :OBJECTIVE]
