"""What a step is given. A step is a module with a function `main(job)`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Job:
    """One run of one rule.

    Attributes
    ----------
    settings
        The config values that the rule declared, by dotted key. A step sees no others, so it
        cannot depend on a setting that its record does not name.
    wildcards
        The rule's wildcards.
    """

    settings: dict[str, Any]
    wildcards: dict[str, str]
    named_inputs: dict[str, list[str]]
    named_outputs: dict[str, list[str]]
    staging: Path
    also_read: list[Path] = field(default_factory=list)
    unavailable: list[str] = field(default_factory=list)

    def input(self, name: str) -> Path:
        (path,) = self.inputs(name)
        return path

    def inputs(self, name: str) -> list[Path]:
        return [Path(path) for path in self.named_inputs.get(name, [])]

    def output(self, name: str) -> Path:
        """Where to write the named output. It reaches its place only if the step succeeds."""
        (path,) = self.named_outputs[name]
        return self.stage(path)

    def stage(self, path: str) -> Path:
        """Where to write the output that the rule declares as `path`."""
        staged = self.staging / path
        staged.parent.mkdir(parents=True, exist_ok=True)
        return staged

    def read(self, path: Path) -> Path:
        """Record a file that the rule could not list, so that a change to it reruns the step."""
        self.also_read.append(path)
        return path

    def report_unavailable(self, message: str) -> None:
        """Say what could not be reached and how to supply it. The next run tries again."""
        self.unavailable.append(message)
