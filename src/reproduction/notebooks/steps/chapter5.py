"""Run notebooks/chapter5.ipynb."""

from reproduction.notebooks.execute import main as main
lazy from reproduction.chapter5.names import item_number  # noqa: F401
lazy from reproduction.data.archive import read_tables  # noqa: F401
lazy from reproduction.notebooks.parameters import refuse_unknown_parameters  # noqa: F401
lazy from reproduction.notebooks.results import Results  # noqa: F401
lazy from svmir import arctan_law, predictive_potential  # noqa: F401
