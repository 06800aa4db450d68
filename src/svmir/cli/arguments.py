"""The commands and their options."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from svmir import __version__
from svmir.catalogue import METHODS
from svmir.cli import values


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"svmir: error: {message} (see `{self.prog} --help`)\n")


def parse(words: list[str]) -> argparse.Namespace:
    parser = build_parser()
    arguments = parser.parse_args(words)
    if arguments.command == "fit" and arguments.file is None:
        # In `fit --response price data.csv`, the list of responses has swallowed the file.
        if len(arguments.response) < 2:
            parser.error("the following arguments are required: file")
        arguments.file = Path(arguments.response.pop())
    return arguments


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="svmir", description="Find the few combinations of predictors that explain a response."
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"svmir {__version__}",
        help="show the version and exit",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, example: str) -> argparse.ArgumentParser:
        description = f"{purpose.capitalize()}. Example: svmir {name} {example}"
        return commands.add_parser(name, help=purpose, description=description, allow_abbrev=False)

    _add_fit(
        command("fit", "find directions in a table, and judge them", "data.csv --response price")
    )
    _add_apply(command("apply", "predict new rows from a fit", "fit/model.json new.csv"))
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
    parser.add_argument("file", type=Path, help=_TABLE).required = False
    columns = _add_columns(parser, **_NAMES, required=True, help="the column or columns to explain")
    columns.add_argument(
        "--categorical", **_NAMES, help="columns whose numbers are labels, to be encoded"
    )
    columns.add_argument(
        "--given",
        **_NAMES,
        help="columns to condition on: they help to predict, but get no loading",
    )
    columns.add_argument("--weights", metavar="NAME", help="the column of the rows' weights")
    method = parser.add_argument_group("method")
    method.add_argument(
        "--method",
        type=values.method,
        choices=METHODS,
        metavar="NAME",
        help=f"{', '.join(METHODS)} (default: refined-svmir)",
    )
    method.add_argument(
        "--components",
        type=lambda text: text if text in ("auto", "all") else values.count(text),
        default="auto",
        metavar="D",
        help="a number, auto (the default) or all",
    )
    method.add_argument(
        "--slices", type=values.count, dest="n_slices", metavar="H", help="of a numeric response"
    )
    method.add_argument(
        "--loss",
        type=lambda text: text.lower().replace("-", "_"),
        metavar="NAME",
        help="of svmir: hinge (the default), squared-hinge, logistic, squared or quantile",
    )
    method.add_argument(
        "--class-weight",
        type=str.lower,
        choices=("auto", "balanced", "none"),
        help="of svmir: auto (the default), balanced, or none as in the dissertation",
    )
    method.add_argument(
        "--set",
        type=values.setting,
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
    method.add_argument(
        "--no-evidence", action="store_true", help="skip cross-validation and the predictors' tests"
    )
    _add_output(parser, "write report.html, model.json, tables and plots here")


def _add_apply(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model", type=Path, help="the model.json of `svmir fit --out`, or its folder"
    )
    parser.add_argument("file", type=Path, help="a table with the fitted predictors, in any order")
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument("--keep", **_NAMES, help="columns to copy to the result, such as an id")
    _add_reading(parser)


def _add_potential(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        help="a table; or, without --response, a manifest of tables with the columns name, file, "
        "response and, optionally, predictors",
    )
    _add_columns(parser, metavar="NAME", help="the column to explain")
    method = parser.add_argument_group("method")
    method.add_argument(
        "--kernel",
        type=str.lower,
        default="gaussian",
        metavar="NAME",
        help="gaussian (the default), exponential, laplace, sigmoid, polynomial or linear",
    )
    method.add_argument(
        "--components", type=values.count, default=5, metavar="K", help="default: 5"
    )
    method.add_argument(
        "--bandwidth", type=float, metavar="SIGMA", help="default: the mean distance between rows"
    )
    method.add_argument(
        "--rank", type=values.count, metavar="M", help="approximate through M rows, for long tables"
    )
    method.add_argument(
        "--standardize", action="store_true", help="scale each predictor to variance 1 first"
    )
    _add_output(parser, "write the results here as CSV")


_TABLE = "a table with a line of column names, such as CSV or xlsx; - is standard input"
_NAMES: dict[str, Any] = {"nargs": "+", "action": "extend", "default": [], "metavar": "NAME"}


def _add_columns(parser: argparse.ArgumentParser, **response: Any) -> Any:
    group = parser.add_argument_group("columns")
    group.add_argument("--response", **response)
    group.add_argument(
        "--response-type",
        choices=("auto", "numeric", "classes"),
        default="auto",
        help="auto takes text, and whole numbers that look like codes, as classes",
    )
    group.add_argument(
        "--response-order",
        nargs="+",
        default=[],
        metavar="LABEL",
        help="ordered classes, lowest first",
    )
    group.add_argument("--predictors", **_NAMES, help="default: every other usable column")
    group.add_argument("--exclude", **_NAMES, help="columns to leave out")
    return group


def _add_output(parser: argparse.ArgumentParser, out_help: str) -> None:
    output = parser.add_argument_group("output")
    output.add_argument("--out", type=Path, metavar="DIR", help=out_help)
    output.add_argument("--json", action="store_true", help="print one JSON object")
    _add_reading(parser)


def _add_reading(parser: argparse.ArgumentParser) -> None:
    reading = parser.add_argument_group("reading", "Each is worked out from the file if not given.")
    reading.add_argument(
        "--separator", type=values.separator, metavar="CHAR", help="a character, or tab"
    )
    reading.add_argument("--decimal", choices=(".", ","), metavar="MARK", help=". or ,")
    reading.add_argument("--encoding", metavar="NAME", help="such as cp1252")
    reading.add_argument("--sheet", metavar="NAME", help="of a workbook")
    reading.add_argument("--header-line", type=values.count, metavar="N", help="the line of names")
    reading.add_argument("--no-header", action="store_true", help="name the columns 1, 2, ...")
    reading.add_argument("--date-order", choices=("dmy", "mdy"), help="of dates such as 3/4/2020")
    reading.add_argument(
        "--keep-summary-rows",
        action="store_true",
        dest="keep_summaries",
        help="fit rows that look like totals or means",
    )
