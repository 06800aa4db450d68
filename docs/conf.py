"""Sphinx's settings. `make docs` builds the manual, and runs the pages that have code cells."""

import os
import sys
from pathlib import Path

import svmir

project, release = "svmir", svmir.__version__
extensions = ["myst_nb", "numpydoc", "sphinx.ext.autodoc", "sphinx.ext.autosummary"]
exclude_patterns = ["measured"]  # shown inside the pages that explain them
templates_path = ["templates"]

html_theme, html_title = "furo", f"svmir {release}"
html_show_copyright = html_copy_source = False

myst_enable_extensions = ["deflist"]
myst_heading_anchors = 3
highlight_language = "text"

nb_execution_mode = "force"
nb_execution_in_temp = nb_execution_raise_on_error = nb_execution_show_tb = True
nb_execution_timeout = 300  # the first fit after installing compiles the solver
nb_merge_streams = True
nb_output_stderr = "remove"  # progress bars
# The tutorial calls the `svmir` command of this environment.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

default_role = "literal"
autodoc_typehints = "none"
numpydoc_show_class_members = False
