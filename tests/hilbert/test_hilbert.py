import numpy as np
import pandas as pd

from reproduction.hilbert.audit import audit_rows
from reproduction.hilbert.simulate import LOWEST, SHARE, one_repeat, printed_numbers
from reproduction.paths import PROJECT


def test_with_many_paths_inequality_4_is_a_coin_toss_and_its_correction_always_holds():
    repeats = np.array([one_repeat(0, repeat, 2000, 4) for repeat in range(300)])
    printed, corrected = repeats.mean(axis=0)
    np.testing.assert_allclose(printed, 0.5, atol=0.1)
    assert (corrected == 1).all()


def test_exactly_half_is_not_more_than_half():
    assert printed_numbers(np.array([0.4, 0.5, 0.6, 0.9])) == {SHARE: 0.5, LOWEST: 0.4}


def test_the_audit_can_agree_and_differ():
    summary = pd.DataFrame(
        {"quantity": [SHARE, LOWEST], "value": [0.9, 0.46], "se": 0.005, "repeats": 1000}
    )
    pairs = pd.DataFrame({"i": [1], "j": [2], "frequency": [0.6]})
    rows = audit_rows(summary, pairs, pd.read_csv(PROJECT / "data/published/hilbert.csv"))
    assert [row.verdict for row in rows] == ["differs", "agrees"] * 2
