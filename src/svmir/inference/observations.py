"""The rows by which evidence is judged."""

from dataclasses import replace

import numpy as np

from svmir.core.repeats import independent
from svmir.core.sample import Sample


def observations(sample: Sample, most: int | None = None) -> Sample:
    """Up to `most` independent rows, whose `origins` are their positions in `sample`.

    A copy of a row would predict its original perfectly, so it counts once. A table of counts is
    spread out to a row for each observation.
    """
    found = independent(replace(sample, origins=np.arange(len(sample.X))))
    if sample.weights is None:
        found = replace(found, weights=None)
    if most is None or len(found.X) <= most:
        return found
    return found.take(np.random.default_rng(0).permutation(len(found.X))[:most])
