"""The values of options, from their text."""

import argparse
import ast
from typing import Any

from svmir.catalogue import METHODS


def method(text: str) -> str:
    """Class names and underscores will do as well."""
    by_class = {name.lower(): option for option, name in METHODS.items()}
    return by_class.get(text.lower(), text.lower().replace("_", "-"))


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def separator(text: str) -> str:
    mark = "\t" if text in ("tab", r"\t") else text
    if len(mark) != 1 or mark in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} is neither a separating character nor 'tab'")
    return mark


def setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form NAME=VALUE")
    try:
        return name, ast.literal_eval(value.capitalize())
    except ValueError, SyntaxError:
        return name, value
