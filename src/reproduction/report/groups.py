"""The findings, sorted into the groups that the page and the article count."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

# What follows a count of one and of several. Those that a reviewer looks for first come first.
_WORDS = {
    "fails": ("fails as stated", "fail as stated"),
    "undecided": ("is undecided", "are undecided"),
    "holds": ("holds", "hold"),
    "does not fail": ("does not fail", "do not fail"),
    "fails as intended": ("fails as intended", "fail as intended"),
    "not supported": ("is not supported", "are not supported"),
    "inconclusive": ("is inconclusive", "are inconclusive"),
    "mostly": ("mostly holds", "mostly hold"),
    "supported": ("is supported", "are supported"),
    "shown": ("is shown", "are shown"),
    "inferred": ("is inferred", "are inferred"),
    "read": ("is seen by reading", "are seen by reading"),
    "not shown": ("does not show in this run", "do not show in this run"),
    "answered": ("is answered here", "are answered here"),
    "open": ("stays open", "stay open"),
    "noted": ("is noted", "are noted"),
    "not run": ("was not run", "were not run"),
}
_ORDER = list(_WORDS)
# The verdicts that do not explain themselves when they stand alone.
_LABELS = {"read": "seen by reading", "mostly": "mostly holds"}


@dataclass(frozen=True)
class Group:
    """The findings of one kind, origin and verdict. Each is a row of results/findings.csv."""

    kind: str
    origin: str
    verdict: str
    findings: list[Any]

    @property
    def anchor(self) -> str:
        return f"all-{self.origin}-{self.kind}-{self.verdict.replace(' ', '-')}"

    @property
    def count(self) -> int:
        """A theorem of the papers counts once, however many checks it has."""
        if (self.kind, self.origin) == ("theorem", "paper"):
            return len({finding.place for finding in self.findings})
        return len(self.findings)

    @property
    def tone(self) -> str:
        return next(str(each.tone) for each in self.findings if each.verdict == self.verdict)

    def by_statement(self) -> list[list[Any]]:
        """The checks of one statement that came out alike are told together."""
        alike: dict[tuple[str, ...], list[Any]] = {}
        for each in self.findings:
            alike.setdefault((each.place, each.statement, each.verdict), []).append(each)
        return list(alike.values())

    def counted(self, noun: str = "") -> str:
        """Such as "3 fail", or with a noun "3 theorems fail"."""
        several = self.count != 1
        words = (str(self.count), noun and noun + "s" * several, _WORDS[self.verdict][several])
        return " ".join(filter(None, words))


class Findings(dict[str, Any]):
    """The findings by id, in the order in which to show them."""

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Findings:
        frame = frame.assign(label=frame["verdict"].replace(_LABELS))
        return cls(zip(frame["id"], frame.itertuples(index=False), strict=True))

    def where(self, **wanted: str) -> list[Any]:
        return [
            finding
            for finding in self.values()
            if all(getattr(finding, name) == value for name, value in wanted.items())
        ]

    def main(self) -> list[Any]:
        """The weightiest, of those that this run could establish."""
        unsettled = ("not run", "not shown", "undecided")
        return [each for each in self.where(weight="major") if each.verdict not in unsettled]

    def about(self, item: str) -> list[Any]:
        """Those that concern a table or figure, less the disagreements that its cells show."""
        return [
            finding
            for finding in self.values()
            if item in finding.items.split() and finding.kind != "disagreement"
        ]

    def related(self, finding: Any) -> list[Any]:
        return [self[name] for name in finding.see.split() if name in self]

    def reasons(self, check: Any) -> dict[str, str]:
        """Why a check fails: by id, each erratum's evidence, less the check that it ends on."""
        related = self.related(check) if check.verdict == "fails" else []
        reasons = {each.id: each.evidence for each in related if each.kind == "erratum"}
        for name in reasons:
            for quoted in self.related(self[name]):
                reasons[name] = reasons[name].removesuffix(quoted.evidence)
        return reasons

    def group(self, kind: str, origin: str, verdict: str) -> Group:
        chosen = self.where(kind=kind, origin=origin)
        return Group(kind, origin, verdict, [f for f in chosen if self._verdict(f) == verdict])

    def groups(self, kind: str, origin: str) -> list[Group]:
        verdicts = {self._verdict(finding) for finding in self.where(kind=kind, origin=origin)}
        return [self.group(kind, origin, each) for each in sorted(verdicts, key=_ORDER.index)]

    def _verdict(self, finding: Any) -> str:
        """A theorem of the papers stands or falls with its worst check."""
        if (finding.kind, finding.origin) != ("theorem", "paper"):
            return str(finding.verdict)
        checks = self.where(kind="theorem", origin="paper", place=finding.place)
        return str(min((check.verdict for check in checks), key=_ORDER.index))
