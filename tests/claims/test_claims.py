import numpy as np
import pandas as pd
import pytest

from reproduction.claims.judging import Judgement, tally


@pytest.mark.parametrize(
    ("true", "claimed", "verdict"),
    [
        (4, "all", "supported"),
        (3, "all", "mostly"),
        (2, "all", "not supported"),
        (3, "most", "supported"),
        (2, "most", "not supported"),
        (1, "some", "supported"),
        (0, "some", "not supported"),
    ],
)
def test_the_rule(true, claimed, verdict):
    judged = tally(pd.Series(np.arange(4) < true), "It holds in {} cases.", claimed)
    assert judged == Judgement(f"It holds in {true} of 4 cases.", verdict)


@pytest.mark.parametrize(
    ("verdict", "agreeing", "too_few", "reported"),
    [
        ("not supported", 10, False, "not supported"),
        ("not supported", 8, False, "inconclusive"),
        ("not supported", 10, True, "inconclusive"),
        ("supported", 8, False, "supported"),
    ],
)
def test_neither_chance_nor_a_small_run_accuses_an_author(verdict, agreeing, too_few, reported):
    redrawn = pd.Series([verdict] * agreeing + ["mostly"] * (10 - agreeing))
    assert Judgement("", verdict).guarded(redrawn, too_few).verdict == reported
