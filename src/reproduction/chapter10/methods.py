"""The four methods with the dissertation's habits, on the library's own array functions."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from reproduction.chapter10.grid import Cell
from svmir.core.response import Response
from svmir.core.slicing import SliceMoments, equal_slices, quantile_slices
from svmir.covariance.mcd import REWEIGHTING_LEVEL, consistency_factor, robust_covariance
from svmir.covariance.whitening import Whitening, whiten
from svmir.inverse.dr import dr_spectrum
from svmir.inverse.save import save_spectrum
from svmir.inverse.sir import sir_spectrum
from svmir.machines.comparisons import comparisons
from svmir.machines.hyperplanes import fit_hyperplanes, svmir_spectrum
from svmir.numeric.arrays import Floats


def whiten_as_in_2010(X: Floats, covariance: str) -> Whitening:
    """Whiten with divisor n − 1, or with covMcd of R's robustbase 0.5-0-1, current in 2010.

    That covMcd scaled the reweighted covariance for the share of rows it had kept, where today's
    uses the nominal 97.5%.
    """
    classical = whiten(X, ddof=1)
    if covariance == "classical":
        return classical
    robust = robust_covariance(X, fraction=0.75)
    (n, p), kept = X.shape, int(robust.support.sum())
    inflation = 1.0
    if kept < n:
        inflation = consistency_factor(p, kept / n) / consistency_factor(p, REWEIGHTING_LEVEL)
    return replace(classical, matrix=robust.whitener / np.sqrt(inflation), covariance="robust")


@dataclass(eq=False)
class Sample:
    """One simulated data set, keeping the work that its cells share."""

    X: Floats
    response: Response
    whitening: Whitening
    dimension: int
    _moments: dict[int, SliceMoments] = field(default_factory=dict)

    def moments(self, n_slices: int) -> SliceMoments:
        if n_slices not in self._moments:
            slices = equal_slices(self.response, n_slices)
            self._moments[n_slices] = SliceMoments(self.whitening, slices, ddof=1)
        return self._moments[n_slices]

    def normals(self, n_slices: int, C: float) -> Floats:
        """Of the hyperplanes left versus right."""
        slices = quantile_slices(self.response, n_slices)
        pairs = comparisons(int(slices.max()) + 1, "lvr")
        return fit_hyperplanes(self.whitening.scores, slices, pairs, C)[:, :-1]


# A method returns the directions of Z that it determines, as columns, best first.
Method = Callable[[Sample, Cell], Floats]

METHODS: dict[str, Method] = {
    "SVMIR": lambda sample, cell: svmir_spectrum(sample.normals(cell.slices, cell.C)).vectors,
    "SIR": lambda sample, cell: sir_spectrum(sample.moments(cell.slices)).vectors,
    "SAVE": lambda sample, cell: save_spectrum(sample.moments(cell.slices)).vectors,
    "DR": lambda sample, cell: dr_spectrum(sample.moments(cell.slices), expanded=True).vectors,
}
