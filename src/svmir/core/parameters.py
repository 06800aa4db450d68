"""Rules for the estimators' parameters. `WHOLE | one_of("auto")` accepts what either does."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Rule:
    """A test of a value, and the words that complete "… must be"."""

    wanted: str
    accepts: Callable[[Any], bool]

    def __or__(self, other: Rule) -> Rule:
        return Rule(
            f"{self.wanted} or {other.wanted}",
            lambda value: self.accepts(value) or other.accepts(value),
        )

    def check(self, value: Any, name: str) -> None:
        if not self.accepts(value):
            raise ValueError(f"{name} must be {self.wanted}, not {value!r}.")


def _is_whole(value: Any) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def _is_real(value: Any) -> bool:
    return type(value) is float or (isinstance(value, Real) and not isinstance(value, bool))


def _names_columns(value: Any) -> bool:
    columns = [value] if isinstance(value, str) or not np.iterable(value) else value
    return all(isinstance(column, str) or _is_whole(column) for column in columns)


def whole(least: int = 1) -> Rule:
    return Rule(f"a whole number of at least {least}", lambda v: _is_whole(v) and v >= least)


def one_of(*choices: str) -> Rule:
    wanted = repr(choices[0]) if len(choices) == 1 else f"one of {choices}"
    return Rule(wanted, lambda value: isinstance(value, str) and value in choices)


NONE = Rule("None", lambda value: value is None)
AUTO = one_of("auto")
FLAG = Rule("True or False", lambda value: isinstance(value, bool | np.bool_))
POSITIVE = Rule("a positive number", lambda value: _is_real(value) and 0 < value < np.inf)
SHARE = Rule("above 0 and below 1", lambda value: _is_real(value) and 0 < value < 1)
THREADS = Rule("a whole number other than 0", lambda value: _is_whole(value) and value != 0)
COLUMNS = Rule("names or positions of columns", _names_columns)


def check_count(value: Any, name: str, least: int = 1) -> None:
    whole(least).check(value, name)


def check_positive(value: Any, name: str) -> None:
    POSITIVE.check(value, name)


def check_choice(value: Any, name: str, choices: tuple[str, ...]) -> None:
    one_of(*choices).check(value, name)
