"""Support vector machine inverse regression, sections 8.8 and 9.2."""

from copy import copy
from dataclasses import replace
from typing import ClassVar

import numpy as np

from svmir.core.base import TakesWeights
from svmir.core.directions import Directions
from svmir.core.parameters import NONE, POSITIVE, Rule, one_of
from svmir.core.response import Response
from svmir.core.sample import Sample
from svmir.core.slicing import quantile_slices
from svmir.core.spectrum import Spectrum
from svmir.core.whitened import WhitenedReducer
from svmir.covariance.whitening import Whitening
from svmir.machines.comparisons import (
    check_comparisons,
    comparisons,
    quantile_comparisons,
    tilted_comparisons,
)
from svmir.machines.hyperplanes import (
    LOSSES,
    Machines,
    fit_hyperplanes,
    fit_quantiles,
    hinge_losses,
    quantile_targets,
    svmir_spectrum,
)
from svmir.numeric.arrays import Floats
from svmir.solver.losses import SMOOTH_LOSSES
from svmir.solver.rows import Rows

__all__ = ["SVMIR", "Machines", "comparisons", "fit_hyperplanes", "svmir_spectrum"]

# The share of the hinge loss that equal costs must remove. On Models 1 to 3 and on real data,
# balanced costs become the more accurate near this share.
LEAST_GAIN = 0.07


