"""Check a results folder against its records, changing nothing."""

from typing import Any

from reproduction.engine.folder import result_files
from reproduction.engine.record import read_records
from reproduction.engine.staleness import Finding, examine


def findings_by_target(
    config: dict[str, Any], targets: list[str]
) -> tuple[list[Finding], list[str]]:
    """What is wrong with `targets` and all behind them; and other files that are not current."""
    records = read_records()
    direct = examine(records, config)
    makers = {name: index for index, record in enumerate(records) for name in record.outputs}
    present = result_files()
    findings: list[Finding] = []
    sound: dict[int | str, bool] = {}

    def is_sound(name: str) -> bool:
        maker = makers.get(name, name)
        if maker in sound:
            return sound[maker]
        if isinstance(maker, str):
            found = [
                Finding(name, "unrecorded" if name in present else "missing", "no record of it")
            ]
        else:
            made = [
                source for source in records[maker].inputs if source.startswith(_OUTPUT_FOLDERS)
            ]
            unsound = [source for source in made if not is_sound(source)]
            found = direct[maker]
            if unsound and not found:
                cause = f"made from {unsound[0]}"
                found = [Finding(output, "out of date", cause) for output in records[maker].outputs]
        findings.extend(found)
        sound[maker] = all(finding.kind == "incomplete" for finding in found)
        return sound[maker]

    for target in targets:
        is_sound(target)
    left_over = [
        name
        for name in sorted(present)
        if makers.get(name, name) not in sound and (name not in makers or direct[makers[name]])
    ]
    return findings, left_over


_OUTPUT_FOLDERS = ("results/", "figures/")


def verify(config: dict[str, Any], targets: list[str]) -> bool:
    """Print each file that was edited, is missing or is out of date. True if there is none."""
    findings, left_over = findings_by_target(config, targets)
    for name in left_over:
        print(f"left over: {name} (not part of the last run, and not current; delete it at will)")
    # Causes come before what merely follows from them.
    for finding in sorted(findings, key=lambda finding: finding.kind == "out of date"):
        print(finding)
    print(
        f"{len(findings)} finding(s). Run the workflow again to mend them."
        if findings
        else "Every result is whole, and current with the code, settings and data."
    )
    return not findings
