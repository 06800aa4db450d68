"""What the commands share in reading the user's files and writing beside them."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from svmir.files.options import ReadOptions


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(*(getattr(arguments, option.name) for option in fields(ReadOptions)))


def check_output(folder: Path | None, names: Sequence[str], inputs: Sequence[Path]) -> None:
    """Refuse, before any work, a folder in which writing `names` would destroy an input."""
    if folder is None:
        return
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"--out needs a folder, but {folder} is a file.")
    for target in (folder / name for name in names):
        if target.exists() and any(map(target.samefile, inputs)):
            raise ValueError(f"Writing {target} would overwrite the input. Give another --out.")
