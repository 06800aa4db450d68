"""The supervised estimators, for the command line and the league.

They are read from `__init__.py`, the package's one list of public names, so a new estimator is
offered everywhere by being exported. Nothing numeric is imported, which keeps `--help` quick.
"""

import ast
import re
from pathlib import Path

_LINEAR_FAMILIES = ("refined", "machines", "inverse", "forward")


def _classes_of(*families: str) -> tuple[str, ...]:
    return tuple(
        alias.name
        for family in families
        for line in _EXPORTS
        if isinstance(line, ast.ImportFrom) and str(line.module).startswith(f"{family}.")
        for alias in line.names
        if alias.name[0].isupper()
    )


def _option(name: str) -> str:
    """KernelSIR is kernel-sir, and SeededSDR is seeded."""
    return re.sub("(?<=[a-z])(?=[A-Z])", "-", name.removesuffix("SDR")).lower()


_EXPORTS = ast.parse(Path(__file__).with_name("__init__.py").read_text(encoding="utf-8")).body

# The names of the classes, as attributes of `svmir`.
LINEAR = _classes_of(*_LINEAR_FAMILIES)
NONLINEAR = _classes_of("nonlinear")
# The class for each value of `svmir fit --method`.
METHODS = {_option(name): name for name in LINEAR + NONLINEAR}
