"""Sphinx's settings. `make docs` builds the manual, and runs the pages that have code cells."""

import os
import re
import sys
from pathlib import Path

from sphinx.application import Sphinx

import svmir

project, release = "svmir", svmir.__version__
extensions = ["myst_nb", "numpydoc", "sphinx.ext.autodoc", "sphinx.ext.autosummary"]
exclude_patterns = ["measured"]  # shown inside the pages that explain them
templates_path = ["templates"]

html_theme, html_title = "furo", f"svmir {release}"
html_static_path, html_css_files = ["static"], ["tables.css"]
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
smartquotes = False  # a setting such as "auto" must be fit to copy
autodoc_typehints = "none"
numpydoc_show_class_members = False


def keep_as_text(
    app: Sphinx, what: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    """Docstrings write n_components_ and |x|, which reStructuredText would take for references."""
    end = lines.index("Examples") if "Examples" in lines else len(lines)
    marks = r"(`+[^`]*`+|^\w+(?:, \w+)* :)|((?<=\w)_\b|\|)"
    lines[:end] = [re.sub(marks, lambda m: m[1] or f"\\{m[2]}", line) for line in lines[:end]]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", keep_as_text, priority=100)
