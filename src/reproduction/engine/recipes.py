"""Show Snakemake what it cannot see for itself: a job's code, its settings and its record.

A job's first input is its recipe, a small file named after a digest of the code and settings, so
that any change to them changes the job's inputs. Where the record does not vouch for the outputs,
which covers damage and lost metadata, the recipe is written anew, and so is newer than they are.
"""

import inspect
import json
import os
import signal
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from snakemake.io import ancient
from snakemake.ioflags import update

from reproduction.engine.execute import execute, interrupt
from reproduction.engine.fingerprint import code_fingerprint, rule_fingerprint, short_digest
from reproduction.engine.folder import take_folder
from reproduction.engine.record import job_name, records_by_output, setting
from reproduction.engine.settings import save_run
from reproduction.engine.verify import examine

RECIPES = Path("results/.recipes")


class Plan:
    """The recipes that Snakemake asked for, and the outputs that no record vouches for."""

    def __init__(self, config: dict[str, Any]) -> None:
        self.config = config
        self.recipes: dict[str, dict[str, Any]] = {}
        self.doubted: list[str] = []
        self._records = records_by_output()
        self._outputs: list[str] = []

    def recipe(self, module: str, *keys: str) -> Callable[[Any], str]:
        """The first input of a rule that runs `reproduction.<module>` with the settings `keys`.

        The module or a key may hold wildcards, as in "own_designs.{name}".
        """
        rule_file = Path(inspect.stack(0)[1].filename).name
        patterns = self._outputs = []

        @cache
        def path(*values: tuple[str, str]) -> str:
            wildcards = dict(values)
            dotted = [key.format(**wildcards) for key in keys]
            name = f"reproduction.{module}".format(**wildcards)
            recipe = {
                "module": name,
                "wildcards": wildcards,
                "settings": {key: setting(self.config, key) for key in dotted},
                "rule_text": rule_fingerprint(rule_file),
                "code": code_fingerprint(name),
            }
            return self._offer(recipe, [pattern.format(**wildcards) for pattern in patterns])

        return lambda wildcards: path(*wildcards.items())

    def declare(self, output: str) -> str:
        """For `outputflags`, which sees each rule's outputs just after that rule's recipe.

        With `update`, Snakemake leaves a result in place while the next one is made.
        """
        self._outputs.append(str(output))
        return update(output)

    def step(self, rule: str, inputs: Any, outputs: Any, logs: Any, threads: int) -> None:
        """The body of every rule: run what its recipe says."""
        execute(self.recipes[inputs[0]], rule, inputs, outputs, logs[0], threads)

    def start(self, targets: list[str]) -> None:
        """Take the folder, note what is asked for, and clear away other plans' recipes."""
        self._lock = take_folder(self.doubted)
        signal.signal(signal.SIGINT, interrupt)
        save_run(self.config, targets)
        for path in RECIPES.glob("*/*"):
            if str(path) not in self.recipes:
                path.unlink()

    def _offer(self, recipe: dict[str, Any], outputs: list[str]) -> str:
        digest = short_digest(json.dumps(recipe, sort_keys=True))
        # Snakemake lists a folder only once, so each job's recipe has a folder of its own.
        path = RECIPES / job_name(outputs[0]) / digest
        self.recipes[str(path)] = recipe
        record = self._records.get(outputs[0])
        vouched = record and [*record.outputs] == outputs and not examine(record, self.config)
        if not vouched:
            self.doubted += outputs
        if not (vouched and path.exists()):
            dates = [Path(name).stat().st_mtime + 1 for name in outputs if Path(name).exists()]
            now = max([time.time(), *dates])
            path.parent.mkdir(parents=True, exist_ok=True)
            # The time is in the text too, as Snakemake overlooks a new date on the same bytes.
            path.write_text(json.dumps(recipe | {"planned": time.time()}), encoding="utf-8")
            os.utime(path, (now, now))
        return ancient(str(path)) if vouched else str(path)
