"""Digests of the code that a step depends on. Comments and docstrings do not count."""

import hashlib
import io
import re
import sysconfig
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from tokenize import COMMENT, NEWLINE, NL, generate_tokens

from grimp import ImportGraph, build_graph

from reproduction.paths import PROJECT, SOURCES

_DISTRIBUTIONS = {"arff": "liac-arff", "sklearn": "scikit-learn", "yaml": "pyyaml"}


def code_now(module: str) -> dict[str, str]:
    """A digest of each of our modules that `module` imports, and the version of each library."""
    imported = _imports().find_upstream_modules(module) if _source(module) else set()
    found = {"python": sysconfig.get_python_version()}
    for name in sorted({module, *imported, "numba", "numpy", "pandas", "scipy"}):
        found |= {name: digest(source)} if (source := _source(name)) else _version(name)
    return found


code_fingerprint = cache(code_now)


def rule_fingerprint(name: str) -> str:
    """A rule file's name, with a digest of it and of the two files that every rule rests on."""
    paths = (PROJECT / "workflow/rules" / file for file in ("common.smk", "template.smk", name))
    return f"{name}:{digest(_text(*paths))}"


@cache
def _imports() -> ImportGraph:
    for path in [*SOURCES.glob("reproduction/**/*.py"), *SOURCES.glob("svmir/**/*.py")]:
        if path.parent.name.isidentifier() and not path.with_name("__init__.py").exists():
            raise SystemExit(f"{path.parent} needs an __init__.py, or edits there would go unseen.")
    graph = build_graph("reproduction", "svmir", include_external_packages=True, cache_dir=None)
    # The library loads its exports lazily. A method, but no plot, may be looked up by its name.
    for module, name in re.findall(r"^lazy from (\.\S+) import (\w+)", _source("svmir"), re.M):
        graph.remove_import(importer="svmir", imported=f"svmir{module}")
        for importer in graph.find_modules_that_directly_import("svmir"):
            if not module.startswith(".display") or name in _source(importer):
                graph.add_import(importer=importer, imported=f"svmir{module}")
    for name in graph.modules:
        graph.add_import(importer=name, imported=name.rsplit(".", 1)[0])
    return graph


def _source(module: str) -> str:
    stem = SOURCES.joinpath(*module.split("."))
    return _text(stem.with_suffix(".py"), stem / "__init__.py")


def _text(*paths: Path) -> str:
    return "".join(path.read_text("utf-8-sig") + "\n" for path in paths if path.is_file())


@cache
def digest(source: str) -> str:
    words = [""]
    for kind, word, *_ in generate_tokens(io.StringIO(source).readline):
        is_docstring = not words[-1].strip() and (word.startswith('"""') or kind == NEWLINE)
        if not is_docstring and kind not in (COMMENT, NL):
            words.append(word)
    return hashlib.sha256(repr(words).encode()).hexdigest()[:16]


@cache
def _version(library: str) -> dict[str, str]:
    name = _DISTRIBUTIONS.get(library, library)
    return next(({name: found.version} for found in distributions(name=name)), {})
