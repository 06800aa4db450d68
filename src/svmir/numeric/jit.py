"""The one way in which this package compiles a function."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba drops a cached function when its own file changes, but not when a callee's file does.
# So compiled code calls only its own file and dense.py, whose checksum joins the cache's key.
_SHARED_CODE = zlib.crc32(Path(__file__).with_name("dense.py").read_bytes())


def compiled(function: Function) -> Function:
    """Compile on first call, cache on disk, and release the GIL.

    The code may reorder sums and assumes finite numbers: validate before calling it.
    """
    function.__qualname__ += f"_{_SHARED_CODE:08x}"
    jit = numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
    return cast(Function, jit(function))
