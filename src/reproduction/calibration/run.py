"""Step: calibrate every verdict rule."""

import pandas as pd

from reproduction.audit.results import Results
from reproduction.calibration import law, numbers, verdicts
from reproduction.chapter5.panels import Panel
from reproduction.claims.groups import groups
from reproduction.engine.job import Job
from reproduction.render.tidy import write_tidy
from reproduction.seeds import generator


def main(job: Job) -> None:
    run, seed, trials = Results(job), job.settings["seed"], job.settings["calibration.trials"]
    panels = run.panels | {(law.CURVES, "linear"): Panel.of(run["curves"])}
    rejections = law.rejections(panels, trials, seed)
    redrawn = verdicts.redrawn_verdicts(groups(run), job.settings["calibration.redraws"], seed)
    rows = [
        *numbers.chapter10(run),
        *numbers.chapter5(run, trials, generator(seed, "calibration", "chapter5")),
        *numbers.brownian(run, trials, generator(seed, "calibration", "hilbert")),
        *law.rows(rejections),
        *verdicts.theorems(run["checks"]),
        *verdicts.claims(redrawn),
    ]
    write_tidy(pd.DataFrame(rows), job.output("calibration"))
    write_tidy(rejections, job.output("law"))
    write_tidy(redrawn, job.output("stability"))
