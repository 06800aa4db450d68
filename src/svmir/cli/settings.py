"""The estimator that the options of `svmir fit` ask for."""

from argparse import Namespace
from typing import Any

from sklearn.utils.validation import has_fit_parameter

import svmir
from svmir.catalogue import METHODS
from svmir.core.base import LinearReducer, Reducer
from svmir.wording import listed, quoted

DEFAULT = "refined-svmir"
# Other options set these.
_NOT_SETTINGS = ("n_components", "response", "given")


def choose_method(arguments: Namespace, notices: list[str]) -> str:
    """Without --method, a setting that only SVMIR has stands for SVMIR."""
    if arguments.method:
        return arguments.method
    foreign = _settings(arguments).keys() - _known(DEFAULT)
    asked = [*sorted(foreign & {*_known("svmir")}), *["intervals"] * bool(arguments.intervals)]
    if not asked:
        return DEFAULT
    notices.append(f"Used SVMIR, because the default method does not have {listed(asked)}.")
    return "svmir"


def estimator_of(method: str, arguments: Namespace) -> Reducer:
    estimator, settings, known = _new(method), _settings(arguments), _known(method)
    for name in sorted(settings.keys() - known):
        having = [other for other in METHODS if name in _known(other)]
        raise ValueError(
            f"{method} has no setting {quoted(name)}. It has: {listed(known, 20) or 'none'}."
            + (f" Give a --method that has it: {listed(having, 20)}." if having else "")
        )
    needs = {
        "--given": (arguments.given, lambda each: hasattr(each, "given")),
        "--weights": (arguments.weights, lambda each: has_fit_parameter(each, "sample_weight")),
        "several responses": (arguments.response[1:], lambda each: each._several_responses),
        "--intervals": (arguments.intervals, lambda each: isinstance(each, LinearReducer)),
    }
    for what, (wanted, takes) in needs.items():
        if wanted and not takes(estimator):
            having = [other for other in METHODS if takes(_new(other))]
            raise ValueError(f"{method} does not take {what}. These do: {listed(having, 20)}.")
    if arguments.intervals == "asymptotic" and method != "svmir":
        raise ValueError("Asymptotic intervals are for svmir only. Use --intervals bootstrap.")
    components = None if arguments.components == "all" else arguments.components
    return estimator.set_params(n_components=components, **settings)


def _new(method: str) -> Reducer:
    return getattr(svmir, METHODS[method])()


def _known(method: str) -> list[str]:
    return [name for name in _new(method).get_params() if name not in _NOT_SETTINGS]


def _settings(arguments: Namespace) -> dict[str, Any]:
    named = {name: getattr(arguments, name) for name in ("n_slices", "loss", "class_weight")}
    chosen = {name: None if value == "none" else value for name, value in named.items() if value}
    return dict(arguments.settings) | chosen
