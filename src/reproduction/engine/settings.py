"""The workflow's config: its defaults and its schema."""

import sys
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import yaml
from jsonschema import Draft202012Validator

from reproduction.paths import PROJECT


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
