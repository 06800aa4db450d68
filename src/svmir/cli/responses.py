"""How `svmir fit` and `svmir potential` read a response."""

from argparse import Namespace

import numpy as np
import pandas as pd

from svmir.core.response import Response
from svmir.core.wild_cells import tame_range
from svmir.wording import lines, listed, quoted

_LARGEST_EXACT_INTEGER = 2**53


def label_columns(arguments: Namespace, responses: list[str]) -> list[str]:
    """Labels such as 1, 2, 3 and "3a" are no fault in a column of classes."""
    return responses if arguments.response_type == "classes" or arguments.response_order else []


def typed(y: pd.Series, arguments: Namespace) -> pd.Series:
    """`y` with the dtype from which the estimators read the kind that was asked for."""
    kind, name = arguments.response_type, quoted(y.name)
    if y.dtype.kind in "mM":
        raise ValueError(f"The response {name} holds dates or durations. Give it as a number.")
    if y.nunique() == 1:
        raise ValueError(f"The response {name} is {quoted(y.iloc[0])} in every complete row.")
    if order := list(dict.fromkeys(arguments.response_order)):
        if len(absent := y[~y.isin(order)]):
            raise ValueError(
                f"--response-order lacks {quoted(absent.iloc[0])}, which is on line "
                f"{absent.index[0]}."
            )
        return y.astype(pd.CategoricalDtype(order, ordered=True))
    if y.dtype.kind == "f":
        whole = not (y % 1).any() and y.abs().max() < _LARGEST_EXACT_INTEGER
        y = y.astype(np.int64) if whole and kind != "numeric" else y
        return y.astype("category") if kind == "classes" else y
    if kind == "numeric":
        raise ValueError(
            f"The response {name} is not numeric: line {y.index[0]} has {quoted(y.iloc[0])}."
        )
    y = y.astype("category")
    if y.cat.categories.str.fullmatch("0|-?[1-9][0-9]{0,14}").all():
        return y.astype(str).astype(np.int64).astype("category")
    return y


def how_read(y: pd.Series, response: Response) -> str:
    start = f"Read the response {quoted(y.name)} as"
    if response.classes is None:
        wild = y.index[~y.between(*tame_range(response.values))].tolist()
        warning = f" It lies far outside its other values on {lines(wild)}." if wild else ""
        return f"{start} numbers, from {y.min():g} to {y.max():g}.{warning}"
    count, order = len(response.classes), "ordered " * response.ordered
    classes = f"{start} {count} {order}classes: {listed(list(response.classes))}."
    if y.dtype.kind == "i" and count > 2:
        return f"{classes} If they are amounts, give --response-type numeric."
    return classes