class SVMIR(TakesWeights, WhitenedReducer):
    """Support vector machine inverse regression.

    Separates slices of the response by hyperplanes in the whitened predictors Z, each minimising
    ½‖φ‖² + C Σ cost · loss(label (φ'z + b)), and takes the principal directions of their normals.
    The hinge loss bounds each row's pull, so it stands up to outliers better than `SIR`. Like
    `SIR` it is blind to a symmetric link, such as y = x².

    Parameters
    ----------
    n_components : int, "auto" or None, default=None
        None keeps every direction that the data determine, at most one a hyperplane. "auto"
        chooses by `criterion`. Two classes have one hyperplane, unless this is "auto" or above 1:
        then the classes are separated under each of 2 · n_slices − 1 ratios of their costs.
    n_slices : int, default=5
        Slices of a numeric response, divided at its quantiles. Classes are slices as they are.
    C : float, default=1.0
        The mean cost of a row, as in libsvm. The C of equation (9.2) is 2n times this.
    loss : {"hinge", "squared_hinge", "logistic", "squared", "quantile"}, default="hinge"
        "quantile" does not slice y. It fits its quantiles at levels 1 / n_slices, 2 / n_slices, …,
        and so also finds a direction that changes only the spread of y.
    class_weight : "auto", "balanced" or None, default="auto"
        "balanced" gives each side of a hyperplane half of the cost. None gives every row the same
        cost, as the dissertation does: the normal then vanishes if one side is much the smaller
        and the signal is weak, and two classes give one direction. "auto" balances classes, and
        slices of a numeric y only if the signal is that weak. The quantile loss ignores this.
    scheme : {"auto", "lvr", "ova"}, default="auto"
        Left versus right at each dividing point, or one slice versus another. "auto" is "ova"
        for unordered classes, and otherwise "lvr".
    covariance : {"auto", "classical", "robust", "shrinkage"}, default="auto"
        What whitens X: the sample covariance, the reweighted MCD on 75% of the rows, or Ledoit
        and Wolf's shrinkage of the correlations, which forms no p × p matrix. "auto" shrinks
        when there are many columns for the rows.
    response : {"auto", "numeric", "ordered", "classes"}, default="auto"
        "auto" takes floats and counts as numbers, ordered categories as ordered classes, and text,
        booleans, other categories and integers that look like codes as classes.
    criterion : {"ladle", "bic"}, default="ladle"
        Count the directions that stay put in resamples, or those whose eigenvalues are large.
    wild_cells : {"omit", "keep"}, default="omit"
        Whether to set aside a value of X that is far beyond the rest of its column, such as −9999.
    n_jobs : int or None, default=None
        Threads that fit hyperplanes; -1 uses every core.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, p)
        Unit rows on the scale of X.
    eigenvalues_ : ndarray of shape (p,)
        Descending, on the whitened scale.
    normals_ : ndarray of shape (hyperplanes, p)
    intercepts_ : ndarray of shape (hyperplanes,)
        The decision value is ``X @ normal + intercept``, positive for the higher slices. Under
        the quantile loss it is the fitted quantile of y.
    vanished_ : ndarray of bool, of shape (hyperplanes,)
        Where the exact normal is zero, and so says nothing of direction.
    comparisons_ : list of Comparison
        The slices on either side of each hyperplane, and the higher side's share of the cost.
    class_weight_, scheme_, covariance_
        What "auto" stood for.

    References
    ----------
    Artemiou, A. (2010). Topics on supervised and unsupervised dimension reduction. PhD
    dissertation, Pennsylvania State University, Chapters 8, 9 and 12.

    Shin, S. J., Wu, Y., Zhang, H. H. and Liu, Y. (2017). Principal weighted support vector
    machines for sufficient dimension reduction in binary classification. Biometrika 104, 67–81.

    Wang, C., Shin, S. J. and Wu, Y. (2018). Principal quantile regression for sufficient dimension
    reduction with heteroscedasticity. Electronic Journal of Statistics 12, 2114–2140.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(500, 3))
    >>> model = SVMIR(n_components=1).fit(X, np.exp(3 * X[:, 0] + 4 * X[:, 1]))
    >>> model.components_[0, :2].round(1), model.normals_.shape
    (array([0.6, 0.8]), (4, 3))
    """

    _rules: ClassVar[dict[str, Rule]] = {
        "C": POSITIVE,
        "loss": one_of(*LOSSES),
        "class_weight": one_of("auto", "balanced") | NONE,
        "scheme": one_of("auto", "lvr", "ova"),
    }

    def __init__(
        self,
        n_components: int | str | None = None,
        *,
        n_slices: int = 5,
        C: float = 1.0,
        loss: str = "hinge",
        class_weight: str | None = "auto",
        scheme: str = "auto",
        covariance: str = "auto",
        response: str = "auto",
        criterion: str = "ladle",
        wild_cells: str = "omit",
        n_jobs: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.n_slices = n_slices
        self.C = C
        self.loss = loss
        self.class_weight = class_weight
        self.scheme = scheme
        self.covariance = covariance
        self.response = response
        self.criterion = criterion
        self.wild_cells = wild_cells
        self.n_jobs = n_jobs

    def _check_classes(self, response: Response, count: int) -> None:
        if self.loss == "quantile":
            raise ValueError(
                "loss='quantile' needs a numeric response, but y was read as classes. Choose "
                "another loss, or response='numeric'."
            )
        check_comparisons(count, self._scheme(response))

    def _scheme(self, response: Response) -> str:
        return self.scheme if self.scheme != "auto" else "ova" if response.unordered else "lvr"

    def _find(self, sample: Sample) -> Directions:
        found = super()._find(sample)
        if self.n_components == "auto" and len(found.rows) == 1:
            # One direction between two classes is the balanced hyperplane's, however it was chosen.
            pairs = found.fitted["comparisons_"]
            if len(pairs) > 1 and pairs[0].positive == pairs[1].positive == range(1, 2):
                return copy(self).set_params(n_components=1)._find(sample)
        return found

    def _spectrum(self, whitening: Whitening, sample: Sample) -> Spectrum:
        found = self._machines(whitening, sample)
        planes = found.unit * found.planes
        normals, vanished = planes[:, :-1] @ whitening.matrix.T, ~planes[:, :-1].any(axis=1)
        fitted = {
            "normals_": normals,
            "intercepts_": found.origin + planes[:, -1] - normals @ whitening.mean,
            "vanished_": vanished,
            "comparisons_": found.pairs,
            "class_weight_": "balanced" if found.targets is None and found.pairs[0].share else None,
            "scheme_": found.scheme,
            "covariance_": whitening.covariance,
        }
        remedy = ". A symmetric link needs DR, MAVE or KernelSVMIR" * bool(
            np.count_nonzero(vanished)
        )
        if found.pairs[0].share is None and (remedy or len(found.pairs) == 1):
            remedy = ". Try class_weight='balanced'" + remedy
        return replace(svmir_spectrum(found.planes[:, :-1], remedy), fitted=fitted)

    def _machines(self, whitening: Whitening, sample: Sample) -> Machines:
        response, weights, C = sample.response, sample.weights, float(self.C)
        Z = Rows(whitening.scores) if self.loss in SMOOTH_LOSSES else Rows(*whitening.factors)
        slices = quantile_slices(response, self.n_slices, weights)
        if self.loss == "quantile":
            pairs = quantile_comparisons(self.n_slices)
            targets, origin, unit = quantile_targets(response.values, weights)
            planes = fit_quantiles(Z, targets, pairs, C, self.n_jobs, weights)
            return Machines(planes, pairs, "lvr", slices, targets, origin, unit)

        scheme, count = self._scheme(response), int(slices.max()) + 1
        cuts_of_numbers = response.classes is None and count > 2
        if self.class_weight is None or (self.class_weight == "auto" and cuts_of_numbers):
            pairs = comparisons(count, scheme)
            planes = fit_hyperplanes(Z, slices, pairs, C, self.n_jobs, self.loss, weights)
            found = Machines(planes, pairs, scheme, slices)
            if self.class_weight is None or self._equal_costs_serve(found, Z, weights):
                return found
        pairs = comparisons(count, scheme, share=0.5)
        if count == 2 and self.n_components not in (None, 1):
            pairs = tilted_comparisons(self.n_slices)
        planes = fit_hyperplanes(Z, slices, pairs, C, self.n_jobs, self.loss, weights)
        return Machines(planes, pairs, scheme, slices)

    def _equal_costs_serve(self, found: Machines, Z: Rows, weights: Floats | None) -> bool:
        """Equal costs spread the hyperplanes over the data, and so find a second direction better.

        They fail where the hinge can do little better than to side with the larger group.
        """
        if self.loss != "hinge":
            return True
        wanted = 1 if self.n_components in (None, "auto") else int(self.n_components or 1)
        if np.count_nonzero(found.planes[:, :-1].any(axis=1)) < min(wanted, len(found.pairs)):
            return False
        missing = LEAST_GAIN * len(found.pairs)
        losses = hinge_losses(Z, found.slices, found.pairs, found.planes, weights)
        for _, costs, flat, fitted in losses:
            missing -= 1 - float(costs @ fitted / (costs @ flat))
            if missing <= 0:
                return True
        return False
