"""Each check's frequencies, their Monte Carlo errors, and whether its claim holds."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator
from reproduction.theorems.checks import CHECKS, EQUALITY, Check

# The chance that any true claim in the whole study is rejected, by Bonferroni's inequality.
FAMILY_ERROR = 0.01
HOLDS, FAILS, UNDECIDED = "holds", "fails", "undecided"
_BLOCK = 25


def frequencies(check: Check, repeats: int, seed: int) -> pd.DataFrame:
    """A row per event. `se` is that of `corrected` less the law, which may itself be random."""
    rng = generator(seed, "theorems", check.family, check.result, check.role, check.design)
    sizes = [min(_BLOCK, repeats - first) for first in range(0, repeats, _BLOCK)]
    blocks = [check.experiment(rng, size) for size in sizes]
    rows = []
    for event in blocks[0]:
        happened, corrected, law = (
            np.concatenate([getattr(block[event], part) for block in blocks])
            for part in ("happened", "corrected", "law")
        )
        target = law if check.claim == EQUALITY else 0.5
        rows.append(
            {
                "event": event,
                "law": law.mean(),
                "frequency": happened.mean(),
                "corrected": corrected.mean(),
                # An event that is never seen is still known only to about one part in `repeats`.
                "se": max(np.std(corrected - target, ddof=1) / np.sqrt(repeats), 1 / repeats),
                "target": np.mean(target),
            }
        )
    return pd.DataFrame(rows).assign(n=check.experiment.n, repeats=repeats)


def outcome(claim: str, z: pd.Series, limit: float) -> str:
    if claim == EQUALITY:
        return HOLDS if z.abs().max() <= limit else FAILS
    if z.min() > limit:
        return HOLDS
    return FAILS if z.min() < -limit else UNDECIDED


def run_checks(checks: list[Check], repeats: int, seed: int) -> pd.DataFrame:
    frames = [frequencies(check, repeats, seed) for check in checks]
    limit = NormalDist().inv_cdf(1 - FAMILY_ERROR / 2 / sum(map(len, frames)))
    judged = []
    for number, (check, frame) in enumerate(zip(checks, frames, strict=True), start=1):
        z = (frame["corrected"] - frame["target"]) / frame["se"]
        labels = {name: value for name, value in vars(check).items() if name != "experiment"}
        verdict = {"z": z, "z_limit": limit, "outcome": outcome(check.claim, z, limit)}
        judged.append(pd.DataFrame({"check": number, **labels, **frame, **verdict}))
    return pd.concat(judged, ignore_index=True)


def main(job: Job) -> None:
    checks = run_checks(CHECKS, job.settings["theorems"]["repeats"], job.settings["seed"])
    write_tidy(checks, job.output("checks"))
