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
    for name in names:
        check_target(folder / name, inputs)


def check_target(target: Path | None, inputs: Sequence[Path]) -> None:
    if target and target.exists() and any(x.exists() and x.samefile(target) for x in inputs):
        raise ValueError(f"Writing {target} would overwrite the input. Give another --out.")
