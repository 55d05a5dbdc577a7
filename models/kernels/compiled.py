"""The one way in which kernels are compiled and cached."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk."""
    # Numba re-imports a cached function's module by name, and this one has two: with and without `dsafit.`.
    function.__module__ = "builtins"
    # Numba notices a change in the function's own file only, not in those of the functions that it calls.
    function.__qualname__ += f"_{_SOURCES:08x}"
    return cast(Function, numba.njit(function, cache=True, nogil=True, **_OPTIONS))


def inner(function: Function) -> Function:
    """Compile a function that only kernels call."""
    function.__module__ = "builtins"
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, **_OPTIONS))


def leaf(function: Function) -> Function:
    """Compile a short function that makes no arrays. It is inlined, and counts no references."""
    function.__module__ = "builtins"
    return cast(
        Function, numba.njit(function, no_cpython_wrapper=True, forceinline=True, _nrt=False, **_OPTIONS)
    )
