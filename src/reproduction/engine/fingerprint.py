"""Digests of the code that a step depends on. Comments, docstrings and layout do not count."""

import ast
import hashlib
import io
import platform
import tokenize
from contextlib import suppress
from functools import cache
from importlib import metadata, util
from pathlib import Path

from reproduction.paths import PROJECT, SOURCES

_DISTRIBUTIONS = {"arff": "liac-arff", "sklearn": "scikit-learn", "yaml": "pyyaml"}
_PROSE = ("", '"""')


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def code_fingerprint(module: str) -> dict[str, str]:
    """A digest of each of our modules that `module` imports, and the version of each library."""
    found = {"python": ".".join(platform.python_version_tuple()[:2])}
    pending, seen = [module, "numba", "numpy", "pandas", "scipy"], set()
    while pending:
        if (name := pending.pop()) in seen or not name:
            continue
        seen.add(name)
        package, _, member = name.rpartition(".")
        pending.append(package)
        path = SOURCES.joinpath(*name.split("."))
        if not name.startswith(("reproduction", "svmir")):
            found |= _version(_DISTRIBUTIONS.get(name, name)) if not package else {}
        elif (source := path / "__init__.py" if path.is_dir() else Path(f"{path}.py")).is_file():
            found[name], imports = _parse(source.read_bytes(), name if path.is_dir() else package)
            pending += imports
        if (stub := path.parent / "__init__.pyi").is_file():
            # A lazy package loads what is asked of it. A method, but no plot, may be looked up.
            for entry in _parse(stub.read_bytes(), package)[1]:
                if entry.endswith(f".{member}") or (member == "*" and ".display." not in entry):
                    pending.append(entry)
    return dict(sorted(found.items()))


def rule_fingerprint(rule_text: str) -> str:
    """A rule file's name with a digest of it and of common.smk. It takes its own results too."""
    name, words = rule_text.partition(":")[0], []
    for path in (PROJECT / "workflow/rules/common.smk", PROJECT / "workflow/rules" / name):
        tokens = tokenize.tokenize(
            io.BytesIO(path.read_bytes() if path.is_file() else b"").readline
        )
        words += [token.string.strip() for token in tokens if token.type != tokenize.COMMENT]
    return f"{name}:{short_digest(' '.join(word for word in words if word[:3] not in _PROSE))}"


@cache
def _parse(source: bytes, package: str) -> tuple[str, list[str]]:
    """A module's digest, and the dotted names that it imports, also inside functions."""
    tree, imports = ast.parse(source), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [f"{alias.name}.*" for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = util.resolve_name("." * node.level + (node.module or ""), package)
            imports += [f"{origin}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "svmir":
            imports.append(f"svmir.{node.attr}")
        elif isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
    return short_digest(ast.dump(tree)), imports


@cache
def _version(distribution: str) -> dict[str, str]:
    with suppress(metadata.PackageNotFoundError):
        return {distribution: metadata.version(distribution)}
    return {}
