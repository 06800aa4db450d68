"""The code that a step depends on: every definition that its `main` can reach.

Following names rather than files means that editing one estimator, or one plotting function,
reruns only the steps that use it. Comments, docstrings and layout do not count.
"""

import ast
import hashlib
import platform
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from pathlib import Path

from reproduction.paths import PROJECT, SOURCES

_OUR_PACKAGES = ("reproduction", "svmir")
_NUMERIC_STACK = ("numba", "numpy", "pandas", "scikit-learn", "scipy")
_DISTRIBUTIONS = {"arff": "liac-arff", "sklearn": "scikit-learn", "yaml": "pyyaml"}
# Statements that define no name run on import, so they count whenever their module does.
_ON_IMPORT = ""
_EVERYTHING = "*"

Symbol = tuple[str, str]


@dataclass
class _Definition:
    nodes: list[ast.AST] = field(default_factory=list)
    imported: list[Symbol] = field(default_factory=list)


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@cache
def code_fingerprint(module: str) -> dict[str, str]:
    """A digest of the reached definitions of each module, and the version of each library."""
    reached: set[Symbol] = set()
    libraries = set(_NUMERIC_STACK)
    pending = [(module, "main")]
    while pending:
        symbol = pending.pop()
        package = symbol[0].partition(".")[0]
        if package not in _OUR_PACKAGES:
            libraries.add(_DISTRIBUTIONS.get(package, package))
        elif symbol not in reached:
            reached.add(symbol)
            pending.extend(_examine(*symbol)[1])

    digests = defaultdict(list)
    for symbol in sorted(reached):
        if digest := _examine(*symbol)[0]:
            digests[symbol[0]].append(digest)
    fingerprint = {name: short_digest("".join(parts)) for name, parts in digests.items()}
    fingerprint |= {name: version for name in sorted(libraries) if (version := _version(name))}
    return fingerprint | {"python": ".".join(platform.python_version_tuple()[:2])}


def rule_fingerprint(rule: str) -> str:
    """A digest of the rule's text, less its resources, with the names that its file defines."""
    for rules, rest in _rule_files():
        if rule in rules:
            return short_digest(rules[rule] + rest)
    return "no such rule"


@cache
def _rule_files() -> list[tuple[dict[str, str], str]]:
    block = re.compile(r"^rule (\w+):\n((?:[ \t].*\n)+)", re.MULTILINE)
    no_effect = re.compile(
        r"^    (?:threads|resources|priority):.*\n(?:        .*\n)*", re.MULTILINE
    )
    files = []
    for path in sorted((PROJECT / "workflow" / "rules").glob("*.smk")):
        text = re.sub(r'"""[\s\S]*?"""', "", path.read_text(encoding="utf-8"))
        text = no_effect.sub("", re.sub(r"^\s*(#.*)?\n", "", text, flags=re.MULTILINE))
        files.append((dict(block.findall(text)), block.sub("", text)))
    return files


@cache
def _examine(module: str, name: str) -> tuple[str, list[Symbol]]:
    """The digest of one definition, and the symbols that it uses."""
    definitions = _definitions(module)
    if name == _EVERYTHING:
        return "", [(module, other) for other in definitions]
    if name not in definitions:
        return "", [(f"{module}.{name}", _EVERYTHING)] if name else []
    used = [(module, _ON_IMPORT), *definitions[name].imported]
    for node in (inner for top in definitions[name].nodes for inner in ast.walk(top)):
        if isinstance(node, ast.Name) and node.id in definitions:
            used.append((module, node.id))
        elif isinstance(node, ast.Import | ast.ImportFrom):
            used.extend(symbol for _, symbol in _imports(node, module))
        elif isinstance(node, ast.FunctionDef | ast.ClassDef) and _is_text(node.body[0]):
            del node.body[0]
            node.body = node.body or [ast.Pass()]
    text = "".join(ast.dump(node) for node in definitions[name].nodes)
    text += "".join(map(repr, definitions[name].imported))
    return short_digest(text) if text else "", used


@cache
def _definitions(module: str) -> dict[str, _Definition]:
    source = _source(module)
    definitions: dict[str, _Definition] = defaultdict(_Definition)
    for node in ast.parse(source.read_bytes(), source).body if source else []:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name, symbol in _imports(node, module):
                definitions[name].imported.append(symbol)
        elif not _is_text(node):
            for name in _defined_names(node):
                definitions[name].nodes.append(node)
    return dict(definitions)


def _defined_names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return [
            inner.id for top in targets for inner in ast.walk(top) if isinstance(inner, ast.Name)
        ]
    return [_ON_IMPORT]


def _imports(node: ast.Import | ast.ImportFrom, module: str) -> Iterator[tuple[str, Symbol]]:
    for alias in node.names:
        if isinstance(node, ast.Import):
            yield alias.asname or alias.name.partition(".")[0], (alias.name, _EVERYTHING)
            continue
        origin = node.module or ""
        if node.level:
            is_package = SOURCES.joinpath(*module.split(".")).is_dir()
            package = module.rsplit(".", node.level - is_package)[0]
            origin = f"{package}.{origin}".rstrip(".")
        yield alias.asname or alias.name, (origin, alias.name)


def _is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@cache
def _source(module: str) -> Path | None:
    path = SOURCES.joinpath(*module.split("."))
    # A lazily loaded package lists its names in a stub.
    candidates = (path.with_suffix(".py"), path / "__init__.pyi", path / "__init__.py")
    return next((candidate for candidate in candidates if candidate.is_file()), None)


@cache
def _version(distribution: str) -> str | None:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None
