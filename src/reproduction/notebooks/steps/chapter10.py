"""Run notebooks/chapter10.ipynb."""

from typing import TYPE_CHECKING

from reproduction.notebooks.execute import main as main

if TYPE_CHECKING:
    from reproduction.notebooks.parameters import refuse_unknown_parameters  # noqa: F401
    from reproduction.notebooks.results import Results  # noqa: F401
