"""Show Snakemake what it cannot see for itself.

A job's code and settings go into its params. Its first input is a stamp, which is `ancient` while
the job's record vouches for its outputs, and new otherwise. That covers damage and lost metadata.
"""

import json
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from traceback import extract_stack
from typing import Any

from snakemake.io import ancient, expand

from reproduction.engine.fingerprint import code_fingerprint, digest, rule_fingerprint
from reproduction.engine.folder import take_folder
from reproduction.engine.record import FORMAT, RUN, job_name, records_by_output
from reproduction.engine.settings import setting, settings_with
from reproduction.engine.verify import examine


@dataclass
class Recipe:
    file: Path
    module: str
    keys: tuple[str, ...]
    wildcards: dict[str, Iterable[Any]]
    outputs: list[str] = field(default_factory=list)


class Plan:
    """The rules' recipes, and the outputs that no record vouches for."""

    def __init__(self, overrides: dict[str, Any]) -> None:
        self.overrides, self.config = overrides, settings_with(overrides)
        self.recipes: list[Recipe] = []
        self.doubted: list[str] = []
        self._records = records_by_output()

    def recipe(self, module: str, *keys: str, **wildcards: Iterable[Any]) -> Callable[[Any], str]:
        """The first input of a rule that runs `reproduction.<module>` with the settings `keys`.

        Both may hold wildcards. `make` builds the rule for each value given in `wildcards`.
        """
        recipe = Recipe(Path(extract_stack(limit=2)[0].filename), module, keys, wildcards)
        self.recipes.append(recipe)
        return lambda wildcards: self._stamp(expand(recipe.outputs, **wildcards))

    def params(self, recipe: Recipe, wildcards: Any) -> dict[str, Any]:
        module, *keys = expand([f"reproduction.{recipe.module}", *recipe.keys], **wildcards)
        return {
            "module": module,
            "wildcards": dict(wildcards),
            "settings": {key: setting(self.config, key) for key in keys},
            "rule_text": rule_fingerprint(recipe.file.name),
            "code": digest(repr(code_fingerprint(module))),
        }

    def start(self, targets: list[str]) -> None:
        """Take the folder, and note for `make verify` what was asked for."""
        self._lock = take_folder(self.doubted)
        run = {"format": FORMAT, "overrides": self.overrides, "targets": sorted(targets)}
        RUN.with_suffix(".draft").write_text(json.dumps(run, indent=1), encoding="utf-8")
        RUN.with_suffix(".draft").replace(RUN)

    def _stamp(self, outputs: list[str]) -> str:
        # Snakemake lists a folder only once, so each stamp has a folder of its own.
        stamp = Path("results/.stamps", job_name(outputs[0]), "stamp")
        record = self._records.get(outputs[0])
        vouched = record and [*record.outputs] == outputs and not examine(record, self.config)
        self.doubted += [] if vouched else outputs
        if not (vouched and stamp.exists()):
            dates = [Path(name).stat().st_mtime + 1 for name in outputs if Path(name).exists()]
            stamp.parent.mkdir(parents=True, exist_ok=True)
            # Snakemake overlooks a new date on the same bytes.
            stamp.write_text(str(time.time()), encoding="utf-8")
            os.utime(stamp, (max([time.time(), *dates]),) * 2)
        return ancient(str(stamp)) if vouched else str(stamp)
