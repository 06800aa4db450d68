"""What a run shows: one progress bar, what went wrong, and the files to open."""

import logging
import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from tqdm import tqdm

from reproduction.engine.record import Record, records_by_output

_TO_OPEN = {
    "results/report.html": "every table, figure and check, for a browser",
    "results/report.pdf": "a short account, for print",
    "results/findings.csv": "a row for each finding",
    "results/notebooks": "the executed notebooks",
}
_AFTERMATH = re.compile("StepError|Error in rule|[Rr]estore|Exiting|At least one job")
# The Snakefile lists here the files of a whole run.
TARGETS: list[str] = []


class Calm(logging.Filter):
    """Turn Snakemake's log into one progress bar, and let its warnings and errors through."""

    bar: tqdm | None = None
    total = 0
    told = False

    def filter(self, record: logging.LogRecord) -> bool:
        text, event = record.getMessage(), getattr(record, "event", None)
        if event == "run_info":
            self.total = vars(record)["stats"]["total"]
        elif event == "job_info" and self.bar is None:
            self.bar = tqdm(
                total=self.total,
                bar_format="{percentage:3.0f}%|{bar:30}| {n} of {total} jobs, {elapsed}",
                # In a log file each redrawing would stay as a line of its own.
                mininterval=0.1 if sys.stderr.isatty() else 60,
                maxinterval=3600,
                miniters=1,
            )
        elif event == "progress" and self.bar is not None:
            self.bar.update(vars(record)["done"] - self.bar.n)
            if self.bar.n == self.bar.total:
                self.bar.close()
        elif missing := re.search(r"No rule to produce (.+?)(?: \(if you use|$)", text):
            print(nearest_targets(missing[1]), file=sys.stderr)
            return False
        # A local step has told why it failed. Of a job on a cluster only Snakemake can tell.
        self.told |= "StepError" in text
        repeats = self.told and _AFTERMATH.search(text)
        return record.levelno >= logging.WARNING and not repeats


def file_of(item: str) -> str:
    """The file that a short name stands for. Any other word is a path, or the name of a rule."""
    if "." in item or "/" in item:
        return item
    if item.startswith(("table_", "database_")):
        return f"results/tables/{item}.md"
    is_figure = re.match(r"figure_|correlations_|hilbert_\d", item)
    return f"figures/{item}.png" if is_figure else item


def nearest_targets(wanted: str) -> str:
    paths = {Path(path).stem: path for path in reversed(TARGETS)}
    names = get_close_matches(Path(wanted).stem, paths, n=5, cutoff=0.4)
    nearest = "".join(f"\n  {paths[name] if file_of(name) == name else name}" for name in names)
    unknown = f"There is no target {Path(wanted).stem}."
    return f"{unknown} The nearest are:{nearest}" if names else unknown


def print_unreached(outputs: Iterable[str]) -> None:
    """What the jobs behind `outputs` could not reach, and what they kept for that reason."""
    records = records_by_output()
    made: list[Record] = [records[name] for name in outputs if name in records]
    if messages := dict.fromkeys(message for record in made for message in record.unavailable):
        lines = ['NOT RUN. What needs these says "not run", and the next run tries again:']
        lines += messages
        if kept := sorted({name for record in made for name in record.kept}):
            shown = ", ".join(kept[:3]) + (f" and {len(kept) - 3} more" if kept[3:] else "")
            lines.append(f"Earlier results were kept as they are: {shown}. See `make verify`.")
        print("\n  ".join(lines), file=sys.stderr)


def print_files_to_open(folder: Path, targets: list[str]) -> None:
    files = _TO_OPEN if targets in ([], ["all"]) else dict.fromkeys(targets, "")
    made = [name for name in files if (folder / name).exists()]
    lines = [f"  {folder / name!s:32} {files[name]}".rstrip() for name in made]
    print("Done. Open:" if made else "Done.", *lines, sep="\n", file=sys.stderr)
