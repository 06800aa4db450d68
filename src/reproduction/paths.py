"""Where the workflow's own files are: in the checkout, or inside the installed package."""

import sys
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1]
_PACKAGED = SOURCES / "reproduction" / "project"
PROJECT = _PACKAGED if _PACKAGED.is_dir() else SOURCES.parent


def refuse_native_windows() -> None:
    if sys.platform == "win32":
        sys.exit(
            "The workflow needs Linux or macOS. On Windows, run it inside WSL (`wsl --install`). "
            "The library and `svmir fit` work without that."
        )
