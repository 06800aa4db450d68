"""Run both parts of the study, in one job because each is shorter than a job's start-up."""

from reproduction.data.archive import read_tables
from reproduction.engine.job import Job
from reproduction.nonlinear.recovery import PREDICTORS, agreements, first_predictors
from reproduction.nonlinear.vowels import classify
from reproduction.render.tidy import write_tidy


def main(job: Job) -> None:
    seed = job.settings["seed"]
    write_tidy(agreements(seed), job.output("agreements"))
    example = first_predictors(seed, next(iter(PREDICTORS)), replicate=0)
    write_tidy(example.round(4), job.output("example"))
    errors, scores = classify(read_tables(job.input("uci")))
    write_tidy(errors, job.output("vowel_errors"))
    write_tidy(scores, job.output("vowel_scores"))
