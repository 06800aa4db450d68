"""The workflow's config: its defaults, its schema, and what the last run changed of it."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator

from reproduction.engine.record import FORMAT
from reproduction.paths import PROJECT

RUN = Path("results/.run.json")


def _read(name: str) -> dict[str, Any]:
    return yaml.safe_load((PROJECT / "workflow" / name).read_bytes())


def default_settings() -> dict[str, Any]:
    return _read("config.yaml")


def check_settings(config: dict[str, Any]) -> None:
    """Read numbers that came as text, then stop, naming each unknown key and bad value."""
    validator = Draft202012Validator(_read("config.schema.yaml"))
    # Snakemake passes every nested value of --config as text.
    for error in list(validator.iter_errors(config)):
        if error.validator == "type" and isinstance(error.instance, str):
            *parents, key = error.path
            with suppress(yaml.YAMLError):
                reduce(getitem, parents, config)[key] = yaml.safe_load(error.instance)
    errors = validator.iter_errors(config)
    lines = [f"  {'.'.join(map(str, e.path)) or 'top level'}: {e.message}" for e in errors]
    if lines:
        sys.exit("\n".join(["The config is not valid (see workflow/config.yaml):", *lines]))


def differences(config: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """The part of `config` that overrides `defaults`."""
    return {
        key: differences(value, defaults[key]) if isinstance(defaults.get(key), dict) else value
        for key, value in config.items()
        if key not in defaults or value != defaults[key]
    }


def merged(defaults: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    return defaults | {
        key: merged(defaults[key], value) if isinstance(defaults.get(key), dict) else value
        for key, value in overrides.items()
    }


def save_run(config: dict[str, Any], targets: Iterable[str]) -> None:
    """Keep the settings that differ from the defaults, and the files that a whole run makes."""
    overrides = differences(config, default_settings())
    run = {"format": FORMAT, "overrides": overrides, "targets": sorted(map(str, targets))}
    RUN.with_suffix(".draft").write_text(json.dumps(run, indent=1) + "\n", encoding="utf-8")
    RUN.with_suffix(".draft").replace(RUN)


def load_run() -> tuple[dict[str, Any], list[str]]:
    """Today's defaults under the last run's overrides, and its targets."""
    if not RUN.is_file():
        sys.exit(f"No run has been made in {Path.cwd()}.")
    run = json.loads(RUN.read_bytes())
    return merged(default_settings(), run["overrides"]), run["targets"]
