"""How Levelsmith compiles with Numba: without the GIL, and only once on each machine."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable

from levelsmith.core.kernels.cache import KernelCache
from levelsmith.core.kernels.compiler import LeanCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": LeanCompiler}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. Bounds are not checked: its caller validates."""
    return _compiled(function)


def lean_kernel(function: Function) -> Function:
    """A `kernel` that allocates no arrays, and so is spared the counting of references."""
    return _compiled(function, _nrt=False)


def _compiled(function: Function, **options: bool) -> Function:
    if numba.config.DISABLE_JIT:
        # Hashes overflow by design, which NumPy's scalars would warn of.
        return np.errstate(over="ignore")(function)
    dispatcher = numba.njit(nogil=True, **_OPTIONS, **options)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def jitable(function: Function) -> Function:
    """Mark a plain function that kernels may call too. It must not allocate arrays."""
    # Without reference counts, passing an array costs no atomic operation.
    return cast(Function, register_jitable(_nrt=False, forceinline=False, **_OPTIONS)(function))


def allocating(function: Function) -> Function:
    """`jitable` for a function that makes arrays or lists. Only a `kernel` can call it."""
    compile_ = register_jitable(_nrt=True, forceinline=False, **_OPTIONS)
    return cast(Function, compile_(function))


def inlined(function: Function) -> Function:
    """`jitable` for a hot function whose many arguments would cost more to pass than its work."""
    compile_ = register_jitable(_nrt=False, forceinline=True, **_OPTIONS)
    return cast(Function, compile_(function))


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs once that a wait is due to compiling. Numba sends no event for a cached kernel."""

    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].__module__.startswith("levelsmith"):
            self.given = True
            logging.getLogger("levelsmith").info("Compiling for this machine (first run only)...")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
