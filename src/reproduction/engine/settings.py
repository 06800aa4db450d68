"""The workflow's config: the defaults under a user's overrides, checked against the schema."""

import sys
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from snakemake.utils import update_config

from reproduction.paths import PROJECT


def settings_with(overrides: dict[str, Any]) -> dict[str, Any]:
    """The whole config. Stops, naming each unknown key and bad value."""
    config = yaml.safe_load((PROJECT / "workflow/config.yaml").read_bytes())
    schema = yaml.safe_load((PROJECT / "workflow/config.schema.yaml").read_bytes())
    update_config(config, overrides)
    errors = Draft202012Validator(schema).iter_errors
    # Snakemake passes every nested value of --config as text.
    for error in list(errors(config)):
        if error.validator == "type" and isinstance(error.instance, str):
            *parents, key = error.path
            with suppress(yaml.YAMLError):
                reduce(getitem, parents, config)[key] = yaml.safe_load(error.instance)
    lines = [f"  {'.'.join(map(str, e.path)) or 'top level'}: {e.message}" for e in errors(config)]
    if lines:
        sys.exit("\n".join(["The config is not valid (see workflow/config.yaml):", *lines]))
    return config


def setting(config: Any, key: str) -> Any:
    """The value at a dotted key, or None."""
    return reduce(lambda value, part: (value or {}).get(part), key.split("."), config)
