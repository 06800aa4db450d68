"""The peers that run in another process: R's packages, and the last release."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.timing import BATCH_SECONDS, Comparison, Row, Skipped, best_time
from svmir.numeric.arrays import Floats

_SCRIPT = Path(__file__).with_name("peers.R")


@dataclass(frozen=True)
class Peers:
    """Where each is to be found, or None."""

    rscript: str | None = None
    seas: Path | None = None
    released: str | None = None

    def against_r(
        self,
        work: str,
        model: Any,
        data: tuple[Floats, Floats],
        call: str,
        target: float | None,
        judge: Callable[[Floats, Floats], str],
        **settings: Any,
    ) -> Row:
        """`model.fit` beside a call of peers.R. `judge` gets our directions and theirs, as rows."""
        X, y = data
        work = f"{work}, {len(X):,} × {X.shape[1]:,}"
        if self.rscript is None:
            return Skipped(work, "R")
        with TemporaryDirectory() as folder:
            path = Path(folder) / "data"
            np.vstack([X.T, y]).tofile(path)
            job = {"call": call, "data": str(path), "n": len(X), "batch": BATCH_SECONDS}
            job |= {"seas": str(self.seas or folder), "settings": settings}
            command = [self.rscript, "--vanilla", str(_SCRIPT), json.dumps(job)]
            printed = subprocess.run(command, stdout=subprocess.PIPE, check=True, text=True).stdout
        theirs = json.loads(printed.splitlines()[-1])
        if "needs" in theirs:
            return Skipped(work, theirs["needs"])
        ours = best_time(lambda: model.fit(X, y))
        answers = judge(model.components_, np.array(theirs["directions"]))
        return Comparison(work, theirs["peer"], ours, theirs["seconds"], target, answers)
