"""SVMIR on up to a million rows, where the peers take minutes. Hence one cut at the largest."""

from collections.abc import Iterator

from benchmarks.hyperplanes import LINEAR, race, sample
from benchmarks.timing import Comparison
from svmir import SVMIR


def comparisons() -> Iterator[Comparison]:
    SVMIR().fit(*sample(5000, 5))
    yield race(100_000, 20, LINEAR, 5)
    yield race(100_000, 100, LINEAR, 5, slices=2)
    yield race(1_000_000, 20, LINEAR, 5, slices=2)
    yield race(1_000_000, 100, LINEAR, 5, slices=2)
