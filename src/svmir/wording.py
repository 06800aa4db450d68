"""Users' text inside messages."""

from collections.abc import Sequence
from typing import Any


def printable(text: object, width: int = 60) -> str:
    """One line of at most `width` characters, with nothing that a terminal would act on."""
    line = "".join(letter if letter.isprintable() else " " for letter in str(text)[: width + 1])
    return line if len(line) <= width else line[: width - 1] + "…"


def quoted(text: object) -> str:
    return f"'{printable(text)}'"


def listed(items: Sequence[Any], most: int = 10) -> str:
    """The first `most` items, and how many more there are."""
    shown = ", ".join(printable(item) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def lines(numbers: Sequence[int]) -> str:
    return f"line{'' if len(numbers) == 1 else 's'} {listed(numbers)}"
