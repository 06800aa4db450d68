"""Run notebooks/chapter11.ipynb."""

from reproduction.notebooks.execute import main as main
lazy from reproduction.notebooks.parameters import refuse_unknown_parameters  # noqa: F401
lazy from reproduction.notebooks.results import Results  # noqa: F401
