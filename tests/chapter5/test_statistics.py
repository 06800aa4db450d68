import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from reproduction.audit.rows import judged
from reproduction.chapter5.agreement import read_published
from reproduction.chapter5.audit import audit_rows
from reproduction.chapter5.mean_test import holm, interval, p_value
from reproduction.chapter5.noise import plain_eigenvalues, treatments
from reproduction.chapter5.regressions import regressions, standardised
from reproduction.data.manifest import read_sources
from reproduction.paths import PROJECT
from svmir.components.kernel_basis import kernel_basis

PUBLISHED = read_published(PROJECT / "data/published/chapter5.csv")
NO_NOISE = pd.DataFrame(columns=["database", "kernel", "pair", "treatment"])


@pytest.mark.parametrize("pairs", [1, 4])
def test_size_and_power_of_the_equality_test(pairs):
    random = np.random.default_rng(0)
    law = random.uniform(0.5, 0.8, (2_000, 60, pairs))

    def rejections(shift):
        gaps = (random.random(law.shape) < law + shift) - law
        return np.mean([p_value(each) < 0.05 for each in gaps])

    assert rejections(0) == pytest.approx(0.05, abs=3 * (0.05 * 0.95 / 2_000) ** 0.5)
    assert rejections(0.2) > 0.9


def test_the_interval_ends_where_the_test_starts_to_reject():
    terms = np.random.default_rng(0).uniform(-0.5, 0.8, 20)
    assert_allclose([p_value(terms - end) for end in interval(terms)], 0.05)
    assert interval(terms[:3]) == (-1, 1)
    assert p_value(np.zeros(5)) == 1


def test_holm():
    assert_allclose(holm(np.array([0.01, 0.04, 0.03, 0.005])), [0.03, 0.06, 0.06, 0.02])


def verdicts(**changes):
    """The audit of a study that found just what is printed, but for `changes`."""
    summary = PUBLISHED.assign(scaling="raw", responses="drawn", pi_sd=0.05)
    summary = summary.assign(rootless_hat=0.0, rootless_sd=0.05).assign(**changes)
    return list(audit_rows(PUBLISHED, summary, NO_NOISE))


def test_the_audit_covers_each_number_in_both_variants():
    rows = verdicts()
    assert len({(row.table, row.cell, row.variant) for row in rows}) == len(rows) == 240
    assert all(row.verdict == "agrees" and "data sets differ" in row.note for row in rows)
    copied = {(row.table, row.column) for row in rows if row.cause == "copied_column"}
    assert copied == {("5.5", "CMU StatLib")}
    assert rows[0].tolerance == pytest.approx(0.0005 + 3 * 0.05 * (2 / 33) ** 0.5)


def test_the_audit_can_fail_and_can_be_not_run():
    wrong = verdicts(pi_hat=1 - PUBLISHED["pi_hat"], p_hat=0.0)
    assert {row.verdict for row in wrong} == {"differs"}
    assert {row.verdict for row in verdicts(scaling="standardised")} == {"not_run"}


def test_agreement_that_a_constant_would_also_earn_is_uninformative():
    audit = judged(verdicts(pi_sd=0.02)).groupby("quantity")["verdict"].agg(set)
    assert audit.to_dict() == {"p_hat": {"uninformative"}, "pi_hat": {"agrees"}}
    assert set(judged(verdicts(p_hat=0.0)).query("quantity == 'p_hat'")["verdict"]) == {"differs"}


def test_a_cause_is_named_only_if_it_closes_the_gap():
    def causes(**changes):
        return {row.cause for row in verdicts(pi_hat=0.0, **changes) if row.verdict == "differs"}

    assert causes() == {"unknown", "copied_column"}
    assert causes(rootless_hat=PUBLISHED["pi_hat"]) == {"square_root", "copied_column"}


@pytest.mark.parametrize("kernel", ["sigmoid", "polynomial"])
def test_the_plain_program_agrees_where_eigenvalues_are_real(kernel):
    X = np.random.default_rng(0).normal(size=(30, 4))
    assert_allclose(plain_eigenvalues(X, kernel), kernel_basis(X, 5, kernel).eigenvalues)


def test_keeping_rounding_error_makes_one_pair_certain():
    X = np.random.default_rng(0).normal(size=(30, 2))
    clear = np.r_[kernel_basis(X, 5, "polynomial").eigenvalues, np.nan]
    found = treatments(clear[None], plain_eigenvalues(X, "polynomial")[None])
    assert np.isnan(found["dropped"][0, 3])
    assert 0.9999 < found["kept"][0, 3] <= found["ceiling"][0, 3] == 1


def test_responses_predict_each_other_only_under_any():
    sources = {s.name: s for s in read_sources(PROJECT / "data/manifests/johnson_wichern.csv")}
    for name, shapes in [("e07_10", [(3, 2), (2, 2)]), ("t01_02", [(2, 2)] * 3)]:
        table = pd.DataFrame(1.0, index=range(3), columns=sources[name].columns.split())
        table.iloc[0, -1] = np.nan
        assert [each.X.shape for each in regressions(table, sources[name])] == shapes


def test_standardising_keeps_a_centre_point_at_zero():
    scores = standardised(np.array([[0.1, 7], [0.2, 7], [0.3, 7]]))
    assert_allclose(scores, [[-(1.5**0.5)], [0], [1.5**0.5]], atol=0)
