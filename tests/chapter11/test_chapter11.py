import numpy as np
import pandas as pd
import pytest

from reproduction.audit.rows import read_audit
from reproduction.chapter11 import figures, fits, tables
from reproduction.chapter11.analyses import ANALYSES, ECOLI_PREDICTORS
from reproduction.data.archive import write_tables
from reproduction.engine.job import Job
from reproduction.engine.settings import settings_with
from reproduction.paths import PROJECT
from svmir import SIR, SVMIR, subspace_distance
from svmir.core.response import Response

PUBLISHED = PROJECT / "data/published/chapter11.csv"


@pytest.fixture
def ecoli(tidy_reference):
    names = ["name", *ECOLI_PREDICTORS, "site"]
    return pd.read_csv(tidy_reference / "uci/ecoli.data", sep=r"\s+", names=names)


def test_the_subsets_have_the_sizes_that_the_text_gives(ecoli):
    sizes = [
        (len(rows), len(analysis.predictors), rows["odd"].sum())
        for analysis in list(ANALYSES.values())[1:]
        for rows in [analysis.rows(ecoli)]
    ]
    assert sizes == [(336, 7, 10), (336, 5, 10), (327, 6, 3), (327, 5, 3)]


def test_the_counts_agree_and_a_lost_row_shows(ecoli):
    def verdicts(rows):
        audit = tables.audit_rows(rows["site"].value_counts().to_dict(), pd.read_csv(PUBLISHED))
        return {row.verdict for row in audit}

    assert verdicts(ecoli) == {"agrees"}
    assert verdicts(ecoli[1:]) == {"agrees", "differs"}


def test_the_directions_are_the_librarys(ecoli):
    X, response = fits.read_sample(ANALYSES["ecoli"], ecoli)
    found = fits.directions(X, response)
    for name, method in (("SIR", SIR(3)), ("SVMIR-OVA", SVMIR(3, class_weight=None))):
        # The study whitens with divisor n − 1, which rescales the cost by 336 / 335.
        assert subspace_distance(found[name].T, method.fit(X, ecoli["site"]).components_) < 0.02


def test_held_out_fit_gives_no_credit_for_overfitting():
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(100, 30)), Response(rng.exponential(size=100))
    assert max(each.mean() for each in fits.held_out_scores(X, noise, rng).values()) < 0.05


def test_without_data_everything_says_not_run(tmp_path):
    write_tables({}, tmp_path / "uci.zip")
    made = {name: [f"{name}.csv"] for name in ("scores", "measures", "audit")}
    inputs = {name: [str(tmp_path / path)] for name, (path,) in made.items()}
    inputs |= {"data": [str(tmp_path / "uci.zip")], "published": [str(PUBLISHED)]}
    for step in (fits, tables, figures):
        step.main(Job(settings_with({}), {"number": "4"}, inputs, made, tmp_path))
    assert set(read_audit(tmp_path / "audit.csv")["verdict"]) == {"not_run"}
    assert "not run" in (tmp_path / "results/tables/table_11_1.md").read_text("utf-8")
    assert "Not run" in (tmp_path / "results/captions/figure_11_4.txt").read_text("utf-8")
