"""How Levelsmith compiles with Numba: without the GIL, cached, and never from stale code.

Numba's cache notices an edit only in a kernel's own file, though it bakes in functions and
constants from others. So each module's cache folder is named by a digest of all that it imports.
"""

import contextlib
import functools
import hashlib
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import register_jitable
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^from (levelsmith[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


class _LightCache(FunctionCache):  # type: ignore[misc]
    """Loads machine code without first importing the whole compiler, as Numba's own cache does."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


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
    users_folder = numba.config.CACHE_DIR
    root = Path(users_folder) if users_folder else user_cache_path("levelsmith")
    numba.config.CACHE_DIR = str(root / _import_digest(function.__module__))
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    try:
        # Where no folder can be written, as in a locked container, each run compiles anew.
        with contextlib.suppress(RuntimeError):
            dispatcher._cache = _LightCache(function)
    finally:
        numba.config.CACHE_DIR = users_folder
    return cast(Function, dispatcher)


def jitable(function: Function) -> Function:
    """Mark a plain function that kernels may call too. It must not allocate arrays."""
    # Without reference counts, passing an array costs no atomic operation.
    return cast(Function, register_jitable(_nrt=False, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """`jitable` for a hot function whose many arguments would cost more to pass than its work."""
    compile_ = register_jitable(_nrt=False, error_model="numpy", forceinline=True)
    return cast(Function, compile_(function))


@functools.cache
def _source_and_imports(module: str) -> tuple[bytes, list[str]]:
    path = _SOURCE_ROOT.joinpath(*module.split(".")).with_suffix(".py")
    source = path.read_bytes() if path.is_file() else b""
    imports = []
    for origin, names in _IMPORT.findall(source):
        imports.append(origin.decode())
        imports += [(origin + b"." + name).decode() for name in re.findall(rb"\b[a-z]\w*", names)]
    return source, imports


@functools.cache
def _import_digest(module: str) -> str:
    digest = hashlib.blake2b(digest_size=8)
    modules = [module]
    for name in modules:
        source, imports = _source_and_imports(name)
        digest.update(source)
        modules += [other for other in dict.fromkeys(imports) if other not in modules]
    return digest.hexdigest()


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
