import numpy as np
import pandas as pd
import pytest

from reproduction.hilbert.audit import audit_rows
from reproduction.hilbert.curves import SETS, components
from reproduction.hilbert.simulate import (
    LOWEST,
    SHARE,
    earlier_exceeds,
    one_repeat,
    printed_numbers,
    quick_repeat,
)
from reproduction.paths import PROJECT


def repeats(draw, count, paths, points):
    return np.array([draw(0, repeat, paths, points) for repeat in range(count)]).transpose(1, 0, 2)


def test_with_many_paths_inequality_4_is_a_coin_toss_and_its_correction_always_holds():
    eigenvalues, variances = repeats(one_repeat, 300, 2000, 4)
    np.testing.assert_allclose(earlier_exceeds(eigenvalues / variances).mean(axis=0), 0.5, atol=0.1)
    assert earlier_exceeds(eigenvalues * variances).all()


def test_the_shortcut_has_the_law_of_the_paths():
    paths, shortcut = (
        np.log(np.divide(*repeats(draw, 2000, 8, 5))) for draw in (one_repeat, quick_repeat)
    )
    np.testing.assert_allclose(shortcut.mean(axis=0), paths.mean(axis=0), atol=0.1)
    np.testing.assert_allclose(shortcut.std(axis=0), paths.std(axis=0), rtol=0.1)


def test_exactly_half_is_not_more_than_half():
    assert printed_numbers(np.array([0.4, 0.5, 0.6, 0.9])) == {SHARE: 0.5, LOWEST: 0.4}


@pytest.mark.parametrize(
    ("share", "size", "verdict", "cause"),
    [
        (0.965, 1000, "agrees", None),
        (0.94, 1000, "differs", "whole_matrix"),
        (0.8, 1000, "differs", "unknown"),
        (0.94, 20, "differs", "other_size"),
    ],
)
def test_the_audit_can_agree_and_differ(share, size, verdict, cause):
    summary = pd.DataFrame({"quantity": [SHARE], "mean": share, "se": 0.005, "repeats": size})
    published = pd.read_csv(PROJECT / "data/published/hilbert.csv")
    row = next(audit_rows(summary.assign(studies=5, points=100), published))
    assert row.verdict == verdict
    assert cause in (None, row.cause)


def test_every_set_of_curves_meets_the_rule():
    for name in SETS:
        first = components(name, 0).iloc[0]
        assert first["rows"] >= 10
        assert first["points"] + (first["response"] == "last point") >= 6
