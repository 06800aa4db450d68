"""Each check's frequencies, their Monte Carlo errors, and whether its claim holds."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from reproduction.theorems.checks import CHECKS, EQUALITY, INEQUALITY, Check
from reproduction.theorems.experiments import Outcomes
from reproduction.theorems.settings import SETTINGS

# The chance that any true claim in the whole study is rejected, by Bonferroni's inequality.
FAMILY_ERROR = 0.01
HOLDS, FAILS, UNDECIDED = "holds", "fails", "undecided"
_BLOCK = 25


def simulate(setting: str, repeats: int, seed: int) -> dict[str, Outcomes]:
    rng, experiment = generator(seed, "theorems", setting), SETTINGS[setting][1]
    blocks = [experiment(rng, min(_BLOCK, repeats - first)) for first in range(0, repeats, _BLOCK)]
    return {event: Outcomes(*np.hstack([block[event] for block in blocks])) for event in blocks[0]}


def frequencies(events: dict[str, Outcomes], claim: str) -> pd.DataFrame:
    """A row per event. `se` is that of `corrected` less the law, which may itself be random."""
    rows = []
    for event, (happened, corrected, law) in events.items():
        target, repeats = 0.5 if claim == INEQUALITY else law, len(law)
        rows.append(
            {
                "event": event,
                "law": law.mean(),
                "frequency": happened.mean(),
                "corrected": corrected.mean(),
                # An event that is never seen is still known only to about one part in `repeats`.
                "se": max(np.std(corrected - target, ddof=1) / np.sqrt(repeats), 1 / repeats),
                "target": np.mean(target),
                "repeats": repeats,
            }
        )
    return pd.DataFrame(rows)


def outcome(claim: str, z: pd.Series, limit: float) -> str:
    if claim == EQUALITY:
        return HOLDS if z.abs().max() <= limit else FAILS
    if z.min() > limit:
        return HOLDS
    return FAILS if z.min() < -limit else UNDECIDED


def run_checks(checks: list[Check], repeats: int, seed: int) -> pd.DataFrame:
    """Results that one setting bears on share its simulation, and count once toward the limit."""
    settings = dict.fromkeys(each.setting for each in checks)
    simulated = {name: simulate(name, repeats, seed) for name in settings}
    limit = NormalDist().inv_cdf(1 - FAMILY_ERROR / 2 / sum(map(len, simulated.values())))
    judged = []
    for number, check in enumerate(checks, start=1):
        design, experiment = SETTINGS[check.setting]
        frame = frequencies(simulated[check.setting], check.claim)
        z = (frame["corrected"] - frame["target"]) / frame["se"]
        labels = {"check": number, "id": check.id, **vars(check), "design": design}
        verdict = {"z": z, "z_limit": limit, "outcome": outcome(check.claim, z, limit)}
        judged.append(pd.DataFrame({**labels, **frame, "n": experiment.n, **verdict}))
    return pd.concat(judged, ignore_index=True)


def main(job: Job) -> None:
    checks = run_checks(CHECKS, job.settings["theorems"]["repeats"], job.settings["seed"])
    write_tidy(checks, job.output("checks"))
