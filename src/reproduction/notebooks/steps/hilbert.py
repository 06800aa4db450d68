"""Run notebooks/hilbert.ipynb."""

from reproduction.notebooks.execute import main as main
lazy from reproduction.notebooks.parameters import refuse_unknown_parameters  # noqa: F401
lazy from reproduction.notebooks.results import Results  # noqa: F401
lazy from svmir import FunctionalPCA, arctan_law, elliptical_law  # noqa: F401
