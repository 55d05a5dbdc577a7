"""The one way in which kernels are compiled and cached."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba notices a change in a function's own file only, not in those of the functions that it calls.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_CACHE_KEY = zlib.crc32(__name__.encode() + _SOURCES)  # the cache names modules, so it is good under one name


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk."""
    function.__qualname__ += f"_{_CACHE_KEY:08x}"
    return _compile(function, cache=True, nogil=True)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return _compile(function, no_cpython_wrapper=True)


def leaf(function: Function) -> Function:
    """Compile a short function that makes no arrays. It is inlined, and counts no references."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True, _nrt=False)


def _compile(function: Function, **options: Any) -> Function:
    options |= {"error_model": "numpy", "fastmath": {"contract"}, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(function, **options))
