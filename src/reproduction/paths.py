"""Where the workflow's own files are: in the checkout, or inside the installed package."""

from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1]
_PACKAGED = SOURCES / "reproduction" / "project"
PROJECT = _PACKAGED if _PACKAGED.is_dir() else SOURCES.parent
