"""`model.json`: a fitted model as plain numbers and text. Reading one runs nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from svmir.components.kernels import KERNELS
from svmir.numeric.arrays import Indices
from svmir.prediction.chain import Chain
from svmir.prediction.encoding import Encoding
from svmir.prediction.projection import Projection
from svmir.prediction.ranges import Ranges
from svmir.refined.link import Link
from svmir.wording import printable
lazy from svmir.prediction.model import SDRModel

FORMAT, VERSION = "svmir model", 1


@dataclass(frozen=True)
class Heading:
    format: str
    version: int


@dataclass(frozen=True)
class Outcome:
    """A response. `classes` is None for numbers."""

    name: str
    classes: list[str | int | float | bool] | None
    link: Link


@dataclass(frozen=True)
class StoredModel(Heading):
    """The file's content. Its field names, and those of its parts, are the format."""

    method: str
    encoding: Encoding
    ranges: Ranges
    projection: Projection
    given: list[int]
    responses: list[Outcome]

    @property
    def chain(self) -> Chain:
        given: Indices = np.array(self.given, dtype=np.intp)
        return Chain(self.ranges, self.projection, given, tuple(y.link for y in self.responses))


def write_model(model: SDRModel, response_names: Sequence[str], path: Path) -> None:
    chain, method = model.chain_, type(model.reducer_).__name__
    if not isinstance(chain.project, Projection):
        raise TypeError(f"A model around {method} cannot be stored.")
    responses = [
        Outcome(name, None if classes is None else classes.tolist(), link)
        for name, classes, link in zip(
            response_names, model.response_classes_, chain.links, strict=True
        )
    ]
    parts = (model.encoding_, chain.ranges, chain.project, chain.given.tolist(), responses)
    stored = StoredModel(FORMAT, VERSION, method, *parts)
    path.write_bytes(msgspec.json.encode(stored, enc_hook=_from_array) + b"\n")


def read_model(path: Path) -> StoredModel:
    """A ValueError names the cause if the file is no model, is damaged, or is too new."""
    content, name = path.read_bytes().removeprefix(b"\xef\xbb\xbf"), printable(path.name)
    try:
        heading = msgspec.json.decode(content, type=Heading)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ValueError(f"{name} is not a model.json from `svmir fit --out`: {error}.") from None
    if heading.format != FORMAT:
        raise ValueError(f"{name} is not a model.json from `svmir fit --out`.")
    if heading.version != VERSION:
        raise ValueError(
            f"{name} has format version {heading.version}, and this svmir reads version {VERSION}. "
            "Upgrade svmir."
        )
    try:
        stored = msgspec.json.decode(content, type=StoredModel, dec_hook=_to_array)
        _check(stored)
    except (msgspec.DecodeError, ValueError, TypeError, LookupError) as error:
        raise ValueError(f"{name} is damaged ({error}). Fit the model again.") from None
    return stored


def _from_array(array: Any) -> Any:
    """An array keeps its shape, which nested lists would lose if it is empty."""
    if isinstance(array, np.generic):
        return array.item()
    return {"shape": array.shape, "values": array.ravel().tolist()}


def _to_array(_: type, content: Any) -> Any:
    if not isinstance(content, dict) or content.keys() != {"shape", "values"}:
        raise TypeError("Expected an array's `shape` and `values`")
    array = np.array(content["values"]).reshape(content["shape"])
    if array.dtype.kind not in "fib":
        raise TypeError("Expected finite numbers")
    return array


def _check(stored: StoredModel) -> None:
    encoding, ranges, projection = stored.encoding, stored.ranges, stored.projection
    columns = range(len(encoding.columns))
    labelled = [j for j, kind in enumerate(encoding.kinds) if kind == "label"]
    _require(len(set(encoding.columns)) == len(encoding.kinds) == len(columns), "columns")
    _require([each.column for each in encoding.labels] == labelled, "labels")
    _require(all(len({*each.levels}) == len(each.levels) for each in encoding.labels), "labels")
    _require(all(j in columns for j in encoding.flagged), "flagged columns")

    p = len(encoding.sources)
    by_column = (ranges.average, ranges.low, ranges.high, projection.mean, projection.factors)
    _require(all(each.shape == (p,) for each in by_column), "columns and their arrays")
    _require(np.all((ranges.low <= ranges.average) & (ranges.average <= ranges.high)), "ranges")
    _require(all(j in range(p) for j in stored.given), "given columns")
    _require(1 <= projection.degree <= max(len(projection.weights), 1), "degree and weights")
    features = comb(p + projection.degree, p) - 1
    if (kernel := projection.kernel) is not None:
        anchors = np.empty(0) if projection.anchors is None else projection.anchors
        features = len(anchors)
        _require(kernel.name in KERNELS and kernel.centre.ndim == 1, "kernel's settings")
        _require(KERNELS[kernel.name].unit is None or (kernel.bandwidth or 0) > 0, "bandwidths")
        _require(anchors.shape == (features, len(kernel.centre)), "kernel's anchors")
    _require(projection.weights.shape == (features, *projection.offset.shape), "weights")

    _require(bool(stored.responses), "responses")
    inputs = len(stored.given) + len(projection.offset)
    for link in stored.chain.links:
        by_input = (link.low, link.high, link.origin, link.scale)
        _require(all(each.shape == (inputs,) for each in by_input), "links")
        _require(link.kind in ("numbers", "classes") and link.centres.shape[1] == inputs, "links")
    for response, predicted in zip(
        stored.responses, stored.chain.predict(ranges.average[None]), strict=True
    ):
        width = 1 if response.classes is None else len(response.classes)
        _require(predicted.shape == (1, width) and np.isfinite(predicted).all(), "links")


def _require(condition: Any, parts: str) -> None:
    if not condition:
        raise ValueError(f"its {parts} do not fit together")
