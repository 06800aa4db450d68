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


def _theorems_line(findings: Findings) -> Line:
    groups = findings.groups("theorem", "paper")
    line = _findings_line("Theorems and corollaries, by simulation", groups)
    failed = findings.group("theorem", "paper", "fails")
    reasons = [findings.reasons(check) for check in failed.findings if check.verdict == "fails"]
    # A corollary fails with its theorem, and is no further fault.
    if all(reasons) and 1 < (slips := len(set().union(*reasons))) < failed.count:
        line.other.insert(0, Count(f"they come from {slips} slips", failed.anchor))
    return line


def _errata_line(findings: Findings) -> Line:
    line, inferred = (
        Line("Errata: slips in the print"),
        findings.group("erratum", "paper", "inferred"),
    )
    if found := len(findings.where(kind="erratum", tone="bad")):
        line.failed.append(Count(f"{found} found", "all-errata", "bad"))
    if inferred.count:
        line.other.append(Count(f"{inferred.count} of them only inferred", inferred.anchor))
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
    return [
        *lines,
        _theorems_line(findings),
        _findings_line("The authors’ claims in words", findings.groups("claim", "paper")),
        _errata_line(findings),
        _findings_line(
            "Counted apart: checks of our own theory", findings.groups("theorem", "ours")
        ),
        _findings_line("Counted apart: our own hypotheses", findings.groups("claim", "ours")),
    ]
