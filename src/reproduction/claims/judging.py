"""A claim, and the one rule that turns its cases into a verdict."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

SUPPORTED, MOSTLY, UNSUPPORTED, NOT_RUN = "supported", "mostly", "not supported", "not run"
# The evidence covers both the claim and its opposite.
INCONCLUSIVE = "inconclusive"
# What "similar" or "a small effect" allows, in distance (10.1), R² or accuracy.
SMALL = 0.05
# A claim is called not supported only on this many samples, and if this share of redraws agree.
ENOUGH, STEADY = 100, 0.9
_MOST_NAMED = 4


@dataclass(frozen=True)
class Judgement:
    evidence: str
    verdict: str

    def unless(self, within_error: bool) -> Judgement:
        return Judgement(self.evidence, INCONCLUSIVE) if within_error else self

    def guarded(self, redrawn: pd.Series, too_few: bool) -> Judgement:
        """With the verdicts on `redrawn` results, lest chance alone should accuse an author."""
        same, evidence = redrawn == self.verdict, self.evidence
        if too_few:
            evidence += " This run has too few samples to refute a claim."
        elif not same.all():
            evidence += (
                f" Our measure gives this verdict in {same.sum()} of {len(same)} redraws of our "
                "results with their sampling errors."
            )
        doubtful = too_few or same.sum() < STEADY * len(same)
        return Judgement(evidence, self.verdict).unless(doubtful and self.verdict == UNSUPPORTED)


MISSING = Judgement("The data or the settings that this needs were not available.", NOT_RUN)


@dataclass(frozen=True)
class Claim:
    """`text` is our paraphrase. `judge` is given its study's results, which are not empty.

    `ours` marks a test that the authors did not propose. A claim that belongs on the first screen
    has `headlines`: what to say if it holds, and what if it does not.
    """

    section: str
    items: str
    title: str
    text: str
    judge: Callable[[Any], Judgement]
    ours: bool = False
    see: str = ""
    headlines: tuple[str, str] | None = None

    @property
    def id(self) -> str:
        return "claim-" + self.judge.__name__.replace("_", "-")

    def judgement(self, results: Any) -> Judgement:
        return self.judge(results) if len(results) else MISSING


def tally(holds: pd.Series, sentence: str, claimed: str = "all", detail: str = "") -> Judgement:
    """Count the cases that hold into the {} of `sentence`, naming exceptions by the first index.

    A claim about "all" cases is mostly supported if more than half hold. A claim about "most" is
    then supported, and one about "some" needs only one.
    """
    if holds.empty:
        return MISSING
    count, total = int(holds.sum()), len(holds)
    evidence = sentence.format(f"{count:,} of {total:,}")
    names = holds.index.get_level_values(0)
    exceptions = sorted(set(names[~holds]))
    few = 0 < len(exceptions) <= min(_MOST_NAMED, names.nunique() - 1)
    if claimed != "some" and few and names.inferred_type == "string":
        evidence += f" The exceptions concern {joined(exceptions)}."
    needed = {"all": total, "most": total // 2 + 1, "some": 1}[claimed]
    verdict = SUPPORTED if count >= needed else MOSTLY if 2 * count > total else UNSUPPORTED
    return Judgement(f"{evidence} {detail}".strip(), verdict)


def single(holds: bool, evidence: str) -> Judgement:
    return Judgement(evidence, SUPPORTED if holds else UNSUPPORTED)


def joined(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def listed(values: pd.Series, style: str = ".2f") -> str:
    return joined(
        f"{value:z{style}} for {name}".replace("-0", "−0") for name, value in values.items()
    )


def span(values: Iterable[float], style: str = ".2f") -> str:
    ordered = sorted(values)
    return f"{ordered[0]:z{style}} to {ordered[-1]:z{style}}".replace("-", "−")
