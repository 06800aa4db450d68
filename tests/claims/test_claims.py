import numpy as np
import pandas as pd
import pytest

from reproduction.chapter10.grid import places
from reproduction.claims import chapter5, chapter10
from reproduction.claims.judging import tally
from reproduction.paths import PROJECT


@pytest.fixture
def printed():
    """The dissertation's own tables, laid out as a run's summary."""
    cells = pd.read_csv(
        PROJECT / "data/published/chapter10.csv", dtype={"table": str, "model": str}
    )
    return cells.assign(
        variant="as_run",
        row=[place.row for place in places()],
        column=[place.column for place in places()],
        mean_se=cells["sd"] / np.sqrt(500),
    )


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
    assert tally(pd.Series(np.arange(4) < true), "Cases", claimed).verdict == verdict


def test_the_printed_tables_give_the_readings_in_the_text(printed):
    best = chapter10.as_good_as_the_best(printed)
    assert best.verdict == "supported"
    assert "Model 4" in best.measure
    assert chapter10.second_moments_win(printed).verdict == "supported"
    assert chapter10.dimension_has_no_effect(printed).verdict == "not supported"


def test_a_worse_svmir_loses_its_claims(printed):
    worse = printed.assign(mean=printed["mean"] + 0.3 * (printed["method"] == "SVMIR"))
    assert chapter10.as_good_as_the_best(worse).verdict == "not supported"
    assert chapter10.no_worse_under_mean_outliers(worse).verdict == "not supported"


def test_every_claim_of_chapter_10_gets_a_number_or_says_not_run(printed):
    for claim in chapter10.CLAIMS:
        assert " of " in claim.finding(printed).measure
        assert claim.finding(printed[:0]).verdict == "not run"


@pytest.mark.parametrize(
    ("database", "p", "verdict"),
    [("arc", 0.01, "not supported"), ("arc", 0.5, "inconclusive"), ("statlib", 0.5, "not run")],
)
def test_an_equality_can_be_rejected_but_never_proved(database, p, verdict):
    tests = pd.DataFrame({"kernel": ["gaussian", "laplace"], "p_holm": [0.9, p]}).assign(
        database=database, scaling="raw", responses="drawn", pair="all", difference=np.nan
    )
    assert chapter5.equality_holds(("arc",), ("raw", "drawn"), tests).verdict == verdict
