"""Compare the records with the files, code and settings as they are now, changing nothing."""

from pathlib import Path
from typing import Any

from reproduction.engine.fingerprint import code_fingerprint, rule_fingerprint
from reproduction.engine.record import Record, checksum, records_by_output
from reproduction.engine.settings import setting, settings_with


def examine(record: Record, config: dict[str, Any]) -> list[str]:
    """Whatever stands between a record's outputs and being current."""
    found = []
    for name, digest in record.outputs.items():
        if (now := checksum(name)) is None:
            found.append(f"missing: {name} (made by rule {record.rule})")
        elif now != digest:
            found.append(f"edited: {name} (changed or damaged since it was written)")
    changed = [name for name, digest in record.inputs.items() if checksum(name) != digest]
    changed += [f"setting {k}" for k, old in record.settings.items() if setting(config, k) != old]
    changed += sorted(dict(code_fingerprint(record.module).items() ^ record.code.items()))
    if rule_fingerprint(record.rule_text.partition(":")[0]) != record.rule_text:
        changed.append(f"the file of rule {record.rule}")
    if changed:
        cause = f"{', '.join(changed[:4])}{' and more' if changed[4:] else ''} changed"
        found += [f"out of date: {name} ({cause})" for name in record.outputs]
    found += [f"incomplete: {next(iter(record.outputs))} ({why})" for why in record.unavailable]
    return found + [f"incomplete: {name} (kept from an earlier run)" for name in record.kept]


def verify(run: dict[str, Any]) -> bool:
    """Print what is wrong with a run's targets and all behind them. True if there is nothing."""
    config, records = settings_with(run["overrides"]), records_by_output()
    findings: dict[str, list[str]] = {}

    def is_sound(name: str) -> bool:
        if name not in records:
            kind = "unrecorded" if Path(name).exists() else "missing"
            findings[name] = [f"{kind}: {name} (no record of it)"]
        elif name not in findings:
            record = records[name]
            made = [file for file in record.inputs if file.startswith(("results/", "figures/"))]
            unsound = [source for source in made if not is_sound(source)]
            found = examine(record, config)
            if unsound and not found:
                found = [f"out of date: {file} (made from {unsound[0]})" for file in record.outputs]
            findings.update(dict.fromkeys(record.outputs, found))
        return all(line.startswith("incomplete") for line in findings[name])

    for target in run["targets"]:
        is_sound(target)
    for name in sorted(records.keys() - findings.keys()):
        if Path(name).exists() and examine(records[name], config):
            print(f"left over: {name} (not part of the last run, nor current; delete it at will)")
    lines = list(dict.fromkeys(line for found in findings.values() for line in found))
    # Causes come before what merely follows from them.
    lines.sort(key=lambda line: line.startswith("out of date"))
    advice = f"{len(lines)} finding(s). Run the workflow again to mend them."
    well = "Every result is whole, and current with the code, settings and data."
    print(*lines, advice if lines else well, sep="\n")
    return not lines
