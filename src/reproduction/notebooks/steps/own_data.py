"""Run notebooks/own_data.ipynb."""

from reproduction.notebooks.execute import main as main
lazy from reproduction.notebooks.own_data import held_out_fit, read_data  # noqa: F401
lazy from reproduction.notebooks.parameters import refuse_unknown_parameters  # noqa: F401
lazy from svmir import DR, SAVE, SIR, SVMIR, plot_loadings, plot_response  # noqa: F401
