"""A claim, and the one rule that turns its cases into a verdict."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

SUPPORTED, MOSTLY, UNSUPPORTED, NOT_RUN = "supported", "mostly", "not supported", "not run"
# Sampling error covers both the claim and its opposite.
INCONCLUSIVE = "inconclusive"
# What "similar" or "a small effect" allows, in distance (10.1), R² or accuracy.
SMALL = 0.05
_MOST_NAMED = 4


@dataclass(frozen=True)
class Finding:
    measure: str
    verdict: str

    def unless(self, within_error: bool) -> "Finding":
        return Finding(self.measure, INCONCLUSIVE) if within_error else self


@dataclass(frozen=True)
class Claim:
    """`text` is our paraphrase. `judge` is given the study's tidy results, which are not empty."""

    section: str
    text: str
    judge: Callable[[pd.DataFrame], Finding]

    def finding(self, evidence: pd.DataFrame) -> Finding:
        return self.judge(evidence) if len(evidence) else MISSING


MISSING = Finding("The data or the settings that this needs were not available.", NOT_RUN)


def tally(holds: pd.Series, what: str, claimed: str = "all", detail: str = "") -> Finding:
    """Count the cases in which `what` is true, naming exceptions by the index's first level.

    A claim about "all" cases is mostly supported if more than half hold. A claim about "most" is
    then supported, and one about "some" needs only one.
    """
    if holds.empty:
        return MISSING
    count, total = int(holds.sum()), len(holds)
    measure = (
        f"{what}: {count} of {total}." if total > 1 else f"{what}: {'yes' if count else 'no'}."
    )
    names = holds.index.get_level_values(0)
    exceptions = sorted(set(names[~holds]))
    if claimed != "some" and 0 < len(exceptions) <= min(_MOST_NAMED, names.nunique() - 1):
        measure += f" Exceptions in: {', '.join(map(str, exceptions))}."
    needed = {"all": total, "most": total // 2 + 1, "some": 1}[claimed]
    verdict = SUPPORTED if count >= needed else MOSTLY if 2 * count > total else UNSUPPORTED
    return Finding(f"{measure} {detail}".strip(), verdict)


def listed(values: pd.Series, style: str = ".2f") -> str:
    return ", ".join(f"{name} {value:{style}}" for name, value in values.items())
