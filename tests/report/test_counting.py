"""The counts and the overall verdict follow from the findings, and from nothing else."""

import pandas as pd
import pytest

from reproduction.report.groups import Findings
from reproduction.report.items import label_count, printed_number
from reproduction.report.links import linked
from reproduction.report.numbers import Number, Numbers
from reproduction.report.scorecard import scorecard
from reproduction.report.verdict import Share, Verdict


def findings(*rows, **columns):
    frame = pd.DataFrame(rows, columns=["kind", "origin", "place", "verdict"])
    return Findings.from_frame(frame.assign(id=frame.index.astype(str), **columns))


def number(verdict, published=0.09, decimals=2):
    labels = ("chapter10", "10.1", "as_run", "Model 1", "SIR", "mean")
    return Number(*labels, published, 0.0876, 0.01, decimals, verdict, "", "")


def test_only_what_the_papers_say_and_a_run_can_judge_enters_the_verdict():
    found = findings(
        ("theorem", "paper", "A", "holds"),
        ("theorem", "paper", "A", "holds"),
        ("theorem", "paper", "B", "holds"),
        ("theorem", "paper", "B", "fails"),
        ("theorem", "paper", "C", "undecided"),
        ("theorem", "ours", "A", "fails"),
        ("control", "ours", "A", "fails as intended"),
        ("claim", "paper", "1", "supported"),
        ("claim", "paper", "1", "mostly"),
        ("claim", "paper", "2", "not supported"),
        ("claim", "paper", "3", "inconclusive"),
        ("claim", "ours", "4", "not supported"),
    )
    numbers = Numbers(map(number, ["agrees", "agrees", "differs", "uninformative", "not_run"]))
    expected = Verdict(Share(2, 3), Share(1, 2), Share(2, 3), full_size=True)
    assert Verdict.of(numbers, found, full_size=True) == expected
    counted = [group.counted("theorem") for group in found.groups("theorem", "paper")]
    assert counted == ["1 theorem fails as stated", "1 theorem is undecided", "1 theorem holds"]


@pytest.mark.parametrize(
    ("see", "remarks"), [("3 3 4", ["they come from 2 slips"]), ("3 4 unexplained", [])]
)
def test_failures_are_traced_to_their_slips_only_if_each_has_one(see, remarks):
    failures = [("theorem", "paper", place, "fails") for place in "ABC"]
    errata = [("erratum", "paper", place, "shown") for place in "AC"]
    found = findings(*failures, *errata, see=[*see.split(), "", ""], tone="bad", evidence="")
    (line,) = (
        each for each in scorecard(Numbers(), Numbers(), found, []) if "Theo" in each.subject
    )
    assert [count.text for count in line.failed + line.other] == ["3 fail as stated", *remarks]


@pytest.mark.parametrize(
    ("passed", "extent", "headline"),
    [
        (100, "all", "The papers hold up"),
        (99, "nearly all", "The papers largely hold up"),
        (75, "most", "The papers largely hold up"),
        (74, "most", "The papers hold up in part"),
        (50, "some", "Much of the papers is not borne out"),
        (0, "none", "Much of the papers is not borne out"),
    ],
)
def test_the_weakest_share_gives_each_overall_verdict(passed, extent, headline):
    weakest, whole = Share(passed, 100), Share(5, 5)
    assert weakest.extent == extent
    for shares in ([weakest, whole, whole], [whole, weakest, whole], [whole, whole, weakest]):
        assert Verdict(*shares, full_size=True).headline == headline


@pytest.mark.parametrize(("claims", "full_size"), [(Share(5, 5), False), (Share(0, 0), True)])
def test_a_small_run_gives_no_verdict(claims, full_size):
    assert "too small" in Verdict(Share(5, 5), Share(5, 5), claims, full_size).headline


def test_a_printed_number_keeps_its_printed_digits():
    texts = {"printed": "0.09", "ours": "0.088", "gap": "−0.002", "tolerance": "0.010"}
    assert number("agrees").texts == texts


def test_mentions_of_items_become_links_and_the_rest_stays_text():
    names = {"table_10_1", "table_10_10", "figure_10_2"}
    assert linked("<b> Tables 10.1, 10.2 and 10.10. Section 10.1", names) == (
        '&lt;b&gt; <a href="#table_10_1">Tables 10.1</a>, 10.2 and '
        '<a href="#table_10_10">10.10</a>. Section 10.1'
    )


def test_only_printed_items_have_numbers():
    names = ["figure_5_1", "table_10_10", "table_5_noise", "table_design_1_2"]
    assert list(map(printed_number, names)) == ["Figure 5.1", "Table 10.10", "", ""]


def test_the_columns_that_name_a_row_stay_in_view():
    assert label_count(pd.DataFrame({"a": [1, 1], "b": [1, 2], "c": [3, 4]})) == 2
