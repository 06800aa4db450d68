"""What the rule files use to describe a step."""

import json
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from reproduction.engine.record import ANCHOR, portable_name, setting
from reproduction.paths import SOURCES


def _literal(word: str | Path) -> str:
    return shlex.quote(str(word)).replace("{", "{{").replace("}", "}}")


# PYTHONPATH makes a job run the very code that was fingerprinted, installed or not.
RUN_STEP = (
    f"PYTHONPATH={_literal(SOURCES)} {_literal(sys.executable)} -P -m reproduction.engine "
    "{params.job:q} --threads {threads} --log {log:q}"
)


def describe_job(
    config: dict[str, Any], workflow: Any, module: str, *keys: str
) -> Callable[..., str]:
    """The `job` parameter of a rule that runs `reproduction.<module>` with the settings `keys`.

    A key may hold wildcards, as in "own_designs.{name}".
    """

    def describe(wildcards: Any, input: Any, output: Any) -> str:  # noqa: A002
        values = dict(wildcards.items())
        dotted = [key.format(**values) for key in keys]
        description = {
            "rule": next(rule.name for rule in workflow.rules if describe in list(rule.params)),
            "module": f"reproduction.{module}",
            "wildcards": values,
            "settings": {key: setting(config, key) for key in dotted},
            "inputs": _names(input),
            "outputs": _names(output),
            "named_inputs": {key: _names(files) for key, files in input.items()},
            "named_outputs": {key: _names(files) for key, files in output.items()},
        }
        return json.dumps(description)

    return describe


def _names(files: str | list[str]) -> list[str]:
    paths = [Path(name) for name in ([files] if isinstance(files, str) else files)]
    return [portable_name(path) for path in paths if path != ANCHOR]
