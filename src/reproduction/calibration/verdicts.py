"""The rules by which a theorem holds, and a claim in words is supported."""

from collections.abc import Iterator

import pandas as pd

from reproduction.calibration.rows import RIGHT, WRONG, Rule
from reproduction.claims.groups import Group
from reproduction.claims.judging import MOSTLY, SUPPORTED, UNSUPPORTED
from reproduction.seeds import generator
from reproduction.theorems.checks import AS_PRINTED, CONTROL, EQUALITY
from reproduction.theorems.simulate import FAILS, outcome

WRONG_LAW = 0.05
_CHANCE_OF_TWO_ERRORS = 0.0455
_STUDIES = {"chapter5": "Chapter 5", "chapter10": "Chapters 10 and 12", "chapter11": "Chapter 11"}
_STUDIES |= {"hilbert": "the second paper"}


def theorems(checks: pd.DataFrame) -> Iterator[dict[str, object]]:
    """The equalities that meet their assumptions are proved, so they show the rule's own errors."""
    rule = Rule("theorem", "A theorem fails its check", "theorems")
    true = checks[(checks["claim"] == EQUALITY) & ~checks["role"].isin([AS_PRINTED, CONTROL])]
    true = true.drop_duplicates(["setting", "event"])
    settings, limit = [rows for _, rows in true.groupby("setting")], checks["z_limit"].iloc[0]
    failed = [outcome(EQUALITY, rows["z"], limit) == FAILS for rows in settings]
    yield rule.measured(RIGHT, "the equality is a proved one", failed)
    situation = "the equality is a proved one, and a single event is judged at two standard errors"
    yield rule.measured(RIGHT, situation, true["z"].abs() > 2, nominal=_CHANCE_OF_TWO_ERRORS)
    shifted = [
        outcome(EQUALITY, rows["z"] + shift / rows["se"], limit) == FAILS
        for rows in settings
        for shift in (WRONG_LAW, -WRONG_LAW)
    ]
    yield rule.measured(WRONG, f"its formula is wrong by {WRONG_LAW}", shifted)
    controls = checks[checks["role"] == CONTROL].drop_duplicates("check")
    yield rule.measured(WRONG, "an assumption is broken on purpose", controls["outcome"] == FAILS)


def redrawn_verdicts(groups: list[Group], redraws: int, seed: int) -> pd.DataFrame:
    """Each claim's verdict, beside that on results which sampling error has moved."""
    rows = []
    for study, claims, results, redraw, _ in groups:
        if redraw is None or not len(results):
            continue
        rng = generator(seed, "calibration", claims[0].id)
        verdicts = [claim.judgement(results).verdict for claim in claims]
        for other in (redraw(results, rng) for _ in range(redraws)):
            rows += [
                (study, claim.id, verdict, claim.judgement(other).verdict)
                for claim, verdict in zip(claims, verdicts, strict=True)
            ]
    return pd.DataFrame(rows, columns=["study", "id", "verdict", "redrawn"])


def claims(redrawn: pd.DataFrame) -> Iterator[dict[str, object]]:
    """Our own results play the truth."""
    accused = redrawn["redrawn"] == UNSUPPORTED
    for study, name in _STUDIES.items():
        rule = Rule(f"claim_{study}", f"A claim of {name} is not supported", study)
        for truth, verdicts, kind in (
            (RIGHT, [SUPPORTED, MOSTLY], "holds"),
            (WRONG, [UNSUPPORTED], "fails"),
        ):
            own = (redrawn["study"] == study) & redrawn["verdict"].isin(verdicts)
            if own.any():
                situation = (
                    f"a claim {kind} in our results, and these are redrawn with their errors"
                )
                yield rule.measured(truth, situation, accused[own])
