"""Each table and figure leaves its caption in a file, for the reports."""

from reproduction.engine.job import Job


def labelled(job: Job, caption: str) -> str:
    """`caption` behind the run's label, such as "Quick run"."""
    label = job.settings["label"]
    return f"[{label}] {caption}" if label else caption


def write_caption(job: Job, name: str, caption: str) -> None:
    job.stage(f"results/captions/{name}.txt").write_text(caption + "\n", encoding="utf-8")
