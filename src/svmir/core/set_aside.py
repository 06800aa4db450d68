"""What a fit left out, so that the summary can say so."""

from dataclasses import dataclass

from svmir.numeric.arrays import Indices


@dataclass(frozen=True)
class SetAside:
    """Rows, or single cells, that a fit did not use.

    Attributes
    ----------
    reason : str
        Completes "3 rows …" or "1 cell …", such as "far from the other rows".
    rows : ndarray of int
        Positions, from 0.
    columns : ndarray of int, or None
        For cells, the column of each. None stands for whole rows.
    """

    reason: str
    rows: Indices
    columns: Indices | None = None
