"""What the last run was asked for, and the lines with which it ends."""

import csv
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from reproduction.engine.record import ANCHOR, FORMAT, read_records
from reproduction.engine.settings import default_settings, differences, merged

RUN = ANCHOR.with_name(".run.json")
AUDIT = Path("results/audit.csv")


def save_run(config: dict[str, Any], targets: Iterable[str]) -> None:
    """Keep the settings that differ from the defaults, and the files that a whole run makes."""
    run = {
        "format": FORMAT,
        "overrides": differences(config, default_settings()),
        "targets": sorted(map(str, targets)),
    }
    draft = RUN.with_suffix(".draft")
    try:
        draft.write_text(json.dumps(run, indent=1) + "\n", encoding="utf-8")
        draft.replace(RUN)
    except OSError as error:
        sys.exit(f"Cannot write to {RUN.parent.resolve()}: {error.strerror}.")


def load_run() -> tuple[dict[str, Any], list[str]]:
    """Today's defaults under the last run's overrides, and its targets."""
    if not RUN.is_file():
        sys.exit(f"No run has been made in {Path.cwd()}.")
    run = json.loads(RUN.read_bytes())
    return merged(default_settings(), run["overrides"]), run["targets"]


def print_closing_lines() -> None:
    """The audit in brief, if this run made it, and then whatever could not be reached."""
    from reproduction.engine.verify import findings_by_target

    config, _ = load_run()
    lines = []
    wanted, _ = findings_by_target(config, [AUDIT.as_posix()])
    if all(finding.kind == "incomplete" for finding in wanted):
        lines += _audit_in_brief(config["label"])
    unavailable = [message for record in read_records() for message in record.unavailable]
    if unavailable:
        lines += ["", 'NOT RUN. What needs these says "not run", and the next run tries again:']
        lines += [f"  {message}" for message in dict.fromkeys(unavailable)]
    print("\n".join(lines), file=sys.stderr, flush=True)


def _audit_in_brief(label: str) -> list[str]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    with AUDIT.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            chapter = row["table"].partition(".")[0]
            study = f"Chapter {chapter}" if chapter.isdigit() else "Jones and Artemiou"
            counts[study, row["variant"]][row["verdict"]] += 1
            if row["verdict_sd"]:
                counts[f"{study}, deviations", row["variant"]][row["verdict_sd"]] += 1
    lines = ["", f"Audit of the printed numbers{f' [{label}]' if label else ''}"]
    lines.append(f"  {'':24}{'variant':12}{'agree':>7}{'differ':>8}{'not run':>9}")
    for (study, variant), count in counts.items():
        if variant == "as_run" or count != counts[study, "as_run"]:
            verdicts = f"{count['agrees']:7}{count['differs']:8}{count['not_run']:9}"
            lines.append(f"  {study:24}{variant:12}{verdicts}")
    return [*lines, f"Every row is in {AUDIT}; results/report.html explains them."]
