"""Compare each record with the files, code and settings as they are now."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from reproduction.engine.fingerprint import code_fingerprint, rule_fingerprint
from reproduction.engine.record import Record, checksum, located, setting


@dataclass(frozen=True)
class Finding:
    """`kind` is "missing", "edited", "out of date" or "incomplete"."""

    file: str
    kind: str
    cause: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.file} ({self.cause})"


def examine(records: list[Record], config: dict[str, Any]) -> list[list[Finding]]:
    """For each record, whatever stands between its outputs and being current."""
    now = cache(lambda name: checksum(located(name)))
    findings = []
    for record in records:
        found = []
        for name, digest in record.outputs.items():
            if now(name) is None:
                found.append(Finding(name, "missing", f"made by rule {record.rule}"))
            elif now(name) != digest:
                found.append(Finding(name, "edited", "changed or damaged since it was written"))
        changed = [name for name, digest in record.inputs.items() if now(name) != digest]
        changed += [
            f"setting {key}"
            for key, value in record.settings.items()
            if setting(config, key) != value
        ]
        code = code_fingerprint(record.module)
        changed += sorted(
            name for name in code | record.code if code.get(name) != record.code.get(name)
        )
        if rule_fingerprint(record.rule) != record.rule_text:
            changed.append(f"rule {record.rule}")
        if changed:
            cause = f"{', '.join(changed[:4])}{' and more' if changed[4:] else ''} changed"
            found += [Finding(name, "out of date", cause) for name in record.outputs]
        first = next(iter(record.outputs))
        found += [Finding(first, "incomplete", message) for message in record.unavailable]
        findings.append(found)
    return findings
