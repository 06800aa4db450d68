"""The overall verdict, which follows from three shares."""

from dataclasses import dataclass

from reproduction.report.groups import Findings
from reproduction.report.numbers import Numbers

NEARLY_ALL, LARGELY, HALF = 0.95, 0.75, 0.5


@dataclass(frozen=True)
class Share:
    """How many passed, of those on which there is a verdict either way."""

    passed: int
    judged: int

    @property
    def value(self) -> float:
        return self.passed / self.judged

    @property
    def extent(self) -> str:
        if self.passed in (0, self.judged):
            return "all" if self.passed else "none"
        return "nearly all" if self.value >= NEARLY_ALL else "most" if self.value > HALF else "some"


@dataclass(frozen=True)
class Verdict:
    """Only what the papers say enters it. `full_size` is whether we simulated as much as they."""

    numbers: Share
    theorems: Share
    claims: Share
    full_size: bool

    @classmethod
    def of(cls, numbers: Numbers, findings: Findings, *, full_size: bool) -> Verdict:
        def share(kind: str, passing: list[str], failing: str) -> Share:
            passed = sum(findings.group(kind, "paper", verdict).count for verdict in passing)
            return Share(passed, passed + findings.group(kind, "paper", failing).count)

        return cls(
            Share(len(numbers.agreeing), numbers.judged),
            share("theorem", ["holds"], "fails"),
            share("claim", ["supported", "mostly"], "not supported"),
            full_size,
        )

    @property
    def headline(self) -> str:
        shares = (self.numbers, self.theorems, self.claims)
        if not (self.full_size and all(share.judged for share in shares)):
            return "This run is too small for a verdict on the papers"
        weakest = min(share.value for share in shares)
        if weakest >= LARGELY:
            return "The papers hold up" if weakest == 1 else "The papers largely hold up"
        return (
            "The papers hold up in part"
            if weakest > HALF
            else "Much of the papers is not borne out"
        )
