"""The one way in which this package compiles a function."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba

_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first call, cache on disk, and release the GIL.

    The code may reorder sums and assumes finite numbers: validate before calling it. It may call
    compiled functions of its own folder, and those of dense.py.
    """
    function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename).parent):08x}"
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        # No cache folder is writable, so each process compiles for itself.
        return cast(Function, numba.njit(**_OPTIONS)(function))


@cache
def _checksum(folder: Path) -> int:
    """Numba misses a change to a callee's file or to the options, so they join the cache's key."""
    here = Path(__file__)
    sources = [here, here.with_name("dense.py"), *sorted(folder.glob("*.py"))]
    return zlib.crc32(b"".join(path.read_bytes() for path in sources))
