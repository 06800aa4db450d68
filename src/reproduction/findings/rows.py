"""A row of results/findings.csv, and the words that its columns use."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

import pandas as pd

from reproduction.render.tidy import read_tidy, write_tidy

PAPER, OURS = "paper", "ours"
MAJOR, MINOR = "major", "minor"
GOOD, BAD, MIXED, NEUTRAL = "good", "bad", "mixed", "neutral"
# Each kind of finding, with its verdicts and their tones.
VERDICTS = {
    "disagreement": {"differs": BAD},
    "erratum": {
        "shown": BAD,
        "inferred": BAD,
        "read": BAD,
        "not shown": NEUTRAL,
        "not run": NEUTRAL,
    },
    "theorem": {"holds": GOOD, "fails": BAD, "undecided": NEUTRAL},
    "control": {"fails as intended": NEUTRAL, "does not fail": MIXED},
    "claim": {
        **{"supported": GOOD, "mostly": MIXED, "not supported": BAD},
        **{"inconclusive": NEUTRAL, "not run": NEUTRAL},
    },
    "note": {"noted": NEUTRAL},
    "rule": {"noted": NEUTRAL},
    "question": {"answered": GOOD, "open": NEUTRAL},
}
_NUMBERS = ("printed", "ours", "gap", "tolerance", "decimals")
_TEXT = (
    *("id", "kind", "origin", "place", "items", "statement", "evidence", "verdict"),
    *("title", "study", "tone", "weight", "cause", "see"),
)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """`items` and `see` hold names of tables or figures, and ids of findings, between spaces."""

    id: str
    kind: str
    origin: str = PAPER
    study: str
    place: str
    items: str = ""
    title: str
    statement: str
    evidence: str
    verdict: str
    tone: str = ""
    weight: str = MINOR
    cause: str = ""
    see: str = ""
    printed: float = math.nan
    ours: float = math.nan
    tolerance: float = math.nan
    decimals: int | None = None


def dissertation(where: str) -> str:
    return f"Dissertation, {where}"


def second_paper(where: str) -> str:
    return f"Jones and Artemiou, {where}"


def stems(tables: Iterable[str]) -> str:
    """The items of printed tables, from their numbers."""
    return " ".join(f"table_{number.replace('.', '_')}" for number in dict.fromkeys(tables))


def write_findings(findings: Iterable[Finding], path: Path) -> None:
    frame = pd.DataFrame(
        asdict(each) | {"tone": each.tone or VERDICTS[each.kind][each.verdict]} for each in findings
    )
    frame["gap"] = frame["ours"] - frame["printed"]
    write_tidy(frame[[*_TEXT, *_NUMBERS]], path)


def read_findings(path: Path) -> pd.DataFrame:
    return read_tidy(path, text=_TEXT).fillna(dict.fromkeys(_TEXT, ""))
