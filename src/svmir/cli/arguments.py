"""The commands and their options."""

import argparse
import ast
from pathlib import Path
from typing import Any, NoReturn

from svmir.catalogue import METHODS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"svmir: error: {message} (see `{self.prog} --help`)\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"svmir {version('svmir')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="svmir", description="Find the few combinations of predictors that explain a response."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, example: str) -> argparse.ArgumentParser:
        description = f"{purpose.capitalize()}. Example: svmir {name} {example}"
        return commands.add_parser(name, help=purpose, description=description, allow_abbrev=False)

    _add_fit(command("fit", "estimate directions from a table", "data.csv --response price"))
    _add_potential(
        command(
            "potential",
            "correlate kernel principal components with a response",
            "data.csv --response price",
        )
    )
    command("reproduce", "rerun the dissertation's studies", "--out DIR --quick")
    return parser


def _add_fit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="CSV, TSV or xlsx, with a line of column names")
    columns = _add_columns(parser, response_required=True)
    columns.add_argument(
        "--categorical", **_NAMES, help="columns whose numbers are labels, to be encoded"
    )
    columns.add_argument(
        "--response-type",
        choices=("auto", "numeric", "classes"),
        default="auto",
        help="auto takes text, and up to 30 often repeated whole numbers, as classes",
    )
    method = parser.add_argument_group("method")
    method.add_argument(
        "--method",
        type=_method,
        choices=METHODS,
        default="svmir",
        metavar="NAME",
        help=f"{', '.join(METHODS)} (default: svmir)",
    )
    method.add_argument(
        "--components",
        type=lambda text: text if text in ("auto", "all") else _count(text),
        default="auto",
        metavar="D",
        help="a number, auto (the default) or all",
    )
    method.add_argument("--slices", type=_count, metavar="H", help="slices of a numeric response")
    method.add_argument(
        "--set",
        type=_setting,
        action="append",
        default=[],
        dest="settings",
        metavar="NAME=VALUE",
        help="any other parameter of the estimator, such as C=0.1 or covariance=robust",
    )
    method.add_argument(
        "--intervals",
        choices=("asymptotic", "bootstrap"),
        help="add 95%% intervals for the directions (asymptotic is for svmir only)",
    )
    _add_files(parser, "write directions, scores and plots here")


def _add_potential(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        help="a table; or, without --response, a manifest of tables with the columns name, file, "
        "response and, optionally, predictors",
    )
    _add_columns(parser, response_required=False)
    method = parser.add_argument_group("method")
    method.add_argument(
        "--kernel",
        type=str.lower,
        default="gaussian",
        metavar="NAME",
        help="gaussian (the default), exponential, laplace, sigmoid, polynomial or linear",
    )
    method.add_argument("--components", type=_count, default=5, metavar="K", help="default: 5")
    method.add_argument(
        "--bandwidth", type=float, metavar="SIGMA", help="default: the mean distance between rows"
    )
    method.add_argument(
        "--rank", type=_count, metavar="M", help="approximate through M rows, for long tables"
    )
    method.add_argument(
        "--standardize", action="store_true", help="scale each predictor to variance 1 first"
    )
    _add_files(parser, "write the results here as CSV")


_NAMES: dict[str, Any] = {"nargs": "+", "action": "extend", "default": [], "metavar": "NAME"}


def _add_columns(parser: argparse.ArgumentParser, response_required: bool) -> Any:
    group = parser.add_argument_group("columns")
    group.add_argument(
        "--response", required=response_required, metavar="NAME", help="the column to explain"
    )
    group.add_argument("--predictors", **_NAMES, help="default: every other usable column")
    group.add_argument("--exclude", **_NAMES, help="columns to leave out")
    return group


def _add_files(parser: argparse.ArgumentParser, out_help: str) -> None:
    output = parser.add_argument_group("output")
    output.add_argument("--out", type=Path, metavar="DIR", help=out_help)
    output.add_argument("--json", action="store_true", help="print one JSON object")
    reading = parser.add_argument_group("reading", "Each is worked out from the file if not given.")
    reading.add_argument("--separator", type=_separator, metavar="CHAR", help="a character, or tab")
    reading.add_argument("--decimal", choices=(".", ","), metavar="MARK", help=". or ,")
    reading.add_argument("--encoding", metavar="NAME", help="such as cp1252")
    reading.add_argument("--sheet", metavar="NAME", help="of a workbook")
    reading.add_argument("--header-line", type=_count, metavar="N", help="the line of names")


def _method(text: str) -> str:
    """Class names and underscores will do as well."""
    by_class = {name.lower(): method for method, name in METHODS.items()}
    return by_class.get(text.lower(), text.lower().replace("_", "-"))


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def _separator(text: str) -> str:
    separator = "\t" if text in ("tab", r"\t") else text
    if len(separator) != 1 or separator in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} is neither a separating character nor 'tab'")
    return separator


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form NAME=VALUE")
    try:
        return name, ast.literal_eval(value.capitalize())
    except (ValueError, SyntaxError):
        return name, value
