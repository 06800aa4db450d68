"""The counts of the first screen, each with the place on the page that lists its rows."""

from dataclasses import dataclass, field
from typing import Any

from reproduction.report.groups import Findings, Group
from reproduction.report.numbers import Numbers

# Each kind of printed number, by study and quantity, for a reader of neither paper.
SUBJECTS = {
    ("chapter10", "mean"): "Simulations of SVMIR and its rivals: mean errors",
    ("chapter10", "sd"): "The standard deviations of those errors",
    ("chapter5", "pi_hat"): "Real data: predicted wins of earlier components",
    ("chapter5", "p_hat"): "Real data: their observed wins",
    ("chapter11", "count"): "Class sizes in a data analysis",
    ("hilbert", "share"): "Jones and Artemiou’s simulation",
}
LITERAL = "The mean errors, without our corrections"
_COLUMNS = {"good": "passed", "mixed": "passed", "bad": "failed"}


@dataclass(frozen=True)
class Count:
    text: str
    anchor: str
    tone: str = "neutral"


@dataclass(frozen=True)
class Line:
    subject: str
    passed: list[Count] = field(default_factory=list)
    failed: list[Count] = field(default_factory=list)
    other: list[Count] = field(default_factory=list)


def differing_anchor(numbers: Numbers) -> str:
    """Where the page lists those of `numbers` that differ."""
    first = numbers[0]
    return f"differ-{first.study}-{first.quantity}-{first.variant}".replace("_", "-")


def _numbers_line(subject: str, numbers: Numbers, tables: str, chance: float = 0) -> Line:
    line, differing = Line(subject), len(numbers.differing)
    if agreeing := len(numbers.agreeing):
        text = f"{agreeing} of {numbers.judged} agree{'s' * (agreeing == 1)}"
        line.passed.append(Count(text, tables, "good"))
    if differing:
        text = f"{differing} differ{'s' * (differing == 1)}"
        line.failed.append(Count(text, differing_anchor(numbers), "bad"))
    if differing and chance:
        line.other.append(Count(f"{chance * numbers.judged:.1f} expected by chance", "rules"))
    if numbers.uninformative:
        line.other.append(Count(f"{len(numbers.uninformative)} too imprecise to judge", tables))
    if numbers.not_run:
        line.other.append(Count(f"{len(numbers.not_run)} not run", "missing"))
    return line


def _findings_line(subject: str, groups: list[Group]) -> Line:
    line = Line(subject)
    for group in reversed(groups):
        undecided = group.verdict in ("undecided", "inconclusive")
        column = "other" if undecided else _COLUMNS.get(group.tone, "other")
        getattr(line, column).append(Count(group.counted(), group.anchor, group.tone))
    return line


def scorecard(
    numbers: Numbers, literal: Numbers, findings: Findings, calibration: list[Any]
) -> list[Line]:
    """The last lines are our own extensions, which enter no count above them."""
    false_alarms = {row.rule: row.rate for row in calibration if row.truth == "right"}
    lines = [
        _numbers_line(
            subject,
            numbers.where(study=study, quantity=quantity),
            f"{study}-tables",
            false_alarms.get(quantity) or 0,
        )
        for (study, quantity), subject in SUBJECTS.items()
    ]
    lines.insert(2, _numbers_line(LITERAL, literal.where(quantity="mean"), "literal-tables"))
    slips = len(findings.where(kind="erratum", tone="bad"))
    return [
        *lines,
        _findings_line(
            "Theorems and corollaries, by simulation", findings.groups("theorem", "paper")
        ),
        _findings_line("The authors’ claims in words", findings.groups("claim", "paper")),
        Line(
            "Slips in the print",
            failed=[Count(f"{slips} found", "all-errata", "bad")] * bool(slips),
        ),
        _findings_line(
            "Counted apart: theorems that we restated or added", findings.groups("theorem", "ours")
        ),
        _findings_line("Counted apart: our own hypotheses", findings.groups("claim", "ours")),
    ]
