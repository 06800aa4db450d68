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


@cache
def code_fingerprint(module: str) -> dict[str, str]:
    """A digest of each of our modules that `module` imports, and the version of each library."""
    pending, seen = [module, "numba", "numpy", "pandas", "scipy"], {""}
    while pending:
        if (name := pending.pop()) not in seen:
            seen.add(name)
            pending += _brought_in(name)
    found = {name: digest for name in sorted(seen) if (digest := digest_of(name))}
    return found | {"python": ".".join(platform.python_version_tuple()[:2])}


def digest_of(name: str) -> str | None:
    """Of one of our modules as it is now; or the version of a library."""
    source = _source(name)
    return _parse(source.read_bytes(), source)[0] if source else _version(name)


@cache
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
def _brought_in(name: str) -> list[str]:
    """What importing the dotted `name` also imports."""
    package, _, member = name.rpartition(".")
    source, names = _source(name), [package, _DISTRIBUTIONS.get(name, "")]
    if source:
        names += _parse(source.read_bytes(), source)[1]
    if package == "svmir":
        # The library loads what is asked of it. A method, but no plot, may be looked up by name.
        stub = SOURCES / "svmir" / "__init__.pyi"
        for entry in _parse(stub.read_bytes(), stub)[1]:
            if entry.endswith(f".{member}") or (member == "*" and ".display." not in entry):
                names.append(entry)
    return names


@cache
def _source(name: str) -> Path | None:
    path = SOURCES.joinpath(*name.split("."))
    return next(filter(Path.is_file, [path / "__init__.py", Path(f"{path}.py")]), None)


@cache
def _parse(source: bytes, path: Path) -> tuple[str, list[str]]:
    """A module's digest, and the dotted names that it imports, also inside functions."""
    tree, imports = ast.parse(source, path), []
    package = ".".join(path.parent.relative_to(SOURCES).parts)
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
def _version(name: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(name) if name and "." not in name else None
    return None
